import { packBits, readUint, type Bytes } from '../../base/bytes.ts';
import type { Stream } from '../../auth/protocol.ts';
import { InputError } from '../../base/input-error.ts';
import type { Ns } from '../../engine/time.ts';
import { restartTimeAt } from '../../formats/iec61850/restart-time.ts';
import type { Edits } from '../../run/adversary/adversary.ts';
import type { Memory, Ruling } from '../../run/adversary/freshness.ts';

/** How a stream's messages are read by its subscribers, and changed by an adversary. */
export interface Payloads extends Edits {
  /** It takes any bytes, and gives zeros for a message that cannot be read. */
  essential: Stream['essential'];
  /** Whether a relay that accepts this message opens its breaker. The message must be readable. */
  trips(message: Bytes): boolean;
  /** A subscriber's freshness check. It takes any bytes. */
  follows(last: Memory | undefined, message: Bytes, arrivedAt: Ns): Ruling;
}

/** What `decode` gives, or undefined if it finds the bytes malformed. */
export function ifReadable<Decoded>(decode: () => Decoded): Decoded | undefined {
  try {
    return decode();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The restart time of a message that has none, which comes before every other. */
export const NEVER_RESTARTED = -1;

/** A message's restart time as seconds and a fraction. The freshness check remembers these two numbers first. */
export function restartOf(message: Bytes): [number, number] {
  const at = restartTimeAt(message);
  return at === undefined ? [NEVER_RESTARTED, 0] : [readUint(message, at, 4), readUint(message, at + 4, 3)];
}

/** The low `width` bits of a whole number, most significant first. `width` is at most 32. */
export const lowBits = (value: number, width: number): number[] =>
  Array.from({ length: width }, (_, i) => (value >> (width - 1 - i)) & 1);

/** Packs the bits, after cutting them to `width` or padding them with zeros. */
export const packTo = (width: number, bits: number[]): Bytes =>
  packBits(Array.from({ length: width }, (_, i) => bits[i] ?? 0));
