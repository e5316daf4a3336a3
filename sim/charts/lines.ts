// Lines with their intervals. Each is named right of the plot, and a leader joins the name to the end of its line.
import { extent, leastIndex, max, sort, sum } from 'd3-array';
import { area, line } from 'd3-shape';
import { axisFor, frameFor, valueText } from './axes.ts';
import { through } from './drawing.ts';
import type { Drawing, Font, Medium, PathShape, Reading, Shape, Spot } from './drawing.ts';
import type { Limit, LineFigure, Scale, Series, LinePoint } from './figure.ts';
import { dashOf, limitLine, marker } from './styles.ts';
import { centred, fitted, lineHeight, MUTED, spread, STRONG, wrapped } from './text.ts';

const MOST_DOTS = 40;
/** A printed line has at most this many markers. With more points, its intervals form a band instead of bars. */
const MOST_MARKERS = 12;
/** The names may reach this far above and below the plot. */
const OVERHANG = 6;

/**
 * The ways to set the names, from the fullest, each with the share of the width that it may take. The first that fits
 * beside the plot without shortening a name is used, or else the first that fits.
 */
const NAME_FORMS = [
  { size: 12, lines: 2, share: 0.36, reasons: true },
  { size: 12, lines: 3, share: 0.36 },
  { size: 10.5, lines: 3, share: 0.48 },
  { size: 12, lines: 1, share: 0.36 },
  { size: 9.5, lines: 1, share: 0.36 },
  { size: 9.5, lines: 1, share: 0.36, omitsReferences: true },
];

type Frame = ReturnType<typeof frameFor>;

const isKnown = ({ y }: LinePoint) => y !== null;

function nearLimits(limits: Limit[], { scale, reach = [] }: Scale, data: number[]): Limit[] {
  const [low = NaN, high = NaN] = extent([...data, ...reach]);
  return limits.filter(({ value }) =>
    scale === 'log' ? value <= 10 * high && value >= low / 10 : value <= 2 * high,
  );
}

function strokeOf({ print }: Medium, { color, reference }: Series, style: number) {
  return { stroke: color, width: 1.75, dash: print ? dashOf(style) : reference ? [3, 4] : [] };
}

function intervalShapes({ print }: Medium, series: Series, { x, y, plot }: Frame): PathShape[] {
  const { color, points, filled, reference } = series;
  if (reference && !print) return [];
  const intervals = points.filter(({ low }) => low !== undefined);
  if (print && intervals.length > 0 && points.length <= MOST_MARKERS) {
    const bars = intervals.map((point) => {
      const [across, low, high] = [x(point.x), y(point.low!), y(point.high!)];
      const caps = [low, high].filter((end) => end > plot.top && end < plot.bottom);
      return [
        through([across, low], [across, high]),
        ...caps.map((end) => through([across - 2.5, end], [across + 2.5, end])),
      ];
    });
    return [{ d: bars.flat().join(''), stroke: color }];
  }
  const d = area<LinePoint>(
    (point) => x(point.x),
    (point) => (filled ? plot.bottom : y(point.low ?? point.y!)),
    (point) => y(point.high ?? point.y!),
  ).defined((point) => isKnown(point) && (filled === true || point.high !== undefined))(points);
  // An interval with no neighbour has no area, and shows only by its outline.
  return d ? [{ d, fill: color, opacity: 0.18, ...(intervals.length > 0 && { stroke: color }) }] : [];
}

function lineShapes(medium: Medium, figure: LineFigure, series: Series, style: number, frame: Frame): Shape {
  const { label, color, points, reference } = series;
  const spotOf = (point: LinePoint): Spot => [frame.x(point.x), frame.y(point.y!)];
  const level = figure.type === 'cdf' ? [{ ...points.at(-1)!, x: frame.x.domain()[1]! }] : [];
  const d = line<LinePoint>(
    (point) => frame.x(point.x),
    (point) => frame.y(point.y!),
  ).defined(isKnown)([...points, ...level])!;
  const every = Math.ceil(points.length / MOST_MARKERS);
  const dotted = figure.dots && !reference && points.length <= MOST_DOTS;
  const marks = points.flatMap((point, i) => {
    if (!isKnown(point)) return [];
    const alone = ![points[i - 1], points[i + 1]].some((other) => other && isKnown(other));
    if (medium.print) return alone || i % every === style % every ? marker(style, color, spotOf(point)) : [];
    return alone || dotted ? marker(0, color, spotOf(point), point.cannotWin !== undefined) : [];
  });
  return { data: { line: label }, shapes: [{ d, ...strokeOf(medium, series, style) }, ...marks] };
}

/** The rows of text that name each line and each limit. */
function namesIn(form: (typeof NAME_FORMS)[number], medium: Medium, named: (Series | Limit)[], room: number) {
  return named.map((one) => {
    const series = 'points' in one ? one : undefined;
    if (form.omitsReferences && series?.reference) return { rows: [], height: 0 };
    const rowsOf = (text: string, font: Font, most: number) =>
      wrapped(medium, text, font, room, most).map((row) => ({ ...font, text: row }));
    const font = series ? { ...STRONG, color: series.color, bold: !series.reference } : MUTED;
    const reason = form.reasons && !series?.reference && (series?.cannotWin ?? series?.detail);
    const rows = [
      ...rowsOf(one.label, { ...font, size: form.size }, form.lines),
      ...(reason ? rowsOf(`(${reason})`, { ...font, size: 10.5, bold: false }, 4) : []),
    ];
    return { rows, height: sum(rows, lineHeight) };
  });
}

function leaderShapes(
  medium: Medium,
  series: Series,
  style: number,
  [x, y]: Spot,
  from: Spot,
  to: Spot,
): Shape[] {
  if (medium.print) {
    const bend: Spot = [from[0] + 8, to[1]];
    return [
      { d: through(from, bend), stroke: series.color, width: 0.6 },
      { d: through(bend, to), ...strokeOf(medium, series, style) },
      marker(style, series.color, [(bend[0] + to[0]) / 2, to[1]]),
    ];
  }
  return [
    { d: through([x, y], from), stroke: series.color, dash: [1, 3], opacity: 0.6 },
    { d: through(from, [to[0] - 3, to[1]], to), stroke: series.color },
  ];
}

/** `frameOf` gives the frame in which a line is drawn. */
function readingAt(
  figure: LineFigure,
  stop: number,
  { x, y, plot }: Frame,
  frameOf: (series: Series) => Frame,
): Reading {
  const text = (value: number) => valueText(figure.y, value);
  const rows = figure.series.flatMap((series) => {
    const { label, color, points } = series;
    const point = points.findLast((one) => (figure.type === 'cdf' ? one.x <= stop : one.x === stop));
    if (!point || point.y === null) return [];
    const { low, high } = point;
    const span =
      high === undefined || text(high) === text(point.y)
        ? ''
        : ` (${low === undefined ? 'up' : text(low)} to ${text(high)})`;
    return { label, color, text: text(point.y) + span, spot: [frameOf(series).x(stop), y(point.y)] as Spot };
  });
  const box = { ...plot, left: x(stop), right: x(stop) };
  return { title: `${figure.x.title}: ${valueText(figure.x, stop)}`, box, rows };
}

export function layOutLines(figure: LineFigure, medium: Medium, from: number): Drawing {
  const series = figure.series.filter(({ points }) => points.some(isKnown));
  const points = figure.series.flatMap((one) => one.points);
  const stops = figure.stops ?? sort(new Set(points.map(({ x }) => x)));
  const xs = [...stops, ...points.map(({ x }) => x)];
  const ys = points.flatMap(({ y }) => y ?? []);
  const [xLimit] = nearLimits(figure.x.limit ? [figure.x.limit] : [], figure.x, xs);
  const yLimits = nearLimits(figure.y.limits ?? [], figure.y, ys);
  // An axis with both ends given, such as that of a share, does not grow to hold an interval.
  const highs = points.flatMap(({ low, high }) =>
    low !== undefined && figure.y.reach?.length === 2 ? [] : (high ?? []),
  );
  const across = axisFor(
    figure.x,
    [...xs, ...(xLimit ? [xLimit.value] : [])],
    medium.width / 100,
    figure.type === 'cdf',
  );
  const up = axisFor(
    figure.y,
    [...ys, ...highs, ...yLimits.map(({ value }) => value)],
    (medium.height ?? 270) / 60,
    true,
  );

  const top = from + (xLimit ? 20 : OVERHANG + 1);
  const leader = medium.print ? 32 : 16;
  const named = [...series, ...yLimits];
  function arranged(form: (typeof NAME_FORMS)[number], mayGrow = false) {
    const names = namesIn(form, medium, named, form.share * medium.width - leader);
    const needed = sum(names, ({ height }) => height) - 2 * OVERHANG;
    const width = max(
      names.flatMap(({ rows }) => rows),
      (row) => medium.textWidth(row.text, row),
    );
    const room = { top, right: width ? width + leader : 6, leastHeight: mayGrow ? needed : 0 };
    // An interval at the very edge of the plot would look like an axis.
    const frame = frameFor(medium, across, up, { ...room, inset: figure.dots ? 7 : 0 });
    const whole = names.every(({ rows }) => rows.every(({ text }) => !text.includes('…')));
    return { names, frame, whole, fits: needed <= frame.plot.bottom - top };
  }
  const fitsWhole = ({ fits, whole }: ReturnType<typeof arranged>) => fits && whole;
  const form =
    NAME_FORMS.find((one) => fitsWhole(arranged(one))) ??
    NAME_FORMS.find((one) => arranged(one).fits) ??
    NAME_FORMS.at(-1)!;
  const { names, frame } = arranged(form, true);
  const { plot, x, y } = frame;

  // On a category axis the lines stand a little apart, so that equal values do not hide each other.
  const step = figure.x.names ? Math.min(4, (0.6 * (x(1) - x(0))) / series.length) : 0;
  const frames = series.map((_, i) => {
    const shift = step * (i - (series.length - 1) / 2);
    return { ...frame, x: x.copy().range(x.range().map((end) => end + shift)) };
  });

  const ends = named.map((one, i): Spot => {
    if (!('points' in one)) return [plot.right, y(one.value)];
    const last = one.points.findLast(isKnown)!;
    return [figure.type === 'cdf' ? plot.right : frames[i]!.x(last.x), y(last.y!)];
  });
  const blocks = names.map(({ height }, i) => ({ height, wanted: ends[i]![1] }));
  const tops = spread(blocks, top - OVERHANG, plot.bottom + OVERHANG);
  const labels = names.flatMap(({ rows }, i): Shape[] => {
    if (rows.length === 0) return [];
    const texts = rows.map((row, at) => ({
      ...row,
      at: [plot.right + leader, tops[i]! + sum(rows.slice(0, at), lineHeight) + lineHeight(row) / 2] as Spot,
    }));
    const start: Spot = [plot.right + 1, ends[i]![1]];
    const end: Spot = [plot.right + leader - 3, texts[0]!.at[1]];
    const own = series[i];
    const leaders = own
      ? leaderShapes(medium, own, i, ends[i]!, start, end)
      : [{ d: through(start, end), stroke: 'muted' as const, width: 0.6 }];
    return [{ data: { name: named[i]!.label }, shapes: [...leaders, ...texts] }];
  });

  const shapes: Shape[] = [
    frame.grid,
    ...series.flatMap((one, i) => intervalShapes(medium, one, frames[i]!)),
    ...yLimits.map(({ value }) => limitLine(medium, through([plot.left, y(value)], [plot.right, y(value)]))),
    ...series.map((one, style) => lineShapes(medium, figure, one, style, frames[style]!)),
    ...frame.labels,
    ...labels,
  ];
  if (xLimit) {
    const at = x(xLimit.value);
    const text = fitted(medium, xLimit.label, MUTED, medium.width);
    shapes.push(
      limitLine(medium, through([at, top - 4], [at, plot.bottom])),
      centred(medium, text, MUTED, at, top - 13),
    );
  }
  return {
    height: frame.end,
    shapes,
    plot,
    x,
    placeAt: ([at]) =>
      stops.length > 0 ? [leastIndex(stops, (stop) => Math.abs(x(stop) - at))!] : undefined,
    read: ([place]) =>
      place! < stops.length
        ? readingAt(figure, stops[place!]!, frame, (one) => frames[series.indexOf(one)]!)
        : undefined,
  };
}
