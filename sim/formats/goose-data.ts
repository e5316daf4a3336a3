// The data items inside a GOOSE message's allData, and the discrete state that they hold.
import { InputError } from '../engine/input-error.ts';
import { BerReader, BerWriter, elementBytes } from './ber.ts';

const TAG = {
  array: 0xa1,
  structure: 0xa2,
  boolean: 0x83,
  bitString: 0x84,
  integer: 0x85,
  unsigned: 0x86,
  octets: 0x89,
  time: 0x91,
} as const;

/** Real data sets nest about four deep. */
const MAX_DEPTH = 32;

export function tagged(tag: number, content: Uint8Array): Uint8Array {
  return new BerWriter(elementBytes(content.length)).octets(tag, content).bytes;
}

/** Each gives one encoded item. */
export const dataItems = {
  boolean: (value: boolean): Uint8Array => tagged(TAG.boolean, Uint8Array.of(Number(value))),
  /** "Good": 13 clear bits, after the count of 3 unused ones. */
  quality: (): Uint8Array => tagged(TAG.bitString, Uint8Array.of(3, 0, 0)),
  octets: (bytes: Uint8Array): Uint8Array => tagged(TAG.octets, bytes),
  time: (t: Uint8Array): Uint8Array => tagged(TAG.time, t),
};

/** The state is 1 when `allData[at] & mask` is not zero. */
interface StatusBit {
  at: number;
  mask: number;
}

/** BER's true is any byte but zero. */
const BOOLEAN_MASK = 0xff;

function leadingBits(at: number, count: number, bits: StatusBit[]): void {
  for (let i = 0; i < count; i++) bits.push({ at, mask: 0x80 >> i });
}

function collect(allData: Uint8Array, items: BerReader, depth: number, bits: StatusBit[]): void {
  while (items.next()) {
    const { tag, start, end } = items;
    if (start === end) continue;
    if (tag === TAG.array || tag === TAG.structure) {
      if (depth === MAX_DEPTH) items.fail(`items are nested more than ${MAX_DEPTH} deep`);
      collect(allData, items.children(), depth + 1, bits);
    } else if (tag === TAG.boolean) {
      bits.push({ at: end - 1, mask: BOOLEAN_MASK });
    } else if (tag === TAG.integer || tag === TAG.unsigned) {
      leadingBits(end - 1, 8, bits);
    } else if (tag === TAG.bitString && end - start === 2) {
      leadingBits(end - 1, 8 - allData[start]!, bits);
    }
  }
}

function statusBits(allData: Uint8Array): StatusBit[] {
  const bits: StatusBit[] = [];
  collect(allData, new BerReader(allData, 'allData'), 0, bits);
  return bits;
}

/**
 * The discrete state as zeros and ones, in order, through nested arrays and structures: each boolean,
 * every bit of a bit string of at most 8 bits (a breaker's position, but not a 13-bit quality), and the
 * low 8 bits of each integer, most significant first.
 */
export function readStatus(allData: Uint8Array): number[] {
  return statusBits(allData).map(({ at, mask }) => (allData[at]! & mask ? 1 : 0));
}

/** A copy for which `readStatus` gives `value` at `index`. */
export function withStatus(allData: Uint8Array, index: number, value: 0 | 1): Uint8Array {
  const bits = statusBits(allData);
  const bit = bits[index];
  if (!bit) throw new InputError(`allData has ${bits.length} status bits, so none has index ${index}`);
  const copy = new Uint8Array(allData);
  const set = bit.mask === BOOLEAN_MASK ? 1 : bit.mask;
  copy[bit.at] = (copy[bit.at]! & ~bit.mask) | (value * set);
  return copy;
}
