// A map of winners. Its regions are named in place where there is room, and in a key below.
import { range } from 'd3-array';
import { clamp } from '../base/math.ts';
import { axisFor, frameFor } from './axes.ts';
import { boxAround, outline, through } from './drawing.ts';
import type { Box, Drawing, Medium, PathShape, Shape, Spot } from './drawing.ts';
import type { MapCells, MapFigure, Region } from './figure.ts';
import { hatching } from './styles.ts';
import { keyOf, lineHeight, patched, STRONG } from './text.ts';

const HATCHINGS = ['|', '/', '\\', '-', '/\\', '|-'];
const HATCHING_GAPS = [8, 4.5, 15];

/** The first and last of some columns or rows. */
type Span = [number, number];

/**
 * On the page a region is solid, and in print it is tinted and hatched. Where no lane wins, it has only a hatching in
 * the colour of the best sound one.
 */
function regionShapes({ print }: Medium, region: Region, boxes: Box[], strength = 1): PathShape[] {
  const { color, lane, style, missDeadline } = region;
  const d = boxes.map(outline).join('');
  if (style < 0) return [{ d, fill: 'inset' }];
  const hatched = (strokes: string, gap: number) => boxes.map((box) => hatching(strokes, gap, box)).join('');
  if (print) {
    const gap = HATCHING_GAPS[Math.floor(style / HATCHINGS.length) % HATCHING_GAPS.length]!;
    return [
      ...(missDeadline ? [] : [{ d, fill: color, opacity: 0.28 }]),
      {
        d: hatched(HATCHINGS[style % HATCHINGS.length]!, gap),
        stroke: color,
        width: missDeadline ? 0.4 : 0.9,
      },
    ];
  }
  // Ties share one grey, so they differ in depth.
  const opacity = strength * (lane === undefined ? 0.9 - 0.16 * (style % 5) : 1);
  return [
    missDeadline ? { d: hatched('/', 6), stroke: color, width: 2, opacity } : { d, fill: color, opacity },
  ];
}

/** Each run of a region's cells along a row. */
function runsOf(cells: MapCells, region: number): { columns: Span; row: number }[] {
  return cells.flatMap((line, row) =>
    line.flatMap((cell, first) => {
      if (cell !== region || line[first - 1] === region) return [];
      let last = first;
      while (line[last + 1] === region) last++;
      return { columns: [first, last] as Span, row };
    }),
  );
}

/** The largest block of a region's cells that `fits`. */
function largestBlock(cells: MapCells, region: number, fits: (columns: number, rows: number) => boolean) {
  let best: { area: number; rows: Span; columns: Span } | undefined;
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

export function layOutMap(figure: MapFigure, medium: Medium, from: number): Drawing {
  const { cells, regions, unclear } = figure;
  const guesses = (!medium.print && figure.guesses) || cells;
  const key = keyOf(
    medium,
    regions.map((region) => ({ label: region.label, swatch: (box) => regionShapes(medium, region, [box]) })),
  );
  const axisOf = (scale: MapFigure['x']) => axisFor({ ...scale, scale: 'category' }, [], 0, false);
  const frame = frameFor(medium, axisOf(figure.x), axisOf(figure.y), {
    top: from + 7,
    right: 4,
    below: key.height,
  });
  const { plot, x, y } = frame;
  const [columns, rows] = [figure.x.names.length, figure.y.names.length];
  const cell = { width: x(1) - x(0), height: y(0) - y(1) };
  const block = ([first, last]: Span, [low, high]: Span): Box => ({
    left: x(first - 0.5),
    right: x(last + 0.5),
    top: y(high + 0.5),
    bottom: y(low - 0.5),
  });
  const boxesOf = (grid: MapCells, region: number) =>
    runsOf(grid, region).map((run) => block(run.columns, [run.row, run.row]));

  const areas = regions.map((region, i): Shape => ({
    data: { region: region.label, cells: cells.flat().filter((one) => one === i).length },
    shapes: [
      ...(guesses === cells ? [] : regionShapes(medium, region, boxesOf(guesses, i), 0.45)),
      ...regionShapes(medium, region, boxesOf(cells, i)),
    ],
  }));
  // Print has a line between regions. The page, where colour parts them, has a faint one between all cells.
  const borders = cells.flatMap((line, row) =>
    line.flatMap((region, column) => {
      const { left, right, top, bottom } = block([column, column], [row, row]);
      return [
        cells[row + 1]?.[column] === region ? '' : through([left, top], [right, top]),
        line[column + 1] === region ? '' : through([right, top], [right, bottom]),
      ];
    }),
  );
  const mesh = [
    ...range(1, cell.width > 8 ? columns : 0).map((i) =>
      through([x(i - 0.5), plot.top], [x(i - 0.5), plot.bottom]),
    ),
    ...range(1, cell.height > 8 ? rows : 0).map((i) =>
      through([plot.left, y(i - 0.5)], [plot.right, y(i - 0.5)]),
    ),
  ];
  const dotSize = Math.min(4, cell.width / 2, cell.height / 2);
  const dots = unclear.map(([column, row]) => outline(boxAround([x(column), y(row)], dotSize, dotSize)));

  // A name must not hide a dot.
  const doubtful = new Set(unclear.map(String));
  const clear = guesses.map((line, row) =>
    line.map((one, column) => (doubtful.has(String([column, row])) ? null : one)),
  );
  const names = regions.flatMap(({ label: text }, i) => {
    const width = medium.textWidth(text, STRONG) + 8;
    const room = largestBlock(
      clear,
      i,
      (wide, high) => wide * cell.width > width && high * cell.height > lineHeight(STRONG) + 2,
    );
    if (!room) return [];
    const box = block(room.columns, room.rows);
    const at: Spot = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
    return patched(medium, { ...STRONG, text, at, anchor: 'middle' });
  });

  return {
    height: frame.end + key.height,
    shapes: [
      ...areas,
      medium.print
        ? { d: outline(plot) + borders.join(''), stroke: 'ink', width: 0.8 }
        : { d: mesh.join(''), stroke: 'card', opacity: 0.3 },
      { d: dots.join(''), fill: 'ink', stroke: 'card' },
      ...names,
      ...frame.labels,
      ...key.shapesAt(frame.end),
    ],
    plot,
    x,
    placeAt: ([across, down]) => [
      clamp(Math.round(x.invert(across)), 0, columns - 1),
      clamp(Math.round(y.invert(down)), 0, rows - 1),
    ],
    read([column = 0, row = 0]) {
      const region = regions[cells[row]?.[column] ?? -1];
      return {
        title: region?.label ?? 'Not run yet',
        box: block([column, column], [row, row]),
        rows: [
          { label: figure.x.title, text: figure.x.names[column] },
          { label: figure.y.title, text: figure.y.names[row] },
        ],
      };
    },
  };
}
