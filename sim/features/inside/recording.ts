// Judges one message of a recorded stream. Some schemes need other transmissions for that, such as a later key or
// the rest of a block, so a new receiver is given all that the sender transmitted.
import type { Bytes } from '../../base/bytes.ts';
import type { Packet } from '../../auth/layer/packet.ts';
import type { Protocol, Sealed, VerifyStatus } from '../../auth/protocol.ts';
import { InputError } from '../../base/input-error.ts';
import type { Carried } from './specimen.ts';
import { play, type OpenedStream, type RecordedSend } from '../../auth/layer/harness.ts';

export const carries = ({ sent }: RecordedSend, id: number): boolean =>
  'message' in sent && sent.message.id === id;

/** A new receiver's verdict on message `id`, and its time. Undefined if the message is still held at the end. */
export function verdictOn(opened: OpenedStream, replayed: RecordedSend[], id: number) {
  const judgement = play(opened, { replayed, stopAt: id }).judgements.find(
    ({ message }) => message.id === id,
  );
  return judgement && { at: judgement.at, verdict: judgement.cause ?? 'ok' };
}

function withRealBytes({ protocol }: OpenedStream, { at, sent }: RecordedSend): RecordedSend {
  const real = (format: Protocol['authenticator'], sealed: Sealed<unknown>, payload: Bytes) => ({
    ...sealed,
    bytes: sealed.bytes ?? format.seal(sealed.header, payload),
  });
  return {
    at,
    sent:
      'message' in sent
        ? { ...sent, authenticator: real(protocol.authenticator, sent.authenticator, sent.message.payload) }
        : { ...sent, note: real(protocol.control!, sent.note, new Uint8Array()) },
  };
}

/** The part of a specimen that comes from its stream. The message, and all that it waits for, get real bytes. */
export function inRecording(opened: OpenedStream, recording: RecordedSend[], id: number) {
  const place = recording.findIndex((one) => carries(one, id));
  const until = verdictOn(opened, recording, id)?.at ?? recording[place]!.at;
  const needed = recording
    .filter(({ at }) => at <= until)
    .map((one, i) => (i < place ? one : withRealBytes(opened, one)));
  const { at, sent } = needed[place] as RecordedSend & { sent: Packet };

  function judge({ messages: [payload], authenticator: bytes }: Carried): VerifyStatus {
    const changed = {
      ...sent,
      message: { ...sent.message, payload: payload! },
      authenticator: { ...sent.authenticator, bytes },
    };
    try {
      return verdictOn(opened, needed.with(place, { at, sent: changed }), id)?.verdict ?? 'waiting';
    } catch (error) {
      // A scheme that covers only the essential bits has to decode the message to find them.
      if (error instanceof InputError) return 'malformed';
      throw error;
    }
  }
  return {
    messages: [sent.message.payload],
    authenticator: sent.authenticator.bytes!,
    protocol: opened.protocol,
    notes: needed.flatMap((one) => ('note' in one.sent ? [one.sent.note.header] : [])),
    judge,
  };
}
