// Puts each line's name beside it, where it covers the least. All in pixels.
import { least, pairs, range, sum } from 'd3-array';

type Spot = [x: number, y: number];

interface Box {
  left: number;
  right: number;
  /** Of its middle. */
  y: number;
}

const HALF_HEIGHT = 7;
const STEP = 8;

/** Spots a few pixels apart all along a line. */
const along = (line: Spot[]): Spot[] => [
  ...pairs(line).flatMap(([[x0, y0], [x1, y1]]) =>
    range(x0, x1, STEP).map((x): Spot => [x, y0 + ((y1 - y0) * (x - x0)) / (x1 - x0)]),
  ),
  line.at(-1)!,
];

/** The earlier lines choose first. Of equally clear places, the one nearest the line's end wins. */
export function placeLabels(
  lines: { spots: Spot[]; width: number }[],
  [left, right]: [number, number],
): Box[] {
  const ink = lines.flatMap(({ spots }) => along(spots));
  const placed: Box[] = [];
  const clutter = (box: Box) =>
    sum(ink, ([x, y]) => Number(x > box.left - 4 && x < box.right + 4 && Math.abs(y - box.y) < HALF_HEIGHT)) +
    sum(placed, (other) =>
      other.left < box.right + 4 && box.left < other.right + 4 && Math.abs(other.y - box.y) < 2 * HALF_HEIGHT
        ? 100
        : 0,
    );
  for (const { spots, width } of lines) {
    const [endX, endY] = spots.at(-1)!;
    const endingAt = (x: number, y: number): Box => {
      const end = Math.max(left + width, Math.min(right, x));
      return { left: end - width, right: end, y };
    };
    const beside = along(spots)
      .reverse()
      .flatMap(([x, y]) => [-9, 10, -14, 15].map((dy) => endingAt(x + width / 2, y + dy)));
    const after = endX + STEP + width <= right ? [endingAt(endX + STEP + width, endY)] : [];
    placed.push(least([...after, ...beside], clutter)!);
  }
  return placed;
}
