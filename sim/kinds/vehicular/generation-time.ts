// IEEE 1609.2 signs a message's generation time with its payload. It follows the payload's first four bytes, in
// microseconds since 2004.
import { readUint, writeUint, type Bytes } from '../../base/bytes.ts';
import type { Ns } from '../../engine/time.ts';

const TIME_AT = 4;
const TIME_BYTES = 8;
export const SHORTEST_PAYLOAD_BYTES = TIME_AT + TIME_BYTES;

const EPOCH_MS = Date.UTC(2004, 0);

/** What vehicles' clocks show at a time in the run. A run that starts before 2004 counts from its own start. */
export function vehicleClock(startUtc: string): (time: Ns) => number {
  const startUs = 1000 * Math.max(0, Date.parse(startUtc) - EPOCH_MS);
  return (time) => startUs + Math.floor(time / 1000);
}

export const generationTimeIn = (payload: Bytes): number => readUint(payload, TIME_AT, TIME_BYTES);

/** Changes the payload in place, and returns it. */
export function setGenerationTime(payload: Bytes, timeUs: number): Bytes {
  writeUint(payload, TIME_AT, Math.floor(timeUs / 2 ** 32), 4);
  writeUint(payload, TIME_AT + 4, timeUs >>> 0, 4);
  return payload;
}
