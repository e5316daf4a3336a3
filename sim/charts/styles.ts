// What tells lanes apart without colour: dashes, markers and hatching.
import { range } from 'd3-array';
import { sinTurns } from '../base/math.ts';
import { through, type Box, type Medium, type PathShape, type Spot } from './drawing.ts';
import type { Paint } from './figure.ts';

const DASHES = [[], [7, 3], [2, 2.5], [9, 2.5, 2, 2.5], [14, 3.5], [4, 4], [7, 2, 2, 2, 2, 2]];

export const dashOf = (style: number): number[] => DASHES[style % DASHES.length]!;

/** In print a limit is broad and pale, so that it is not taken for a lane's dashes. */
export const limitLine = ({ print }: Medium, d: string): PathShape =>
  print
    ? { d, stroke: 'ink', width: 3, opacity: 0.3 }
    : { d, stroke: 'ink', width: 1.25, dash: [4, 3], opacity: 0.75 };

/** Regular polygons: the corners, the first one's angle in turns, and the radius. */
const MARKERS = [
  [16, 0, 2.7],
  [4, 1 / 8, 3.8],
  [3, 0, 4.2],
  [4, 0, 4],
  [3, 1 / 2, 4.2],
  [3, 1 / 4, 4.2],
] as const;

/** Each shape comes filled and hollow, which makes twelve styles. The first is a dot. */
export function marker(
  style: number,
  color: Paint,
  [x, y]: Spot,
  hollow = (style + Math.floor(style / MARKERS.length)) % 2 === 1,
): PathShape {
  const [corners, first, radius] = MARKERS[style % MARKERS.length]!;
  const spots = range(corners).map((corner): Spot => {
    const turns = first + corner / corners;
    return [x + radius * sinTurns(turns), y - radius * sinTurns(turns + 1 / 4)];
  });
  return { d: `${through(...spots)}Z`, fill: hollow ? 'card' : color, stroke: color, width: 1.3 };
}

/**
 * `strokes` holds one or more of `|`, `-`, `/` and `\`. The lines lie on one grid for the whole figure, so the
 * hatching of neighbouring boxes joins up.
 */
export function hatching(strokes: string, gap: number, { left, right, top, bottom }: Box): string {
  const steps = (from: number, to: number, step: number) =>
    range(Math.ceil(from / step), to / step).map((count) => count * step);
  // These are the lines y = c + slope × x.
  const diagonals = (slope: number) => {
    const corners = [top, bottom].flatMap((y) => [y - slope * left, y - slope * right]);
    return steps(Math.min(...corners), Math.max(...corners), gap * Math.SQRT2).map((c) => {
      const ends = [top, bottom].map((y) => (y - c) * slope);
      const [from, to] = [Math.max(left, Math.min(...ends)), Math.min(right, Math.max(...ends))];
      return through([from, c + slope * from], [to, c + slope * to]);
    });
  };
  return Array.from(strokes)
    .flatMap((stroke) => {
      if (stroke === '|') return steps(left, right, gap).map((x) => through([x, top], [x, bottom]));
      if (stroke === '-') return steps(top, bottom, gap).map((y) => through([left, y], [right, y]));
      return diagonals(stroke === '/' ? -1 : 1);
    })
    .join('');
}
