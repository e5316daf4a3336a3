// A grid is filled coarse to fine: its corners, then the middles between them, and so on.
import { range, sort } from 'd3-array';
import type { Axis } from '../sweep/axis.ts';
import { coordinatesOf, pointCount } from '../sweep/points.ts';
import { ascending } from '../sweep/grouping.ts';
import type { Study } from '../sweep/study.ts';

/** For each of an axis's values, how many halvings it takes to reach it. */
function depthsOf(axis: Axis): number[] {
  const order = ascending(axis);
  const depths = order.map(() => 0);
  function halve(low: number, high: number, depth: number): void {
    if (high - low < 2) return;
    const middle = (low + high) >> 1;
    depths[order[middle]!] = depth;
    halve(low, middle, depth + 1);
    halve(middle, high, depth + 1);
  }
  halve(0, order.length - 1, 1);
  return depths;
}

/** The numbers of a study's runs. Every point gets its first seed before any gets a second. */
export function coarseToFine({ axes, seeds }: Pick<Study, 'axes' | 'seeds'>): number[] {
  const depths = axes.map(depthsOf);
  const depthsAt = (point: number) => coordinatesOf(axes, point).map((at, i) => depths[i]![at]!);
  const points = sort(
    range(pointCount(axes)),
    (point) => Math.max(...depthsAt(point)),
    (point) => Math.min(...depthsAt(point)),
  );
  return range(seeds).flatMap((seed) => points.map((point) => point * seeds + seed));
}

/** Gives each empty cell the value of the nearest one that has a value, if any has. */
export function filledFromNearest(cells: (number | null)[][]): (number | null)[][] {
  const filled = cells.map((row) => [...row]);
  const front = cells.flatMap((row, y) => row.flatMap((cell, x) => (cell === null ? [] : [{ x, y }])));
  for (const from of front) {
    for (const x of [from.x - 1, from.x, from.x + 1]) {
      for (const y of [from.y - 1, from.y, from.y + 1]) {
        if (filled[y]?.[x] !== null) continue;
        filled[y][x] = filled[from.y]![from.x]!;
        front.push({ x, y });
      }
    }
  }
  return filled;
}
