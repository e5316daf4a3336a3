// The ways to group a sweep's rows.
import { group } from 'd3-array';
import type { Axis } from './axis.ts';
import { coordinatesOf, pointAt } from './points.ts';
import type { Results, SweepRow } from './row.ts';

export const byPoint = (rows: SweepRow[]): Map<number, SweepRow[]> => group(rows, ({ point }) => point);
export const byLane = (rows: SweepRow[]): Map<string, SweepRow[]> => group(rows, ({ label }) => label);

/** The numbers of an axis's values, from the least to the greatest if they have an order. */
export const ascending = ({ scale, values }: Axis): number[] =>
  [...values.keys()].sort((a, b) => (scale === 'category' ? a - b : Number(values[a]) - Number(values[b])));

export interface Slice extends Results {
  /** The other axes, each cut down to its one value here. */
  fixed: Axis[];
}

/** Cuts results into those along the axes with these keys, one for each setting of the others. */
export function slicesAlong({ axes, rows }: Results, keys: string[]): Slice[] {
  const kept = keys.map((key) => axes.findIndex((axis) => axis.key === key));
  const others = [...axes.keys()].filter((i) => !kept.includes(i));
  const pick = <T>(from: T[], which: number[]) => which.map((i) => from[i]!);
  const within = (which: number[], point: number) =>
    pointAt(pick(axes, which), pick(coordinatesOf(axes, point), which));
  return [...group(rows, ({ point }) => within(others, point)).values()].map((own) => ({
    axes: pick(axes, kept),
    rows: own.map((row) => ({ ...row, point: within(kept, row.point) })),
    fixed: others.map((i) => ({
      ...axes[i]!,
      values: [axes[i]!.values[coordinatesOf(axes, own[0]!.point)[i]!]!],
    })),
  }));
}
