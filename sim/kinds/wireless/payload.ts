import { pooledBytes, readUint, writeUint, type Bytes } from '../../base/bytes.ts';
import type { Stream } from '../../auth/protocol.ts';
import type { Edits } from '../../run/adversary/adversary.ts';
import type { Field } from '../../run/adversary/params.ts';

/** A generated message has its essential bits in its first four bytes. */
export const ESSENTIAL: Stream['essential'] = { bits: 32, of: (payload) => payload.subarray(0, 4) };

/** A payload that starts with a 32-bit word, and is otherwise zero. */
export function payloadOf(word: number, length: number): Bytes {
  const payload = pooledBytes(length);
  writeUint(payload, 0, word, 4);
  return payload;
}

/** Where the word keeps its counter, and the bit that a false message sets, as masks. */
export interface WordLayout {
  counter: number;
  state: number;
}

const lowestBit = (mask: number) => mask & -mask;

export const countIn = (payload: Bytes, { counter }: WordLayout): number =>
  ((readUint(payload, 0, 4) & counter) >>> 0) / lowestBit(counter);

export function wordEdits({ counter, state }: WordLayout): Edits {
  const one = lowestBit(counter);
  const flips: Partial<Record<Field, number>> = {
    state,
    counter: one,
    'high-counter': counter & ~(counter >>> 1),
  };
  function edit(payload: Bytes, change: (word: number) => number): Bytes {
    const copy = payload.slice();
    writeUint(copy, 0, change(readUint(payload, 0, 4)), 4);
    return copy;
  }
  const counted = (word: number, ahead: number) => (word & ~counter) | ((word + ahead * one) & counter);
  return {
    forge: (payload, ahead) => edit(payload, (word) => counted(word, ahead) | state),
    next: (payload) => edit(payload, (word) => counted(word, 1)),
    tamper(payload, field) {
      const bit = flips[field];
      if (bit !== undefined) return edit(payload, (word) => word ^ bit);
      return payload.map((byte, i) => (i === payload.length - 1 ? byte ^ 1 : byte));
    },
  };
}
