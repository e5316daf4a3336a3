// Attacks on the schemes built on RSA. They do their own arithmetic, because the core's functions take keys.
import { bytesToNumberBE, numberToBytesBE } from '@noble/curves/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { invert, mod, pow } from '@noble/curves/abstract/modular.js';
import { uintBytes, type Bytes } from '../../../base/bytes.ts';

export interface KnownPublicKey {
  n: Bytes;
  e: number;
}

function gcd(a: bigint, b: bigint): bigint {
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

/** Multiplies a later signature by the quotient of two others. Each signature ends with s, after any nonce. */
export function swapField({ n: modulus }: KnownPublicKey, [from, to, later]: [Bytes, Bytes, Bytes]) {
  const k = modulus.length;
  const n = bytesToNumberBE(modulus);
  const sOf = (signature: Bytes) => bytesToNumberBE(signature.subarray(-k));
  const quotient = (sOf(to) * invert(sOf(from), n)) % n;
  const forgery = concatBytes(later.subarray(0, -k), numberToBytesBE((sOf(later) * quotient) % n, k));
  return { quotient, forgery };
}

// Boneh, DeMillo and Lipton's fault attack, in Lenstra's form that needs only the faulty signature.

/** `seen.hashed` and `wanted` are the hash inputs of each message. If no factor is found, s is reused. */
export function factorByFault(key: KnownPublicKey, seen: { hashed: Bytes[]; s: Bytes }, wanted: Bytes[]) {
  const [n, e] = [bytesToNumberBE(key.n), BigInt(key.e)];
  const difference = mod(pow(bytesToNumberBE(seen.s), e, n) - productOfHashes(seen.hashed, key.n), n);
  const divisor = gcd(n, difference);
  if (divisor === 1n || divisor === n) return { difference, divisor, isFactor: false, forgery: seen.s };
  const d = invert(e, (divisor - 1n) * (n / divisor - 1n));
  const forgery = numberToBytesBE(pow(productOfHashes(wanted, key.n), d, n), key.n.length);
  return { difference, divisor, isFactor: true, forgery };
}

// If one token of a trapdoor hash signs two messages, the two signatures reveal the trapdoor.

/** Each base splits n with probability one half or more. */
const BASES = 64n;

/** Miller's method: squaring g^odd until it reaches g^multiple = 1 passes a square root of 1 other than ±1. */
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
  // Without the factors, the adversary's best guess at φ(n) is n.
  const phi = p === undefined ? n : (p - 1n) * (n / p - 1n);
  const r = numberToBytesBE(mod(exponent(first) - shifted(wanted), phi), k);
  const factors = p === undefined ? undefined : { p, q: n / p };
  return { multiple, factors, forgery: concatBytes(r, first.signature.subarray(k)) };
}
