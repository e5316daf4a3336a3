// The axes of a plot: where values go, their ticks, and the room that these need.
import { extent, max, pairs } from 'd3-array';
import { scaleLinear, scaleLog } from 'd3-scale';
import { fitted, INK, outline, SIZE, textWidth, through, WIDTH, wrapped } from './drawing.ts';
import type { Box, Shape, Spot } from './drawing.ts';
import type { Scale } from './figure.ts';

const TOP = 9;
const PLOT_HEIGHT = 132;
const TICK = 2.5;
const LINE = 9.5;
const MOST_NAME = 72;
/** More names than this are thinned out, not tilted. */
const MOST_TILTED = 12;
const TILT = { degrees: 30, sine: 0.5, cosine: 0.866 };

export interface Ruler {
  title: string;
  /** From 0 to 1 along the axis. */
  share(value: number): number;
  ticks: { value: number; text: string }[];
  /** The unlabelled marks of a log scale. */
  minor: number[];
  named: boolean;
}

function tickText(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e6 || (size > 0 && size < 1e-4))
    return Number(value.toPrecision(6)).toExponential().replace('+', '');
  return String(Number(value.toPrecision(10)));
}

/** `nice` widens the ends to round numbers; otherwise they are the data's, with a margin. */
export function rulerFor(
  { title, scale, names = [], reach = [] }: Scale,
  data: number[],
  nice: boolean,
): Ruler {
  if (scale === 'category') {
    const ticks = names.map((name, value) => ({ value, text: fitted(name, MOST_NAME, SIZE.label) }));
    return { title, share: (value) => (value + 0.5) / names.length, ticks, minor: [], named: true };
  }
  const log = scale === 'log';
  let [low = 1, high = 1] = extent([...data, ...reach].filter((value) => !log || value > 0));
  if (low === high) [low, high] = low > 0 ? [low / 2, 2 * high] : [low, low + 1];
  const along = (log ? scaleLog() : scaleLinear()).domain([low, high]).range([0.03, 0.97]);
  if (nice && !log) along.nice(5);
  const leading = (value: number) => value.toExponential().charAt(0);
  const candidates = log
    ? [/1/, /[125]/, /\d/].map((digits) => along.ticks().filter((value) => digits.test(leading(value))))
    : [];
  const values =
    candidates.find(({ length }) => length >= 3 && high > 3 * low) ??
    scaleLinear(along.domain(), [0, 1]).ticks(5);
  return {
    title,
    share: along,
    ticks: values.map((value) => ({ value, text: tickText(value) })),
    minor: log ? along.ticks() : [],
    named: false,
  };
}

/** Every nth tick, for the least n at which each clears the next. */
function thinned(ticks: Ruler['ticks'], place: (value: number) => number, length: (text: string) => number) {
  for (let every = 1; ; every++) {
    const kept = ticks.filter((_, i) => i % every === 0);
    const clear = ([a, b]: [(typeof kept)[number], (typeof kept)[number]]) =>
      Math.abs(place(a.value) - place(b.value)) >= (length(a.text) + length(b.text)) / 2;
    if (pairs(kept).every(clear)) return kept;
  }
}

export interface PlotFrame extends Box {
  x: (value: number) => number;
  y: (value: number) => number;
  /** To go under the data, and over it. */
  grid: Shape[];
  axes: Shape[];
  /** Where its lowest title ends. */
  end: number;
}

export function frameFor(across: Ruler, up: Ruler, roomRight: number): PlotFrame {
  const widthOf = (text: string) => textWidth(text, SIZE.label);
  const widest = ({ ticks }: Ruler) => max(ticks, ({ text }) => widthOf(text)) ?? 0;
  const upTitle = wrapped(up.title, PLOT_HEIGHT + 8, SIZE.title);
  const right = WIDTH - Math.max(roomRight, 4);
  let left = LINE * upTitle.length + widest(up) + TICK + 6;
  const { length: count } = across.ticks;
  const tilted = across.named && count <= MOST_TILTED && (widest(across) + 3) * count > right - left;
  if (tilted) left = Math.max(left, TILT.cosine * widest(across));
  const [top, bottom] = [TOP, TOP + PLOT_HEIGHT];
  const x = (value: number) => left + (right - left) * across.share(value);
  const y = (value: number) => bottom - PLOT_HEIGHT * up.share(value);
  const xTicks = thinned(across.ticks, x, (text) => (tilted ? 0 : widthOf(text) + 4));
  const yTicks = thinned(up.ticks, y, () => LINE);
  const titleAt = bottom + TICK + 16 + (tilted ? TILT.sine * widest(across) - 2 : 0);
  const acrossTitle = wrapped(across.title, Math.min(left + right, 2 * WIDTH - left - right) - 4, SIZE.title);
  const stroke = (...ends: Spot[]) => through(ends);

  const marks = [
    ...xTicks.map(({ value }) => stroke([x(value), bottom], [x(value), bottom + TICK])),
    ...yTicks.map(({ value }) => stroke([left - TICK, y(value)], [left, y(value)])),
    ...across.minor.map((value) => stroke([x(value), bottom], [x(value), bottom + TICK / 2])),
    ...up.minor.map((value) => stroke([left - TICK / 2, y(value)], [left, y(value)])),
  ];
  const axes: Shape[] = [
    { d: outline({ left, right, top, bottom }) + marks.join(''), stroke: INK, width: 0.5 },
    ...xTicks.map(({ value, text }): Shape =>
      tilted
        ? { text, at: [x(value) + 1, bottom + TICK + 4], size: SIZE.label, anchor: 'end', turn: TILT.degrees }
        : {
            text,
            at: [Math.min(x(value), WIDTH - 1 - widthOf(text) / 2), bottom + TICK + 5],
            size: SIZE.label,
            anchor: 'middle',
          },
    ),
    ...yTicks.map(({ value, text }): Shape => ({
      text,
      at: [left - TICK - 2, y(value)],
      size: SIZE.label,
      anchor: 'end',
    })),
    ...acrossTitle.map((text, i): Shape => ({
      text,
      at: [(left + right) / 2, titleAt + i * LINE],
      size: SIZE.title,
      anchor: 'middle',
    })),
    ...upTitle.map((text, i): Shape => ({
      text,
      at: [5 + i * LINE, (top + bottom) / 2],
      size: SIZE.title,
      anchor: 'middle',
      turn: 90,
    })),
  ];
  const grid = yTicks.map(({ value }) => ({
    d: stroke([left, y(value)], [right, y(value)]),
    stroke: '#e4e4e4',
    width: 0.4,
  }));
  return { left, right, top, bottom, x, y, grid, axes, end: titleAt + (acrossTitle.length - 0.5) * LINE };
}
