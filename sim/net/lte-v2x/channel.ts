// The power at which a transport block arrives, and the SINR that it needs. The figures are those of Gonzalez-Martín,
// Sepulcre, Molina-Masegosa and Gozalvez, "Analytical Models of the Performance of C-V2X Mode 4 Vehicular
// Communications", IEEE Transactions on Vehicular Technology 68(2), 2019. Powers are in microwatts. Everything is
// tabulated, because it is needed for every pair of a block and a node.
import { bisectLeft, cumsum, range } from 'd3-array';
import { exp, ln } from '../../base/math.ts';
import { bitsIn, type Mcs } from './transport-blocks.ts';

export const fromDb = (db: number): number => exp((db / 10) * Math.LN10);
export const fromDbm = (dbm: number): number => fromDb(dbm + 30);
const log10 = (x: number) => ln(x) / Math.LN10;

/** Nothing weaker is decoded or sensed, but it still interferes. */
export const SENSITIVITY_UW = fromDbm(-90.5);
export const NOISE_PER_RESOURCE_BLOCK_UW = fromDbm(-95) / 50;

const CARRIER_GHZ = 5.91;
const ANTENNA_M = 1.5;
const BREAKPOINT_M = 177.3;
const NEAREST_M = 3;
/** Beyond this distance the loss exceeds 150 dB, and a signal is taken to be nothing. */
const FARTHEST_M = 4000;
const SHADOWING_DB = 3;

/** WINNER+ B1 with line of sight, and never less than free space. */
export function pathLossDb(distanceM: number): number {
  const [d, f] = [log10(Math.max(NEAREST_M, distanceM)), log10(CARRIER_GHZ)];
  const winner =
    distanceM < BREAKPOINT_M ? 22.7 * d + 27 + 20 * f : 40 * d + 7.56 - 34.6 * log10(ANTENNA_M) + 2.7 * f;
  return Math.max(winner, 20 * d + 46.4 + 20 * log10(CARRIER_GHZ / 5));
}

/** The share of blocks lost at −2, 0, 2, … 20 dB, for QPSK at rates 0.5 and 0.7. The paper has it from 3GPP R1-160284. */
const ERROR_CURVES = {
  7: [1, 0.9, 0.7, 0.3, 0.09, 0.02, 0.002, 0.001, 0.001, 0.001, 0.001, 0.001],
  9: [1, 1, 0.9, 0.7, 0.4, 0.13, 0.045, 0.017, 0.007, 0.001, 0.001, 0.001],
};
const ERROR_FLOOR = 0.0001;

/** Shannon's SINR for an MCS. Ten resource blocks have 1080 elements for data, and a block has a 24-bit checksum. */
const shannonSinr = (mcs: Mcs) => exp((Math.LN2 * (bitsIn(10, mcs) + 24)) / 1080) - 1;

/** Gives the SINR at which a share of blocks is lost. Another MCS takes the nearer curve, shifted as Shannon's bound is. */
function sinrByLostShare(mcs: Mcs): (lostShare: number) => number {
  const published = mcs <= 7 ? 7 : 9;
  const curve = ERROR_CURVES[published];
  const [ownBound, publishedBound] = [shannonSinr(mcs), shannonSinr(published)];
  return (lostShare) => {
    if (lostShare < ERROR_FLOOR) return Infinity;
    const i = curve.findLastIndex((share) => share > lostShare);
    const beyond = i + 1 < curve.length ? (curve[i]! - lostShare) / (curve[i]! - curve[i + 1]!) : 0;
    return (fromDb(2 * (i + beyond) - 2) * ownBound) / publishedBound;
  };
}

const SHADOWING_BITS = 10;
const ERROR_BITS = 14;

/** A function's values at 2^bits evenly spaced shares, of which a random draw picks one. */
const quantiles = (bits: number, at: (share: number) => number) =>
  Float32Array.from({ length: 1 << bits }, (_, i) => at((i + 0.5) / (1 << bits)));

function shadowingGains(): Float32Array {
  const deviations = range(-5, 5, 0.002);
  const below = cumsum(deviations, (z) => exp((-z * z) / 2));
  return quantiles(SHADOWING_BITS, (share) =>
    fromDb(SHADOWING_DB * deviations[bisectLeft(below, share * below.at(-1)!)]!),
  );
}

/** The random bits of one block at one node. Sensing computes them again, so that no node stores what it has heard. */
export function drawAt(blockKey: number, node: number): number {
  let bits = blockKey ^ Math.imul(node, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** The SINR that one block needs at one node, from the table of its MCS. */
export const neededSinr = (sinrs: Float32Array, draw: number): number => sinrs[draw >>> (32 - ERROR_BITS)]!;

export class Channel {
  /** By whole metres. */
  private readonly pathGains = Float32Array.from({ length: FARTHEST_M }, (_, m) => fromDb(-pathLossDb(m)));
  private readonly shadowing = shadowingGains();
  private readonly sinrs: Partial<Record<Mcs, Float32Array>> = {};

  gain(dx: number, dy: number, draw: number): number {
    const metres = Math.sqrt(dx * dx + dy * dy) + 0.5;
    if (metres >= FARTHEST_M) return 0;
    return this.pathGains[metres | 0]! * this.shadowing[draw & ((1 << SHADOWING_BITS) - 1)]!;
  }

  sinrsOf(mcs: Mcs): Float32Array {
    return (this.sinrs[mcs] ??= quantiles(ERROR_BITS, sinrByLostShare(mcs)));
  }
}
