// Public arithmetic. An adversary has its own, since the core's calls take keys.
import { bytesToNumberBE } from '@noble/curves/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { uintBytes, type Bytes } from '../../../base/bytes.ts';

export interface KnownPublicKey {
  n: Bytes;
  e: number;
}

export function gcd(a: bigint, b: bigint): bigint {
  while (b !== 0n) [a, b] = [b, a % b];
  return a;
}

export const xor = (a: Bytes, b: Bytes): Bytes => a.map((byte, i) => byte ^ b[i]!);

/** k bytes of MGF1, with the top bit cleared. */
export function fdh(message: Bytes, k: number): Bytes {
  const blocks = Array.from({ length: Math.ceil(k / 32) }, (_, i) =>
    sha256(concatBytes(message, uintBytes(i, 4))),
  );
  return concatBytes(...blocks)
    .slice(0, k)
    .map((byte, i) => (i === 0 ? byte & 0x7f : byte));
}

export const productOfHashes = (messages: Bytes[], n: Bytes): bigint =>
  messages.reduce((product, one) => (product * bytesToNumberBE(fdh(one, n.length))) % bytesToNumberBE(n), 1n);
