// The results that only BGPsec has, with their metrics.
import {
  newHistogram,
  record,
  summarizeUs,
  type Histogram,
  type LatencySummary,
} from '../../engine/histogram.ts';
import { toUs, type Ns } from '../../engine/time.ts';
import { latencyMetrics, metric, type LaneMetric } from '../../run/metrics.ts';
import type { Signing } from './signing.ts';
import { pathAttributeBytes } from './wire.ts';

const LONGEST_PATH_LISTED = 12;

/** A count that goes up and down. */
export interface Level {
  now: number;
  peak: number;
  /** Since the last point of the time series. */
  recentPeak: number;
}

/** The routes of one sort that are in use, and how long each stayed in use. */
interface Use extends Level {
  spells: Histogram;
}

export interface BgpsecResult {
  verifies: 'lazy' | 'eager' | 'never';
  /** Whether the scheme allows only eager verification. */
  mustVerifyFirst: boolean;
  /** From an announcement to the last change of route that it causes. */
  convergenceUs: LatencySummary;
  /** The longest from a link's failure to the last change of route, or until its dump is passed on. */
  recoveryUs: number | null;
  /** Whether routes settled before the run ended. If not, the times above are too short. */
  converged: boolean;
  peakBacklog: number;
  /** How many routes were used before their verdict, the most at one time, and how long each was used. */
  unverifiedUse: { routes: number; peak: number; forUs: LatencySummary };
  /** Routers that used an adversary's route, the most such routes at once and at the end, and how long each lasted. */
  hijack: { routers: number; peak: number; atEnd: number; forUs: LatencySummary };
  updates: number;
  withdrawals: number;
  keyFetches: number;
  /** Updates that were not sent, because they would be longer than BGP allows. */
  tooLong: number;
  pathBytes: { hops: number; signatures: number; attribute: number; fits: boolean }[];
}

export const metrics: LaneMetric<BgpsecResult>[] = [
  ...latencyMetrics('convergenceUs', 'convergence time'),
  metric('recoveryUs', 'Recovery time', 'µs', 'lower'),
  metric('peakBacklog', 'Peak backlog of unverified updates', '', 'lower'),
  metric('unverifiedUse.routes', 'Routes used unverified'),
  metric('unverifiedUse.peak', 'Most unverified routes in use at once'),
  ...latencyMetrics('unverifiedUse.forUs', 'time in use unverified'),
  metric('hijack.routers', 'Routers hijacked', '', 'lower'),
  metric('hijack.peak', 'Most hijacked routes at once'),
  metric('hijack.atEnd', 'Hijacked routes at the end'),
  ...latencyMetrics('hijack.forUs', 'duration of a hijack'),
  metric('updates', 'Updates'),
  metric('withdrawals', 'Withdrawals'),
  metric('keyFetches', 'Key fetches'),
  metric('tooLong', 'Updates too long to send'),
  { ...metric('mustVerifyFirst', 'Must verify first'), compute: (lane) => Number(lane.mustVerifyFirst) },
  {
    ...metric('converged', 'Runs that converged', 'share', 'higher'),
    compute: (lane) => Number(lane.converged),
  },
];

const newLevel = (): Level => ({ now: 0, peak: 0, recentPeak: 0 });

export const newMeasures = () => ({
  convergence: newHistogram(),
  recoveryNs: null as Ns | null,
  /** Updates that have arrived and have no verdict yet. */
  backlog: newLevel(),
  unverified: { ...newLevel(), spells: newHistogram() },
  hijacked: { ...newLevel(), spells: newHistogram() },
  fooled: new Set<number>(),
  hijackedAtEnd: 0,
  converged: true,
  counts: { updates: 0, withdrawals: 0, keyFetches: 0, tooLong: 0 },
});
export type Measures = ReturnType<typeof newMeasures>;

export function raise(level: Level): void {
  level.recentPeak = Math.max(level.recentPeak, ++level.now);
  level.peak = Math.max(level.peak, level.now);
}

export function endUse(use: Use, lastedNs: Ns): void {
  use.now--;
  record(use.spells, lastedNs);
}

export function recovered(measures: Measures, afterNs: Ns): void {
  measures.recoveryNs = Math.max(measures.recoveryNs ?? 0, afterNs);
}

/** The peaks of the step that has just ended. */
export function samplePeaks({ backlog, unverified, hijacked }: Measures): Record<string, number> {
  const take = (level: Level) => {
    const peak = level.recentPeak;
    level.recentPeak = level.now;
    return peak;
  };
  return { backlog: take(backlog), unverifiedRoutes: take(unverified), hijackedRoutes: take(hijacked) };
}

export function resultOf(measures: Measures, signing: Signing): BgpsecResult {
  const { signer, verifies } = signing;
  const { convergence, recoveryNs, converged, backlog, unverified, hijacked, fooled, counts } = measures;
  return {
    verifies,
    mustVerifyFirst: signer.verifyFirst,
    convergenceUs: summarizeUs(convergence),
    recoveryUs: recoveryNs === null ? null : toUs(recoveryNs),
    converged,
    peakBacklog: backlog.peak,
    unverifiedUse: {
      routes: unverified.spells.count,
      peak: unverified.peak,
      forUs: summarizeUs(unverified.spells),
    },
    hijack: {
      routers: fooled.size,
      peak: hijacked.peak,
      atEnd: measures.hijackedAtEnd,
      forUs: summarizeUs(hijacked.spells),
    },
    ...counts,
    pathBytes: Array.from({ length: LONGEST_PATH_LISTED }, (_, i) => {
      const hops = i + 1;
      const signatures = signer.size(hops);
      return { hops, signatures, attribute: pathAttributeBytes(hops, signatures), fits: signing.fits(hops) };
    }),
  };
}
