import { exp, ln } from '../../base/math.ts';
import { uniform, type Random } from '../../engine/random.ts';

/** Log-distance loss with Nakagami fading, drawn afresh for each frame at each receiver. */
export interface Fading {
  /** Mean power falls as distance^−exponent: 2 in free space, near 3 among buildings. */
  exponent: number;
  /** Nakagami's m, a whole number: 1 is Rayleigh fading, and more is steadier. */
  shape: number;
}

/** Gains are cut off here so that a frame has a finite reach. Rayleigh exceeds it 3 times in 10 000. */
const MAX_GAIN = 8;

/** The loss formula holds only in the far field. */
const NEAREST_M = 1;

/** The distance beyond which no frame is heard. */
export const reachM = (rangeM: number, fading: Fading | null): number =>
  fading ? Math.max(NEAREST_M, rangeM * exp(ln(MAX_GAIN) / fading.exponent)) : rangeM;

/** The share of the range that is left when the power is cut by this much. */
export const rangeShareAt = (cutDb: number, exponent: number): number =>
  exp((-Math.LN10 * cutDb) / (10 * exponent));

/** The power of one frame, in units of the receiver's threshold, which the mean meets at `rangeM`. */
export function fadedPower(fading: Fading, rangeM: number, distanceM: number, random: Random): number {
  // The gain is Gamma(m, 1/m): the mean of m exponential variates.
  let product = 1;
  for (let i = 0; i < fading.shape; i++) product *= uniform(random);
  const gain = Math.min(MAX_GAIN, -ln(product) / fading.shape);
  return gain * exp(fading.exponent * ln(rangeM / Math.max(NEAREST_M, distanceM)));
}
