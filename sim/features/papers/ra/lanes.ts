// The six schemes of the RA paper's Tables III to VI, at its parameters.
import type { LaneConfig, Experiment } from '../experiment.ts';

/** The messages that storage is counted for. */
export const K = 10_000;

const RSA1024 = { modulusBits: 1024, exponent: 3 };

/** Two parts of the time, seven fields and the token make the paper's ten factors. */
export const TEN_FACTORS = { bits: 56 };

export const RA: LaneConfig = {
  id: 'ra',
  label: 'RA, essential bits',
  coverage: 'essential',
  ...RSA1024,
  nonceBytes: 10,
  epochParts: 5,
  poolTokens: K,
};
export const RSA: LaneConfig = { id: 'rsa', label: 'RSA', ...RSA1024 };
export const ECDSA: LaneConfig = { id: 'ecdsa', label: 'ECDSA', curve: 'secp160r1', poolTokens: K };
export const TRAPDOOR: LaneConfig = {
  id: 'online-offline',
  label: 'Online/offline',
  ...RSA1024,
  poolTokens: K,
};
export const HORS: LaneConfig = { id: 'hors', label: 'HORS' };
export const TV_HORS: LaneConfig = { id: 'tv-hors', label: 'TV-HORS' };

export const SIX = [RA, RSA, ECDSA, TRAPDOOR, HORS, TV_HORS];

export const COMMANDS: Experiment = {
  name: 'RA and its rivals',
  scenario: {
    kind: 'substation',
    device: 'core-i7-q720',
    bays: 2,
    faultsPerS: 0,
    heartbeatMs: 50,
    durationS: 0.1,
    deadlineMs: 5,
    gooseBits: TEN_FACTORS.bits,
    schemes: SIX,
  },
};

/** Of the pairs that have different `ranks`, returns the percentage that `figures` puts in the same order. */
export function sameOrder(ranks: (number | undefined)[], figures: number[]): number {
  const pairs = ranks.flatMap((low, i) =>
    ranks.flatMap((high, j) =>
      low !== undefined && high !== undefined && low < high ? figures[i]! < figures[j]! : [],
    ),
  );
  return (100 * pairs.filter(Boolean).length) / pairs.length;
}
