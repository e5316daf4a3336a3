import { invert } from '@noble/curves/abstract/modular.js';
import { bytesToNumberBE, numberToBytesBE } from '@noble/curves/utils.js';
import { concatBytes } from '@noble/hashes/utils.js';
import type { Bytes } from '../../../base/bytes.ts';
import type { KnownPublicKey } from './numbers.ts';

/** Carries the difference between two signatures over to a third. Each ends with s, after any nonce. */
export function swapField({ n: modulus }: KnownPublicKey, [from, to, later]: [Bytes, Bytes, Bytes]) {
  const k = modulus.length;
  const n = bytesToNumberBE(modulus);
  const sOf = (signature: Bytes) => bytesToNumberBE(signature.subarray(-k));
  const quotient = (sOf(to) * invert(sOf(from), n)) % n;
  const forgery = concatBytes(later.subarray(0, -k), numberToBytesBE((sOf(later) * quotient) % n, k));
  return { quotient, forgery };
}
