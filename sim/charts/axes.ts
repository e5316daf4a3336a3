// The axes of a plot: where values go, their ticks and titles, and the room that these need.
import { extent, pairs } from 'd3-array';
import { scaleLinear, scaleLog } from 'd3-scale';
import { duration, number } from '../base/wording.ts';
import { through, type Box, type Drawing, type Medium, type Shape, type TextShape } from './drawing.ts';
import type { Scale } from './figure.ts';
import { centred, fitted, lineHeight, MUTED, PLAIN, widest, wrapped } from './text.ts';

/** The height of a row of ticks below a plot. */
export const TICK_ROW = 22;
const USUAL_PLOT_HEIGHT = 226;
const LEAST_PLOT_HEIGHT = 30;
/** The least distance between the labels of two ticks that are stacked or tilted. */
const TICK_PITCH = 18;
const LONGEST_NAME = 130;

export interface PlotAxis {
  scale: Scale;
  /** Its range is set once the room for the plot is known. */
  along: Drawing['x'];
  ticks: { value: number; text: string }[];
}

const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 6 });
const PRECISE = new Intl.NumberFormat('en-US', { useGrouping: 'min2', maximumSignificantDigits: 6 });

export function valueText({ unit, names }: Scale, value: number, digits = number(value)): string {
  if (names) return names[value]!;
  if (unit === 'µs') return value > 0 && value < 0.9995 ? `${number(1000 * value)} ns` : duration(value);
  return unit && /^[a-z]/i.test(unit) ? `${digits} ${unit}` : digits + (unit ?? '');
}

/** `count` is about how many ticks there is room for. `nice` widens a linear axis to round numbers. */
export function axisFor(scale: Scale, data: number[], count: number, nice: boolean): PlotAxis {
  const { names, reach = [] } = scale;
  if (names) {
    const ticks = names.map((text, value) => ({ value, text }));
    return { scale, along: scaleLinear().domain([-0.5, names.length - 0.5]), ticks };
  }
  const log = scale.scale === 'log';
  let [low = 1, high = 1] = extent([...data, ...reach].filter((value) => !log || value > 0));
  if (low === high) [low, high] = low > 0 ? [low / 2, 2 * high] : [low, low + 1];
  // An interval may pass an end of the axis, or pass zero on a log scale.
  const along = (log ? scaleLog() : scaleLinear()).domain([low, high]).clamp(true);
  const wanted = Math.max(2, count);
  if (nice && !log) along.nice(wanted);
  const leadingWith = (digits: RegExp) => along.ticks().filter((tick) => digits.test(tick.toExponential()));
  const round = log ? [/^1e/, /^[125]e/].map(leadingWith).find(({ length }) => length >= 3) : undefined;
  const values = round ?? scaleLinear().domain(along.domain()).ticks(wanted);
  // A bare count is shortened sooner, since it is used where room is scarce.
  const format = high >= (scale.unit === '' ? 1e4 : 1e6) ? COMPACT : PRECISE;
  const textOf = (value: number) => (value === 0 ? '0' : valueText(scale, value, format.format(value)));
  return { scale, along, ticks: values.map((value) => ({ value, text: textOf(value) })) };
}

/** Keeps every nth item, for the least n at which each is clear of the next. */
function thinned<Item>(items: Item[], areClear: (first: Item, second: Item) => boolean): Item[] {
  for (let every = 1; ; every++) {
    const kept = items.filter((_, i) => i % every === 0);
    if (pairs(kept, areClear).every(Boolean)) return kept;
  }
}

const titleLines = (medium: Medium, { scale }: PlotAxis, room: number) =>
  scale.unit === undefined || medium.print ? wrapped(medium, scale.title, PLAIN, room, 2) : [];

/** The labels and title below a plot. Their height is known before the plot's. The axis must have its range. */
export function bottomAxis(medium: Medium, axis: PlotAxis) {
  const { along, ticks, scale } = axis;
  const [left, right] = along.range() as [number, number];
  const widthOf = ({ text }: { text: string }) => medium.textWidth(text, MUTED);
  // Numbers can be thinned out and still be read. Names cannot, so they are tilted if they are crowded.
  const longest = widest(medium, scale.names?.filter((name) => Number.isNaN(Number(name))) ?? [], MUTED);
  const tilted = (longest + 8) * ticks.length > right - left && longest > 0;
  const nameRoom = Math.min(longest, LONGEST_NAME, 0.35 * (medium.height ?? Infinity));
  const tickHeight = TICK_ROW + (tilted ? Math.SQRT1_2 * nameRoom : 0);
  const title = titleLines(medium, axis, medium.width);

  function labelsAt(bottom: number): TextShape[] {
    if (!tilted) {
      return thinned(
        ticks.map(({ value, text }) => centred(medium, text, MUTED, along(value), bottom + 15)),
        (a, b) => b.at[0] - a.at[0] >= (widthOf(a) + widthOf(b)) / 2 + 8,
      );
    }
    return thinned(ticks, (a, b) => along(b.value) - along(a.value) >= TICK_PITCH).map(({ value, text }) => ({
      ...MUTED,
      text: fitted(medium, text, MUTED, Math.min(nameRoom, Math.SQRT2 * along(value) - 6)),
      at: [along(value), bottom + 12],
      anchor: 'end',
      turn: 45,
    }));
  }

  return {
    height: tickHeight + title.length * lineHeight(PLAIN) + (title.length > 0 ? 2 : 0),
    shapesAt: (bottom: number) => [
      ...labelsAt(bottom),
      ...title.map((text, i) =>
        centred(medium, text, PLAIN, (left + right) / 2, bottom + tickHeight + 8 + i * lineHeight(PLAIN)),
      ),
    ],
  };
}

interface FrameRoom {
  top: number;
  /** The room to leave right of the plot, and below its axis. */
  right: number;
  below?: number;
  leastHeight?: number;
  /** How far the ends of the horizontal axis lie inside the plot. */
  inset?: number;
}

/** Gives both axes their ranges, and draws their labels. */
export function frameFor(medium: Medium, across: PlotAxis, up: PlotAxis, room: FrameRoom) {
  const { top, below = 0, leastHeight = 0, inset = 0 } = room;
  const tickRoom = Math.min(LONGEST_NAME, 0.3 * medium.width);
  const ticks = up.ticks.map(({ value, text }) => ({ value, text: fitted(medium, text, MUTED, tickRoom) }));
  const likelyHeight = medium.height === undefined ? USUAL_PLOT_HEIGHT : medium.height - top - below - 40;
  const titleWidth = titleLines(medium, up, likelyHeight).length * lineHeight(PLAIN);
  const left =
    titleWidth +
    widest(
      medium,
      ticks.map(({ text }) => text),
      MUTED,
    ) +
    (titleWidth > 0 ? 12 : 6);
  const right = medium.width - room.right;
  across.along.range([left + inset, right - inset]);
  const lower = bottomAxis(medium, across);
  const free = medium.height === undefined ? USUAL_PLOT_HEIGHT : medium.height - top - lower.height - below;
  const bottom = top + Math.max(free, leastHeight, LEAST_PLOT_HEIGHT);
  const y = up.along.range([bottom, top]);

  const shown = thinned(ticks, (a, b) => y(a.value) - y(b.value) >= TICK_PITCH);
  const title =
    titleWidth > 0
      ? wrapped(medium, up.scale.title, PLAIN, bottom - top + 10, titleWidth / lineHeight(PLAIN))
      : [];
  const labels: Shape[] = [
    ...lower.shapesAt(bottom),
    ...shown.map(({ value, text }): Shape => ({ ...MUTED, text, at: [left - 6, y(value)], anchor: 'end' })),
    ...title.map((text, i): Shape => ({
      ...PLAIN,
      text,
      at: [(i + 0.5) * lineHeight(PLAIN), (top + bottom) / 2],
      anchor: 'middle',
      turn: 90,
    })),
  ];
  const grid: Shape = {
    d:
      shown.map(({ value }) => through([left, y(value)], [right, y(value)])).join('') +
      through([left, bottom], [right, bottom]),
    stroke: 'line',
  };
  const plot: Box = { left, right, top, bottom };
  return { plot, x: across.along, y, grid, labels, end: bottom + lower.height };
}
