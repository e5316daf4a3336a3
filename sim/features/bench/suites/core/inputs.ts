import { sha256 } from '@noble/hashes/sha2.js';
import { uintBytes, type Bytes } from '../../../../base/bytes.ts';

export const SEED = new Uint8Array(32);

/** Different strings of up to 32 bytes, the same in every run. */
export const noise = (count: number, length: number): Bytes[] =>
  Array.from({ length: count }, (_, i) => sha256(uintBytes(i, 4)).slice(0, length));
