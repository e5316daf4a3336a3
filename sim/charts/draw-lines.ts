// Lines with intervals. Each lane is named beside its own line.
import { max } from 'd3-array';
import { clamp } from '../base/math.ts';
import { fitted, SIZE, textWidth, through, wrapped, type Shape, type Spot } from './drawing.ts';
import type { LineFigure, Series } from './figure.ts';
import { frameFor, rulerFor, type PlotFrame } from './frame.ts';
import { nearLimit, spread } from './layout.ts';
import { dashOf, marker } from './styles.ts';

const MOST_LABEL = 62;
const MOST_MARKERS = 12;
const LEADER = 15;
const LINE = 8;
/** As many as fit beside the plot, with the limit's name. */
const MOST_LABEL_LINES = 15;

type Known = Series['points'][number] & { y: number };

export const known = ({ points }: Series) => points.filter((point): point is Known => point.y !== null);

/** The stretches between its gaps. */
function stretchesOf({ points }: Series): Known[][] {
  const stretches: Known[][] = [[]];
  for (const point of points) {
    if (point.y === null) stretches.push([]);
    else stretches.at(-1)!.push(point as Known);
  }
  return stretches.filter(({ length }) => length > 0);
}

/** Broad and pale, so that in greyscale it is not taken for a lane's dashes. */
export const limitLine = (...ends: Spot[]): Shape => ({ d: through(ends), stroke: '#c4c4c4', width: 2 });

function laneShapes(lane: Series, style: number, frame: PlotFrame, dodge: number | undefined) {
  const { color } = lane;
  const spot = (x: number, y: number): Spot => {
    const height = frame.y(y);
    // An interval may pass an end of the axis, or zero on a log scale.
    return [
      frame.x(x) + (dodge ?? 0),
      Number.isFinite(height) ? clamp(height, frame.top, frame.bottom) : frame.bottom,
    ];
  };
  const every = Math.ceil(lane.points.length / MOST_MARKERS);
  const under: Shape[] = [];
  const over: Shape[] = [];
  for (const points of stretchesOf(lane)) {
    const ends = points.flatMap(({ x, low, high }) =>
      low === undefined ? [] : [[spot(x, low), spot(x, high!)] as const],
    );
    if (ends.length > 0 && (every === 1 || dodge !== undefined)) {
      const cap = ([x, y]: Spot) =>
        through([
          [x - 1.5, y],
          [x + 1.5, y],
        ]);
      under.push({
        d: ends
          .map(
            (bar) =>
              through([...bar]) +
              bar
                .filter(([, y]) => y > frame.top && y < frame.bottom)
                .map(cap)
                .join(''),
          )
          .join(''),
        stroke: color,
        width: 0.5,
      });
    } else if (ends.length > 0) {
      const band = [...ends.map(([low]) => low), ...ends.map(([, high]) => high).reverse()];
      under.push({ d: `${through(band)}Z`, fill: color, opacity: 0.2 });
    }
    const spots = points.map(({ x, y }) => spot(x, y));
    if (dodge === undefined) over.push({ d: through(spots), stroke: color, width: 1, dash: dashOf(style) });
    const marked = spots.filter(
      (_, i) => dodge !== undefined || i % every === style % every || spots.length === 1,
    );
    over.push(...marked.map((at) => marker(style, color, at)));
  }
  const last = known(lane).at(-1);
  return { under, over, last: last && spot(last.x, last.y) };
}

/** For each lane, the lines of its name. Under them is why it cannot win, if there is room for every lane's reason. */
function labelsOf(series: Series[]): { text: string; size: number }[][] {
  const mostLines = series.length > 7 ? 1 : 2;
  const names = series.map(({ label }) => {
    const lines = wrapped(label, MOST_LABEL, SIZE.label);
    return [
      ...lines.slice(0, mostLines - 1),
      fitted(lines.slice(mostLines - 1).join(' '), MOST_LABEL, SIZE.label),
    ]
      .filter(Boolean)
      .map((text) => ({ text, size: SIZE.label }));
  });
  const explained = series.map(({ cannotWin }, i) => [
    ...names[i]!,
    ...(cannotWin ? wrapped(`(${cannotWin})`, MOST_LABEL, SIZE.reason) : []).map((text) => ({
      text,
      size: SIZE.reason,
    })),
  ]);
  return explained.flat().length <= MOST_LABEL_LINES ? explained : names;
}

export function drawLines(figure: LineFigure): { shapes: Shape[]; end: number } {
  const { series, x, y } = figure;
  const means = series.flatMap(known).map((point) => point.y);
  const limit = nearLimit(figure, means, y.scale === 'log');
  // A share's axis stays at 0 to 100.
  const tops = y.reach?.length === 2 ? [] : series.flatMap(known).flatMap(({ high }) => high ?? []);
  const labels = labelsOf(series);
  const frame = frameFor(
    rulerFor(
      x,
      series.flatMap(({ points }) => points.map((point) => point.x)),
      false,
    ),
    rulerFor(y, [...means, ...tops, ...(limit ? [limit.value] : [])], true),
    LEADER +
      2 +
      (max([...labels.flat(), { text: limit?.label ?? '', size: SIZE.label }], ({ text, size }) =>
        textWidth(text, size),
      ) ?? 0),
  );
  const step = x.names && Math.min(4, (0.7 * (frame.right - frame.left)) / x.names.length / series.length);
  const lanes = series.map((lane, i) =>
    laneShapes(lane, i, frame, step && step * (i - (series.length - 1) / 2)),
  );
  const limitAt = limit ? [frame.y(limit.value)] : [];
  const shapes = [
    ...frame.grid,
    ...limitAt.map((height) => limitLine([frame.left, height], [frame.right, height])),
    ...lanes.flatMap(({ under }) => under),
    ...lanes.flatMap(({ over }) => over),
    ...frame.axes,
  ];

  const drawn = [...lanes.keys()].filter((i) => lanes[i]!.last);
  // The lines of one label all want the same height, so they stay together and in order.
  const lines = drawn.flatMap((i) => labels[i]!.map((line, at) => ({ ...line, lane: i, first: at === 0 })));
  const heights = spread([...lines.map(({ lane }) => lanes[lane]!.last![1]), ...limitAt], LINE + 0.5, [
    frame.top,
    frame.bottom - 2,
  ]);
  if (limit) {
    const end: Spot = [frame.right + LEADER - 1, heights.at(-1)!];
    shapes.push(limitLine([frame.right + 2, end[1]], end), {
      text: limit.label,
      at: [end[0] + 2, end[1]],
      size: SIZE.label,
    });
  }
  lines.forEach(({ text, size, lane, first }, at) => {
    const [{ color }, height] = [series[lane]!, heights[at]!];
    shapes.push({ text, at: [frame.right + LEADER + 1, height], size });
    if (!first) return;
    const sample: Spot[] = [
      [frame.right + 2, height],
      [frame.right + LEADER - 1, height],
    ];
    if (!x.names) shapes.push({ d: through(sample), stroke: color, width: 1, dash: dashOf(lane) });
    shapes.push(marker(lane, color, [frame.right + (LEADER + 1) / 2, height]));
  });
  return { shapes, end: frame.end };
}
