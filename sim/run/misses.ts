import { ratio, ratioOrNull, sum } from '../base/math.ts';
import type { LaneResult } from './result.ts';

type Counts = Pick<LaneResult, 'outcomes'> & Partial<Pick<LaneResult, 'altered'>>;

/**
 * The deliveries that have an outcome so far, and those among them that are not on time. Those that the
 * adversary altered count as neither, since a receiver is right to refuse them.
 */
export function missesOf({ outcomes, altered }: Counts): { missed: number; settled: number } {
  const settled = sum(Object.values(outcomes)) - (altered?.deliveries ?? 0);
  return { missed: settled - (outcomes.onTime - (altered?.onTime ?? 0)), settled };
}

export function missedShare(lane: Counts): number {
  const { missed, settled } = missesOf(lane);
  return ratio(missed, settled);
}

/** Null if no delivery counts, so that a mean over seeds leaves the run out. */
export function onTimeRatio(lane: Counts): number | null {
  const { missed, settled } = missesOf(lane);
  return ratioOrNull(settled - missed, settled);
}
