// Which scheme is best at a point, and the ways to group rows.
import { group, max } from 'd3-array';
import type { Axis } from './axis.ts';
import type { Metric } from './metrics.ts';
import { coordinatesOf, pointAt } from './points.ts';
import type { Results, Row } from './row.ts';
import { differenceOf, isClear, meanOf } from './statistics.ts';

/** A lane that drops its slowest messages would otherwise win on the latency of the rest. */
const LEAST_DELIVERY_SHARE = 0.95;

export const byPoint = (rows: Row[]): Map<number, Row[]> => group(rows, ({ point }) => point);
export const byLane = (rows: Row[]): Map<string, Row[]> => group(rows, ({ label }) => label);

export const hasBaseline = (rows: Row[]): boolean =>
  rows.some(({ securityBits }) => securityBits === 0) && rows.some(({ securityBits }) => securityBits);

/** The lanes of one point that may win. One with no security is only a baseline, unless all are. */
export function contenders(rows: Row[], { id, better }: Metric): Row[][] {
  const ran = [...byLane(rows.filter(({ status }) => status === 'ok')).values()];
  const secure = ran.filter(([row]) => row!.securityBits !== 0);
  const lanes = (secure.length > 0 ? secure : ran).filter((lane) => meanOf(lane, id));
  // To have nothing on time is not to win, even in a tie.
  if (better !== 'lower') return lanes.filter((lane) => meanOf(lane, id)!.mean !== 0);
  // Routes that have yet to converge when the run ends give times that are too short as well.
  const delivered = (lane: Row[]) =>
    (meanOf(lane, 'deliveryRatio')?.mean ?? 0) * (meanOf(lane, 'converged')?.mean ?? 1);
  const most = max(lanes, delivered) ?? 0;
  return lanes.filter((lane) => delivered(lane) >= LEAST_DELIVERY_SHARE * most);
}

export interface Winners {
  /** Those with the best mean: several if they tie, none if no lane has the figure. */
  labels: string[];
  /** Whether the seeds tell them from every other contender. */
  clear: boolean;
}

/** Of the rows of one point. */
export function winnersOf(rows: Row[], metric: Metric): Winners {
  const sign = metric.better === 'higher' ? 1 : -1;
  const score = (lane: Row[]) => sign * meanOf(lane, metric.id)!.mean;
  const lanes = contenders(rows, metric);
  const top = max(lanes, score);
  const best = lanes.filter((lane) => score(lane) === top);
  const clear = lanes.every((lane) => {
    const difference = differenceOf(lane, best[0]!, metric.id);
    return best.includes(lane) || (difference !== undefined && isClear(difference));
  });
  return { labels: best.map(([row]) => row!.label), clear };
}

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
