// The inputs of the timed operations. They are the same in every run.
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { range } from 'd3-array';
import { uintBytes, type Bytes } from '../../../base/bytes.ts';

export const SEED = new Uint8Array(32);

/** Returns pseudorandom bytes. Each salt gives different ones. */
export function filler(length: number, salt = 0): Bytes {
  const blocks = range(Math.ceil(length / 32)).map((i) => sha256(uintBytes(salt * 2 ** 16 + i, 6)));
  return concatBytes(...blocks).slice(0, length);
}

export const noise = (count: number, length: number): Bytes[] => range(count).map((i) => filler(length, i));
