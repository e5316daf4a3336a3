// Two openings of one trapdoor hash give the trapdoor away.
import { mod, pow } from '@noble/curves/abstract/modular.js';
import { bytesToNumberBE, numberToBytesBE } from '@noble/curves/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import type { Bytes } from '../../../base/bytes.ts';
import { gcd, type KnownPublicKey } from './numbers.ts';

/** Each base splits n with probability one half or more. */
const BASES = 64n;

/** Miller's method: on the way from g^odd to g^multiple = 1 lies a square root of 1 other than ±1. */
function factorFrom(multiple: bigint, n: bigint): bigint | undefined {
  if (multiple === 0n || pow(2n, multiple, n) !== 1n) return undefined;
  const odd = multiple / (multiple & -multiple);
  for (let base = 2n; base < 2n + BASES; base++) {
    let root = 1n;
    for (let x = pow(base, odd, n); x !== 1n; x = (x * x) % n) root = x;
    if (root !== 1n && root !== n - 1n) return gcd(n, root - 1n);
  }
  return undefined;
}

interface Seen {
  message: Bytes;
  /** r ‖ s. */
  signature: Bytes;
}

export function openTrapdoor({ n: modulus }: KnownPublicKey, first: Seen, second: Seen, wanted: Bytes) {
  const k = modulus.length;
  const n = bytesToNumberBE(modulus);
  const shifted = (message: Bytes) => bytesToNumberBE(sha256(message)) << BigInt(8 * k);
  const exponent = ({ message, signature }: Seen) =>
    shifted(message) + bytesToNumberBE(signature.subarray(0, k));
  const gap = exponent(first) - exponent(second);
  const multiple = gap < 0n ? -gap : gap;
  const p = factorFrom(multiple, n);
  // Without the factors, n is the nearest that it knows to φ(n).
  const phi = p === undefined ? n : (p - 1n) * (n / p - 1n);
  const r = numberToBytesBE(mod(exponent(first) - shifted(wanted), phi), k);
  const factors = p === undefined ? undefined : { p, q: n / p };
  return { multiple, factors, forgery: concatBytes(r, first.signature.subarray(k)) };
}
