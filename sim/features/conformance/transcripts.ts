import { verifyTranscript, writeTranscript, type Transcript } from '../../auth/transcripts/transcript.ts';
import { insistSame, type ConformanceChecks, type ConformanceSubject } from './subject.ts';

export function transcriptChecks({ core, scheme, params }: ConformanceSubject): ConformanceChecks {
  const write = (count: number, seed: number) =>
    writeTranscript(core, { scheme: scheme.id, count, seed, set: params });
  const verdicts = (transcript: Transcript) =>
    verifyTranscript(core, JSON.parse(JSON.stringify(transcript))).verdicts;
  return {
    'its transcripts verify, and survive being saved as JSON'() {
      const transcript = write(3, 1);
      insistSame(verdicts(transcript), ['accept', 'accept', 'accept'], 'verdicts');
      transcript.items[1]!.signature += '00';
      insistSame(
        verdicts(transcript),
        ['accept', 'reject', 'accept'],
        'verdicts with one signature extended',
      );
    },

    'the same seed gives the same bytes'() {
      insistSame(write(2, 1), write(2, 1), 'a second transcript');
    },

    ...(scheme.capabilities.proves !== 'nothing' && {
      'a transcript’s signature fits no other message and no other key'() {
        const own = write(2, 1);
        const items = own.items.map(({ message }, i) => ({
          message,
          signature: own.items[1 - i]!.signature,
        }));
        insistSame(verdicts({ ...own, items }), ['reject', 'reject'], 'verdicts with the signatures swapped');
        const { publicKey } = write(2, 2);
        insistSame(verdicts({ ...own, publicKey }), ['reject', 'reject'], 'verdicts under another key');
      },
    }),
  };
}
