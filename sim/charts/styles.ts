// What tells lanes apart without colour: dashes, markers and hatching.
import { range } from 'd3-array';
import { sinTurns } from '../base/math.ts';
import { PAPER, through, type Box, type PathShape, type Spot } from './drawing.ts';

const DASHES = [[], [4, 1.6], [1, 1.4], [5, 1.4, 1, 1.4], [8, 2], [2.4, 2.4], [4, 1.2, 1, 1.2, 1, 1.2]];

export const dashOf = (style: number): number[] => DASHES[style % DASHES.length]!;

/** Regular polygons: corners, the first one's angle in turns, and radius. With filled and hollow, twelve markers. */
const MARKERS = [
  [16, 0, 1.9],
  [4, 1 / 8, 2.4],
  [3, 0, 2.6],
  [4, 0, 2.5],
  [3, 1 / 2, 2.6],
  [3, 1 / 4, 2.6],
] as const;

export function marker(style: number, color: string, [x, y]: Spot): PathShape {
  const [corners, first, radius] = MARKERS[style % MARKERS.length]!;
  const spots = range(corners).map((corner): Spot => {
    const turns = first + corner / corners;
    return [x + radius * sinTurns(turns), y - radius * sinTurns(turns + 1 / 4)];
  });
  const hollow = (style + Math.floor(style / MARKERS.length)) % 2 === 1;
  return { d: `${through(spots)}Z`, fill: hollow ? PAPER : color, stroke: color, width: 0.7 };
}

const HATCHINGS = ['|', '/', '\\', '-', '/\\', '|-'];

/** The lines lie on one grid for the whole page, so the hatching of neighbouring boxes joins up. */
export function hatching(style: number, { left, right, top, bottom }: Box): string {
  if (style < 0) return '';
  const gap = [5, 2.6, 9][Math.floor(style / HATCHINGS.length) % 3]!;
  const steps = (from: number, to: number, step: number) =>
    range(Math.ceil(from / step), to / step).map((count) => count * step);
  const line = (x0: number, y0: number, x1: number, y1: number) =>
    through([
      [x0, y0],
      [x1, y1],
    ]);
  // The lines y = c + slope × x.
  const diagonals = (slope: number) => {
    const corners = [top, bottom].flatMap((y) => [y - slope * left, y - slope * right]);
    return steps(Math.min(...corners), Math.max(...corners), gap * Math.SQRT2).map((c) => {
      const ends = [top, bottom].map((y) => (y - c) * slope);
      const [from, to] = [Math.max(left, Math.min(...ends)), Math.min(right, Math.max(...ends))];
      return line(from, c + slope * from, to, c + slope * to);
    });
  };
  return Array.from(HATCHINGS[style % HATCHINGS.length]!)
    .flatMap((stroke) => {
      if (stroke === '|') return steps(left, right, gap).map((x) => line(x, top, x, bottom));
      if (stroke === '-') return steps(top, bottom, gap).map((y) => line(left, y, right, y));
      return diagonals(stroke === '/' ? -1 : 1);
    })
    .join('');
}
