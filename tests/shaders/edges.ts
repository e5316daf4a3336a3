// Keys and values at the edges, and the BigInt twins that judge the results.
import { checkPrimeSync } from 'node:crypto';
import { invert } from '../../shaders/integers.ts';
import { radixPower, tilesFor } from '../../shaders/layout.ts';
import { asModulus, noise, toBigInt, toBytes } from '../wasm/support.ts';

export const ones = (bits) => (1n << BigInt(bits)) - 1n;
export const random = (bits, label) => toBigInt(noise(bits / 8, label));
export const productOf = (factors, n) => factors.reduce((product, factor) => (product * factor) % n, 1n);

/** The lowest, the highest and an ordinary one. */
export const moduli = (bits) => [0n, ones(bits), random(bits, 'n')].map((x) => asModulus(x, bits));

function primeFrom(start, step, e) {
  let p = start | 1n;
  while ((p - 1n) % BigInt(e) === 0n || !checkPrimeSync(p, { checks: 2 })) p += step;
  return p;
}

function keyOf(p, q, e, bits) {
  return { n: toBytes(p * q, bits / 8), e, p: toBytes(p, bits / 16), q: toBytes(q, bits / 16) };
}

/** n just below 2^bits, from primes that are nearly all ones; and n just above 2^(bits − 1), with q about 2p. */
export function extremeKeys(bits) {
  const highest = primeFrom(ones(bits / 2), -2n, 3);
  const next = primeFrom(highest - 2n, -2n, 65537);
  const lowest = primeFrom(ones(bits - 1) / highest + 1n, 2n, 3);
  return [keyOf(highest, next, 65537, bits), keyOf(lowest, highest, 3, bits)];
}

/** Below n: the ends of the range, and runs of ones that stop at a limb, a word, a tile and the top. */
export function edgeValues(n, bits) {
  const runs = [13, 26, 32, 260, bits / 2, bits - 1].map(ones);
  return [0n, 1n, 2n, n - 2n, n - 1n, ...runs, ones(bits - 1) - ones(260), random(bits, 'x') % n];
}

/**
 * The x whose Montgomery form mod m has all its limbs at their maximum, so that the first squaring meets the column
 * bound. The kernel does hold that very form, since its other representative, m higher, exceeds m + m/256.
 */
export function worstCase(m, bits) {
  return (ones(bits - 1) * invert(radixPower(1, tilesFor(bits / 8), m), m)) % m;
}
