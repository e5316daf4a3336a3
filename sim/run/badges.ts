// What is shown beside a lane's name: how many bits it covers, and where its prices come from.
import { groups } from 'd3-array';
import { plural } from '../base/wording.ts';
import type { LaneResult, Result } from './result.ts';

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

/** Such as "ecdsa.sign, ecdsa.verify published; ecdsa.token estimated". One operation may come in several sizes. */
export function priceOrigins(prices: { op: string; origin: string }[]): string {
  const byOp = groups(prices, ({ op }) => op);
  return groups(byOp, ([, own]) => [...new Set(own.map(({ origin }) => origin))].sort().join(' or '))
    .map(([origins, ops]) => `${ops.map(([op]) => op).join(', ')} ${origins}`)
    .join('; ');
}
