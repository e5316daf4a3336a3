// Estimates the prices that no paper gives from those that are published.
import { BINARY_CURVES, GROUPS, PRIME_CURVES, type Curve } from '../keys/groups.ts';
import { estimate, type Price, type Profile } from './price.ts';

export const P256 = { curve: 'P-256' };
export const RSA2048 = { modulusBits: 2048 };

/** Verifying 32 bits under a tree of height 10 hashes 188 blocks, and proving them copies 112 values. */
export const BEAGLE = { mhz: 1500, blockUs: 250 / 188, copyUs: 4 / 112, ecdsaVerifyUs: 2500 };
export const CORE_I3 = { rsaSignUs: 11_800, rsaVerifyUs: 300, ecdsaSignUs: 2300, ecdsaVerifyUs: 2800 };

const fromBeagle = (op: string, us: number, mhz: number) =>
  estimate(
    op,
    {},
    (us * BEAGLE.mhz) / mhz,
    `The BeagleBoard-X15's price, scaled by clock rate from 1500 to ${mhz} MHz`,
  );

export const copyingAt = (mhz: number): Price => fromBeagle('memory.copy32', BEAGLE.copyUs, mhz);
export const hashingAt = (mhz: number): Price[] => [
  fromBeagle('sha256.block', BEAGLE.blockUs, mhz),
  copyingAt(mhz),
];

/** The median by which OpenSSL 3's hash trees take longer than their blocks would in one long message. */
export const HASH_CALLS_PER_BLOCK = 0.8;

/** The cost of calls to SHA-256, if the library is OpenSSL 3 or later. Nothing shows such a cost in other libraries. */
export function hashCallsIn(library: string, { op, us, origin }: Price): Price[] {
  if (op !== 'sha256.block' || !/^OpenSSL [3-9]/.test(library)) return [];
  const rule = `${HASH_CALLS_PER_BLOCK} times the ${origin} price of a block, as fitted to OpenSSL 3’s hash trees`;
  return [estimate('sha256.calls', {}, HASH_CALLS_PER_BLOCK * us, rule)];
}

export const atClockRate = ({ name, prices }: Profile, fromMhz: number, mhz: number): Price[] =>
  prices.map(({ op, when, us, source }) =>
    estimate(
      op,
      when,
      (us * fromMhz) / mhz,
      `The ${name}’s price, scaled by clock rate from ${fromMhz} to ${mhz} MHz: ${source}`,
    ),
  );

export function curveFrom(verifyUs: number, rule: string): Price[] {
  const share = CORE_I3.ecdsaSignUs / CORE_I3.ecdsaVerifyUs;
  return [
    estimate('curve.doubleBase', P256, verifyUs, rule),
    estimate(
      'curve.fixedBase',
      P256,
      verifyUs * share,
      `${rule}, times the Core i3's ratio of signing to verifying`,
    ),
  ];
}

export function rsaFrom(modulusBits: number, signUs: number, verifyUs: number, rule: string): Price[] {
  return [
    estimate('rsa.private', { modulusBits }, signUs, `RSA signing time: ${rule}`),
    estimate(
      'mod.multiply',
      { modulusBits },
      verifyUs / 17,
      `A seventeenth of RSA verification at e = 65537: ${rule}`,
    ),
  ];
}

/** A CRT exponentiation is 2 × 1024 × 1.2 half-size multiplications, each a quarter of a full one. */
export const haaArithmetic = (tokenUs: number): Price[] => [
  estimate('rsa.private', RSA2048, tokenUs, 'The published time of one RA token'),
  estimate(
    'mod.multiply',
    RSA2048,
    tokenUs / 614,
    'The published time of one RA token, over its 614 full-size multiplications',
  ),
];

export const cubed = (ratio: number) => ratio * ratio * ratio;

/** Verification on the Zaurus at 163 bits, in microseconds. */
export const KOBLITZ = { verifyUs: 11_700, generalVerifyUs: 17_900 };

const fieldBits = (curve: Price['when'][string] | undefined) => GROUPS[curve as Curve].fieldBits;

/** Prices `op` on each curve that lacks a price, by scaling the listed price for the nearest field size. */
function otherCurves(prices: Price[], op: string): Price[] {
  const listed = prices.filter((price) => price.op === op);
  if (listed.length === 0) return [];
  const missing = [...PRIME_CURVES, ...BINARY_CURVES].filter((curve) =>
    listed.every(({ when }) => when.curve !== curve),
  );
  return missing.map((curve) => {
    const distance = ({ when }: Price) => Math.abs(fieldBits(when.curve) - fieldBits(curve));
    const nearest = listed.reduce((best, price) => (distance(price) < distance(best) ? price : best));
    const us = nearest.us * cubed(fieldBits(curve) / fieldBits(nearest.when.curve));
    const rule = `The price on ${String(nearest.when.curve)}, scaled by the cube of the field's size`;
    return curve === 'sect163k1' && op === 'curve.doubleBase'
      ? estimate(
          op,
          { curve },
          (us * KOBLITZ.verifyUs) / KOBLITZ.generalVerifyUs,
          `${rule} and by the Zaurus's gain from a Koblitz curve`,
        )
      : estimate(op, { curve }, us, rule);
  });
}

/** The prices of other curves and of long exponents that follow from these primitives. */
export const otherSizes = (prices: Price[]): Price[] => [
  ...otherCurves(prices, 'curve.fixedBase'),
  ...otherCurves(prices, 'curve.doubleBase'),
  ...prices
    .filter(({ op }) => op === 'mod.multiply')
    .map(({ when, us }) =>
      estimate(
        'rsa.longPublic',
        when,
        us * Number(when.modulusBits),
        'One multiplication for each bit of the modulus',
      ),
    ),
];
