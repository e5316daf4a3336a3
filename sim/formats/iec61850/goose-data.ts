// The data items inside a GOOSE message's allData, and the discrete state that they hold.
import { InputError } from '../../base/input-error.ts';
import { BerReader, BerWriter, elementBytes } from './ber.ts';

const TAG = {
  array: 0xa1,
  structure: 0xa2,
  boolean: 0x83,
  bitString: 0x84,
  integer: 0x85,
  unsigned: 0x86,
  float: 0x87,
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

/** The bits of a data item that change with the process. `at` counts from the most significant bit of allData. */
export interface Member {
  type: 'boolean' | 'bit string' | 'integer' | 'float' | 'time';
  at: number;
  bits: number;
  /** The offset in allData of the two bytes of its quality, if the data set has one for it. */
  qualityAt?: number;
}

/** A quality has 13 bits, which some publishers pad to 16. */
const isQuality = (allData: Uint8Array, { tag, start, end }: BerReader): boolean =>
  tag === TAG.bitString && end - start === 3 && allData[start]! <= 3;

/** A float opens with the width of its exponent, and a time ends with its quality. */
function memberOf(allData: Uint8Array, { tag, start, end }: BerReader): Member | undefined {
  const length = end - start;
  if (tag === TAG.boolean) return { type: 'boolean', at: 8 * end - 1, bits: 1 };
  if (tag === TAG.integer || tag === TAG.unsigned) return { type: 'integer', at: 8 * (end - 1), bits: 8 };
  if (tag === TAG.bitString && length === 2 && allData[start]! < 8)
    return { type: 'bit string', at: 8 * (end - 1), bits: 8 - allData[start]! };
  if (tag === TAG.float) return { type: 'float', at: 8 * (start + 1), bits: 8 * (length - 1) };
  if (tag === TAG.time) return { type: 'time', at: 8 * start, bits: 8 * (length - 1) };
  return undefined;
}

/**
 * In order, through nested arrays and structures, without the qualities. Within a structure, a quality belongs to all
 * the values before it, as in {general, phsA, phsB, phsC, q}. Elsewhere it belongs to the value just before it.
 */
export function membersOf(allData: Uint8Array): Member[] {
  const members: Member[] = [];
  function collect(items: BerReader, depth: number): void {
    let awaitingQuality: Member[] = [];
    while (items.next()) {
      if (items.start === items.end) continue;
      if (isQuality(allData, items)) {
        for (const member of awaitingQuality.splice(0)) member.qualityAt = items.start + 1;
        continue;
      }
      if (depth === 0) awaitingQuality = [];
      if (items.tag === TAG.array || items.tag === TAG.structure) {
        if (depth === MAX_DEPTH) items.fail(`items are nested more than ${MAX_DEPTH} deep`);
        collect(items.children(), depth + 1);
      } else {
        const member = memberOf(allData, items);
        if (!member) continue;
        members.push(member);
        awaitingQuality.push(member);
      }
    }
  }
  collect(new BerReader(allData, 'allData'), 0);
  return members;
}

/** The state is 1 when `allData[at] & mask` is not zero. */
interface StatusBit {
  at: number;
  mask: number;
}

/** BER's true is any byte but zero. */
const BOOLEAN_MASK = 0xff;

function statusBits(allData: Uint8Array): StatusBit[] {
  const status: StatusBit[] = [];
  for (const { type, at, bits } of membersOf(allData)) {
    if (type === 'boolean') status.push({ at: at >> 3, mask: BOOLEAN_MASK });
    else if (type === 'integer' || type === 'bit string')
      for (let i = 0; i < bits; i++) status.push({ at: at >> 3, mask: 0x80 >> i });
  }
  return status;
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
