import { extent } from 'd3-array';
import { sinTurns } from '../../base/math.ts';
import type { Ns } from '../../engine/time.ts';
import type { Leg, Movement } from './movement.ts';

/** Metres. */
export interface Point {
  x: number;
  y: number;
}

export const between = (a: Point, b: Point): number =>
  Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));

export const standing = ({ x, y }: Point, from: Ns): Leg => ({
  from,
  until: Infinity,
  x,
  y,
  vx: 0,
  vy: 0,
  present: true,
});

/** Nodes that never move. */
export function fixed(points: readonly Point[]): Movement {
  const [left = 0, right = 0] = extent(points, ({ x }) => x);
  const [bottom = 0, top = 0] = extent(points, ({ y }) => y);
  return {
    nodes: points.length,
    bounds: { left, right, bottom, top },
    first: (node) => standing(points[node]!, 0),
    next: (_node, leg) => leg,
  };
}

export const line = (nodes: number, spacingM: number): Movement =>
  fixed(Array.from({ length: nodes }, (_, node) => ({ x: node * spacingM, y: 0 })));

/** Node 0 in the middle, and `spokes` more evenly on a circle around it. */
export const star = (spokes: number, radiusM: number): Movement =>
  fixed([
    { x: 0, y: 0 },
    ...Array.from({ length: spokes }, (_, spoke) => ({
      x: radiusM * sinTurns(spoke / spokes + 0.25),
      y: radiusM * sinTurns(spoke / spokes),
    })),
  ]);
