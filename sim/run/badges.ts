// A lane that covers only part of each message says so wherever it is named. Its label in a result stays as it is.
import type { LaneResult, Result } from './result.ts';
import { plural } from './wording.ts';

/** Such as "32 bits", for a lane that authenticates some of a message but not all. */
export const coverageBadge = ({ coveredBits }: Pick<LaneResult, 'coveredBits'>): string | undefined =>
  coveredBits === 'all' || coveredBits === 0 ? undefined : plural(coveredBits, 'bit');

export function badgedLabel(lane: Pick<LaneResult, 'label' | 'coveredBits'>): string {
  const badge = coverageBadge(lane);
  return badge ? `${lane.label} (${badge})` : lane.label;
}

/** The result as tables and charts show it. */
export const withBadges = (result: Result): Result => ({
  ...result,
  lanes: result.lanes.map((lane) => ({ ...lane, label: badgedLabel(lane) })),
});
