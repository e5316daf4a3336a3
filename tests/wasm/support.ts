// Plain twins of the core's arithmetic, and inputs for comparing the two.
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { cases } from '../cases.ts';

export const RSA_SIZES = [512, 704, 1024, 1536, 2048, 2240, 3072, 4096];

export const fromHex = (hex) => new Uint8Array(Buffer.from(hex, 'hex'));
export const toHex = (bytes) => Buffer.from(bytes).toString('hex');
export const utf8 = (text) => new TextEncoder().encode(text);
export const join = (...parts) => new Uint8Array(Buffer.concat(parts.map((part) => Uint8Array.from(part))));
export const toBigInt = (bytes) => BigInt(`0x0${toHex(bytes)}`);
export const toBytes = (value, length) => fromHex(value.toString(16).padStart(2 * length, '0'));

export const sha256 = (...parts) =>
  new Uint8Array(
    createHash('sha256')
      .update(join(...parts))
      .digest(),
  );
export const seed = (label) => sha256(utf8(String(label)));
export const noise = (length, label = '') =>
  new Uint8Array(createHash('shake256', { outputLength: length }).update(String(label)).digest());

export function flipBit(bytes, bit) {
  const copy = bytes.slice();
  copy[bit >> 3] ^= 0x80 >> (bit & 7);
  return copy;
}

export function fdh(input, k) {
  const blocks = Array.from({ length: Math.ceil(k / 32) }, (_, i) => sha256(input, toBytes(i, 4)));
  return BigInt.asUintN(8 * k - 1, toBigInt(join(...blocks).subarray(0, k)));
}

export function modPow(base, exponent, modulus) {
  let result = 1n;
  for (const bit of exponent.toString(2)) {
    result = (result * result) % modulus;
    if (bit === '1') result = (result * base) % modulus;
  }
  return result;
}

export function holds(numRuns, ...arbitrariesAndCheck) {
  fc.assert(fc.property(...arbitrariesAndCheck), { seed: 20140101, numRuns: cases(numRuns) });
}

/** Numbers of up to `bits` bits, mostly near the ends of the range or made of long runs of equal bits. */
export function edgy(bits) {
  const top = 1n << BigInt(bits);
  const small = fc.bigInt(0n, 3n);
  const position = fc.bigInt(0n, BigInt(bits));
  return fc.oneof(
    small,
    small.map((x) => top - 1n - x),
    position.map((i) => (1n << i) % top),
    fc.array(position, { minLength: 1 }).map((ends) => ends.reduce((x, i) => x ^ ((1n << i) - 1n), 0n)),
    fc.nat().map((label) => toBigInt(noise(bits / 8, label))),
  );
}

/** The nearest thing to x that can be a modulus of `bits` bits. */
export const asModulus = (x, bits) => x | 1n | (1n << BigInt(bits - 1));
