// A map of winners: tinted, hatched regions, named in place where there is room, and in a key below.
import {
  fitted,
  INK,
  outline,
  SIZE,
  tag,
  textWidth,
  through,
  WIDTH,
  type Box,
  type Shape,
} from './drawing.ts';
import type { MapFigure, Region } from './figure.ts';
import { frameFor, rulerFor } from './frame.ts';
import { hatching } from './styles.ts';

const KEY = { swatch: 14, height: 9, row: 12 };

/** A region in which no lane wins has no tint, and only a faint hatching. */
const filled = ({ color, style, missDeadline }: Region, boxes: Box[]): Shape[] =>
  [
    { d: missDeadline ? '' : boxes.map(outline).join(''), fill: color, opacity: 0.28 },
    { d: boxes.map((box) => hatching(style, box)).join(''), stroke: color, width: missDeadline ? 0.25 : 0.5 },
  ].filter(({ d }) => d !== '');

/** The largest block of a region's cells that `fits`, by its first and last row and column. */
function largestBlock(
  cells: MapFigure['cells'],
  region: number,
  fits: (columns: number, rows: number) => boolean,
) {
  let best: { area: number; rows: [number, number]; columns: [number, number] } | undefined;
  let depths = cells[0]!.map(() => 0);
  cells.forEach((row, y) => {
    depths = row.map((cell, x) => (cell === region ? depths[x]! + 1 : 0));
    for (let last = 0; last < row.length; last++) {
      for (
        let first = last, depth = Infinity;
        first >= 0 && (depth = Math.min(depth, depths[first]!)) > 0;
        first--
      ) {
        const area = depth * (last - first + 1);
        if (area > (best?.area ?? 0) && fits(last - first + 1, depth))
          best = { area, rows: [y - depth + 1, y], columns: [first, last] };
      }
    }
  });
  return best;
}

export function drawMap({ x, y, cells, regions, unclear }: MapFigure): { shapes: Shape[]; end: number } {
  const frame = frameFor(
    rulerFor({ ...x, scale: 'category' }, [], false),
    rulerFor({ ...y, scale: 'category' }, [], false),
    0,
  );
  const block = ([first, last]: [number, number], [low, high]: [number, number]): Box => ({
    left: frame.x(first - 0.5),
    right: frame.x(last + 0.5),
    top: frame.y(high + 0.5),
    bottom: frame.y(low - 0.5),
  });
  const strips = regions.map((): Box[] => []);
  let borders = '';
  cells.forEach((row, up) => {
    let first = 0;
    row.forEach((cell, across) => {
      const { left, right, top, bottom } = block([across, across], [up, up]);
      if (up + 1 < cells.length && cells[up + 1]![across] !== cell)
        borders += through([
          [left, top],
          [right, top],
        ]);
      if (row[across + 1] === cell) return;
      borders += through([
        [right, top],
        [right, bottom],
      ]);
      if (cell !== null) strips[cell]!.push(block([first, across], [up, up]));
      first = across + 1;
    });
  });
  const shapes: Shape[] = [
    ...regions.flatMap((region, i) => filled(region, strips[i]!)),
    { d: borders, stroke: INK, width: 0.5 },
    ...frame.axes,
  ];

  const cell = { width: frame.x(1) - frame.x(0), height: frame.y(0) - frame.y(1) };
  const reach = Math.min(1.2, cell.width / 4, cell.height / 4);
  for (const [across, up] of unclear) {
    const [atX, atY] = [frame.x(across), frame.y(up)];
    shapes.push({
      d: outline({ left: atX - reach, right: atX + reach, top: atY - reach, bottom: atY + reach }),
      fill: INK,
    });
  }
  const doubtful = new Set(unclear.map(String));
  // A name must not hide a dot.
  const plain = cells.map((row, up) =>
    row.map((region, across) => (doubtful.has(String([across, up])) ? null : region)),
  );
  let [left, middle] = [1, frame.end + KEY.row / 2 + 1];
  regions.forEach((region, i) => {
    const text = fitted(region.label, WIDTH - KEY.swatch - 6, SIZE.label);
    const width = textWidth(text, SIZE.label);
    const room = largestBlock(
      plain,
      i,
      (columns, rows) => columns * cell.width > width + 5 && rows * cell.height > 10,
    );
    if (room) {
      const box = block(room.columns, room.rows);
      shapes.push(...tag(text, [(box.left + box.right) / 2, (box.top + box.bottom) / 2]));
    }
    if (left + KEY.swatch + 3 + width > WIDTH) [left, middle] = [1, middle + KEY.row];
    const swatch = {
      left,
      right: left + KEY.swatch,
      top: middle - KEY.height / 2,
      bottom: middle + KEY.height / 2,
    };
    shapes.push(
      ...filled(region, [swatch]),
      { d: outline(swatch), stroke: INK, width: 0.4 },
      { text, at: [swatch.right + 3, middle], size: SIZE.label },
    );
    left = swatch.right + width + 12;
  });
  return { shapes, end: middle + KEY.row / 2 };
}
