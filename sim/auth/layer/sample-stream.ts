// A made-up stream and its messages, for describing, checking and timing a scheme outside any scenario.
import type { Bytes } from '../../base/bytes.ts';
import type { Ns } from '../../engine/time.ts';
import type { Message, Stream } from '../protocol.ts';

/** The essential bits are the first `bits` bits of each payload. */
export function sampleStream({ payloadBytes = 48, bits = 16, receivers = 2 }): Stream {
  const length = Math.ceil(bits / 8);
  const lastByteMask = 0xff << (8 * length - bits);
  const of = (payload: Bytes) =>
    payload.slice(0, length).map((byte, i) => (i === length - 1 ? byte & lastByteMask : byte));
  return {
    name: 'stream',
    sender: 0,
    receivers: Array.from({ length: receivers }, (_, i) => 1 + i),
    maxPayloadBytes: payloadBytes,
    essential: { bits, of },
  };
}

export const SAMPLE_STREAM = sampleStream({});

export const payloadOf = (id: number, length = 40): Bytes =>
  Uint8Array.from({ length }, (_, i) => (id * 7 + i * 13) & 255);

export const sampleMessages = (times: Ns[], payloadFor: (id: number) => Bytes): Message[] =>
  times.map((createdAt, id) => ({ id, stream: 0, createdAt, title: '', payload: payloadFor(id) }));
