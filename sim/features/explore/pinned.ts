// An earlier run's lanes, laid beside the present one's so that one figure shows both.
import type { Slice } from '../sweep/grouping.ts';

export const pinnedLabel = (label: string): string => `${label} (pinned)`;

/** Both lie along at most one axis. Unless that is the same one, nothing is added. */
export function withPinned(now: Slice, pinned: Slice | undefined): Slice {
  const [axis, other] = [now.axes[0], pinned?.axes[0]];
  if (!pinned || axis?.key !== other?.key) return now;
  const values = [...new Set([...(axis?.values ?? []), ...(other?.values ?? [])])];
  const rows = pinned.rows.map((row) => ({
    ...row,
    label: pinnedLabel(row.label),
    point: other ? values.indexOf(other.values[row.point]!) : 0,
  }));
  const reachesZero = axis?.scale === 'log' && values.some((value) => Number(value) <= 0);
  const axes = axis ? [{ ...axis, values, ...(reachesZero && { scale: 'linear' as const }) }] : [];
  return { ...now, axes, rows: [...now.rows, ...rows] };
}
