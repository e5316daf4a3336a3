// Arithmetic of layout that the page's charts share with the figures.
import { extent } from 'd3-array';
import type { LineFigure } from './figure.ts';

/** Moves positions apart to at least `gap`, keeping their order and staying within the range if they can. */
export function spread(wanted: number[], gap: number, [low, high]: [number, number]): number[] {
  const order = [...wanted.keys()].sort((a, b) => wanted[a]! - wanted[b]!);
  const step = Math.min(gap, (high - low) / Math.max(1, wanted.length - 1));
  const placed = [...wanted];
  order.reduce((floor, i) => (placed[i] = Math.max(floor, placed[i]!)) + step, low);
  order.reduceRight((ceiling, i) => (placed[i] = Math.min(ceiling, placed[i]!)) - step, high);
  return placed;
}

/** The unit in which times up to `largestUs` read best. */
export function timeUnit(largestUs: number): { name: string; us: number } {
  if (largestUs >= 2e6) return { name: 's', us: 1e6 };
  return largestUs >= 1e3 ? { name: 'ms', us: 1e3 } : { name: 'µs', us: 1 };
}

/** A limit far from the data is left out, since reaching it would flatten them. */
export function nearLimit({ limit }: LineFigure, data: number[], log: boolean) {
  const [low = NaN, high = NaN] = extent(data);
  const near = limit && limit.value <= (log ? 10 : 2) * high && (!log || limit.value >= low / 10);
  return near ? limit : undefined;
}
