import { sum } from '../engine/math.ts';
import type { Cause } from '../engine/tally.ts';

/** The cause given to a message that its receiver, verifying on demand, chose not to check. */
export const NOT_NEEDED = 'not-needed';

/** The deliveries that have an outcome and that mattered to their receiver, and those not on time among them. */
export function missesOf(lane: { causes: Cause[]; outcomes: { onTime: number } }): {
  causes: Cause[];
  missed: number;
  settled: number;
} {
  const causes = lane.causes.filter(({ cause }) => cause !== NOT_NEEDED);
  const missed = sum(causes.map(({ count }) => count));
  return { causes, missed, settled: missed + lane.outcomes.onTime };
}
