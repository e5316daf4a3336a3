// Boneh, DeMillo and Lipton's fault attack, in Lenstra's form that needs only the faulty signature.
import { invert, mod, pow } from '@noble/curves/abstract/modular.js';
import { bytesToNumberBE, numberToBytesBE } from '@noble/curves/utils.js';
import type { Bytes } from '../../../base/bytes.ts';
import { gcd, productOfHashes, type KnownPublicKey } from './numbers.ts';

/** `seen.hashed` and `wanted` are what a verifier hashes for each message. Without a factor, it reuses s. */
export function factorByFault(key: KnownPublicKey, seen: { hashed: Bytes[]; s: Bytes }, wanted: Bytes[]) {
  const [n, e] = [bytesToNumberBE(key.n), BigInt(key.e)];
  const difference = mod(pow(bytesToNumberBE(seen.s), e, n) - productOfHashes(seen.hashed, key.n), n);
  const divisor = gcd(n, difference);
  if (divisor === 1n || divisor === n) return { difference, divisor, isFactor: false, forgery: seen.s };
  const d = invert(e, (divisor - 1n) * (n / divisor - 1n));
  const forgery = numberToBytesBE(pow(productOfHashes(wanted, key.n), d, n), key.n.length);
  return { difference, divisor, isFactor: true, forgery };
}
