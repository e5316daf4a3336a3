// Checks what a scheme's receivers must refuse.
import type { Judgement, Packet } from '../../auth/layer/packet.ts';
import { TRAFFIC } from './honest.ts';
import {
  assert,
  assertSame,
  DELAY_NS,
  every,
  flipped,
  withBytes,
  withPayload,
  sendTraffic,
  type ConformanceChecks,
  type ConformanceSubject,
} from './subject.ts';
import { payloadOf } from '../../auth/layer/sample-stream.ts';

const accepted = ({ result }: Judgement) => result === 'accepted';

export function tamperingChecks(subject: ConformanceSubject): ConformanceChecks {
  const few = subject.scheme.isSlow ? 2 : undefined;

  /** Replaces the first packet by these copies of it, so that no genuine packet is judged before them. */
  function judgeCopies(copies: (packet: Packet) => Packet[]): Judgement[] {
    const numbered = (copy: Packet, k: number) => ({ ...copy, message: { ...copy.message, id: -1 - k } });
    const { judgements } = sendTraffic(subject, every(30, few ?? 12), {
      carry: (packet, i) =>
        (i === 0 ? copies(packet).map(numbered) : [packet]).map((sent) => [sent, DELAY_NS]),
      queueLimit: 10_000,
      isFree: true,
    });
    return judgements.filter(({ message }) => message.id < 0);
  }

  function assertRejected(judged: Judgement[], copies: number, what: (copy: number) => string): void {
    const passed = judged.find(({ result }) => result !== 'rejected');
    if (passed) throw new Error(`${what(-1 - passed.message.id)} was ${passed.result}`);
    assertSame(judged.length, 2 * copies, 'verdicts');
  }

  const { coveredBits } = sendTraffic(subject, [], { real: false }).protocol;
  return {
    'each covered byte of the message is protected'() {
      const covered = coveredBits === 'all' ? 40 : coveredBits / 8;
      const judged = judgeCopies((packet) =>
        Array.from({ length: covered }, (_, i) => withPayload(packet, flipped(packet.message.payload, i))),
      );
      assertRejected(judged, covered, (i) => `a message with byte ${i} changed`);
    },

    ...(coveredBits === 'all' && {
      'the message cannot be cut or extended'() {
        const lengths = [39, 41, 49];
        const judged = judgeCopies((packet) =>
          lengths.map((length) => withPayload(packet, payloadOf(0, length))),
        );
        assertRejected(judged, lengths.length, (i) => `a message of 40 bytes made ${lengths[i]!} long`);
      },
    }),

    'no authenticator with a changed byte, or a byte more or less, convinces every receiver'() {
      let changes: string[] = [];
      const judged = judgeCopies((packet) => {
        const bytes = packet.authenticator.bytes!;
        // In a long authenticator every 31st byte is tried, because 31 is coprime to the size of its values.
        const places = [...bytes.keys()].filter((i) => bytes.length < 4096 || i < 64 || i % 31 === 0);
        changes = [...places.map((i) => `byte ${i} changed`), 'a byte less', 'a byte more', 'no bytes'];
        const resized = [bytes.slice(0, -1), Uint8Array.of(...bytes, 0), new Uint8Array()];
        return [...places.map((i) => flipped(bytes, i)), ...resized].map((wrong) => withBytes(packet, wrong));
      });
      const acceptedCopies = judged.filter(accepted).map(({ message }) => -1 - message.id);
      const byBoth = acceptedCopies.find((copy, i) => acceptedCopies.indexOf(copy) < i);
      assert(byBoth === undefined, `an authenticator with ${changes[byBoth ?? 0]!} was accepted`);
      // A copy may go without a verdict only if it names a key that has not been announced or disclosed yet.
      assert(
        judged.length > 2 * changes.length - 20,
        `only ${judged.length} of ${2 * changes.length} verdicts came`,
      );
    },

    'receivers with another sender’s keys accept nothing'() {
      const { judgements, packets } = sendTraffic(subject, TRAFFIC.slice(0, few), {
        receiverSeed: 2,
        isFree: true,
      });
      assertSame(packets.length, few ?? TRAFFIC.length, 'packets sent');
      assertSame(judgements.filter(accepted).length, 0, 'messages accepted');
    },
  };
}
