import type { Outcome } from '../engine/delivery.ts';
import { ratio, sum } from '../engine/math.ts';

/** The deliveries that have an outcome so far, and those among them that are not on time. */
export function missesOf({ outcomes }: { outcomes: Record<Outcome, number> }): {
  missed: number;
  settled: number;
} {
  const settled = sum(Object.values(outcomes));
  return { missed: settled - outcomes.onTime, settled };
}

export function missedShare(lane: Parameters<typeof missesOf>[0]): number {
  const { missed, settled } = missesOf(lane);
  return ratio(missed, settled);
}
