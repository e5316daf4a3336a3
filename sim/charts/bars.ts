// One row for each bar, with its name and its value in words.
import { cumsum, max, sum } from 'd3-array';
import { clamp } from '../base/math.ts';
import { axisFor, bottomAxis, TICK_ROW, valueText } from './axes.ts';
import { boxAround, outline, through } from './drawing.ts';
import type { Box, Drawing, Font, Medium, Reading, Shape, Spot, TextShape } from './drawing.ts';
import type { Bar, BarFigure, BarPart, Paint } from './figure.ts';
import { hatching, limitLine, marker } from './styles.ts';
import {
  centred,
  fitted,
  keyOf,
  lineHeight,
  MUTED,
  patched,
  PLAIN,
  SMALL,
  STRONG,
  widest,
  wrapped,
} from './text.ts';
import type { KeyEntry } from './text.ts';

/** Where bars may be squeezed, one that is more than this many times the limit is. */
const MOST_LIMITS = 5;
/** A squeezed bar is still this many times as long as any that is to scale. */
const SQUEEZED_LEAD = 1.5;
/** A limit that is more than this many times the longest bar is named, but not drawn. */
const FARTHEST_LIMIT = 8;
const ARROW = 10;
/** In a narrower figure, the words go above their bar if the row is tall enough. */
const ONE_LINE_WIDTH = 480;
const NOTE_HEIGHT = 14;
const LARGE: Font = { ...STRONG, size: 14 };

const totalOf = ({ parts }: Bar) => sum(parts, ({ value }) => value);

/** The values that the axis must include, and whether the limit is among them. */
function extentOf({ bars, squeezes, x: { limit, scale } }: BarFigure): {
  values: number[];
  showsLimit: boolean;
} {
  const totals = bars.map(totalOf);
  const all = [...totals, ...bars.flatMap(({ high, mark }) => [high ?? 0, mark ?? 0])].filter(
    Number.isFinite,
  );
  if (scale === 'log')
    return { values: all.flatMap((value) => [value / 1.3, value * 1.3]), showsLimit: false };
  const longest = max(all) ?? 0;
  if (!limit || (longest > 0 && limit.value >= FARTHEST_LIMIT * longest))
    return { values: [0, longest], showsLimit: false };
  if (!squeezes) return { values: [0, 1.25 * limit.value, longest], showsLimit: true };
  const toScale = totals.filter((total) => total <= MOST_LIMITS * limit.value);
  const lead = toScale.length < totals.length ? SQUEEZED_LEAD : 1;
  return { values: [0, 1.25 * limit.value, lead * (max(toScale) ?? 0)], showsLimit: true };
}

function partShapes({ fill }: BarPart, color: Paint, box: Box): Shape[] {
  const d = outline(box);
  if (fill === 'grey') return [{ d, fill: 'network' }];
  if (fill === undefined || fill === 'pale') return [{ d, fill: color, opacity: fill ? 0.55 : 1 }];
  return [
    { d, fill: color, opacity: 0.12 },
    { d: hatching(fill, 5, box), stroke: color, width: fill === '/' ? 2.2 : 1.1 },
  ];
}

const arrow = (color: Paint, { left, right, top, bottom }: Box): Shape => ({
  d: `${through([left, top], [right, (top + bottom) / 2], [left, bottom])}Z`,
  fill: color,
});

function keyEntries({ bars, namesParts }: BarFigure, squeezes: boolean): KeyEntry[] {
  const parts = namesParts ? bars.flatMap((bar) => bar.parts) : [];
  const used = [...new Set(parts.map(({ name }) => name))].flatMap(
    (name) => parts.find((part) => part.name === name && part.value > 0) ?? [],
  );
  return [
    ...used.map((part) => ({ label: part.name, swatch: (box: Box) => partShapes(part, 'ink', box) })),
    ...(squeezes ? [{ label: 'not to scale', swatch: (box: Box) => [arrow('muted', box)] }] : []),
  ];
}

/** A part's name inside it, with its value if there is room. It keeps clear of the limit's line. */
function partLabel(medium: Medium, { x }: BarFigure, part: BarPart, box: Box, limitAt: number): Shape[] {
  const font: Font = { ...STRONG, color: part.fill ? 'ink' : 'card' };
  for (const text of [`${part.name} ${valueText(x, part.value)}`, part.name]) {
    const width = medium.textWidth(text, font);
    const start = (limitAt > box.left && limitAt < box.left + width + 9 ? limitAt : box.left) + 6;
    if (start + width + 4 > box.right) continue;
    const shape: TextShape = { ...font, text, at: [start, (box.top + box.bottom) / 2] };
    return part.fill?.length === 1 ? patched(medium, shape) : [shape];
  }
  return [];
}

/** `box` is the whole length that the bar may take. */
function barShapes(medium: Medium, figure: BarFigure, bar: Bar, x: Drawing['x'], box: Box, limitAt: number) {
  const { color, parts, high, mark } = bar;
  const total = totalOf(bar);
  const [middle, thickness] = [(box.top + box.bottom) / 2, box.bottom - box.top];
  const shapes: Shape[] = [];
  if (figure.x.scale === 'log') {
    const dot: Spot = [x(total), middle];
    shapes.push(
      { d: through([box.left, middle], [box.right, middle]), stroke: 'line' },
      { d: through(dot, [x(high ?? total), middle]), stroke: color, width: 4, opacity: 0.45 },
      { ...marker(0, color, dot), width: 3.5 },
    );
  } else {
    const squeezed = total > x.domain()[1]!;
    const length = squeezed ? box.right - box.left - ARROW : x(total) - box.left;
    const ends = Array.from(
      cumsum(parts, ({ value }) => value),
      (end) => box.left + (length * end) / total,
    );
    if (high) shapes.push({ d: outline({ ...box, right: x(high) }), fill: color, opacity: 0.18 });
    if (squeezed) shapes.push(arrow(color, { ...box, left: box.right - ARROW }));
    parts.forEach((part, i) => {
      if (part.value <= 0) return;
      const left = ends[i - 1] ?? box.left;
      const own = {
        ...box,
        left,
        right: ends[i]! - left > 3 ? ends[i]! - 1 : Math.max(ends[i]!, left + 0.5),
      };
      shapes.push(...partShapes(part, color, own));
      if (figure.namesParts && thickness >= 14) shapes.push(...partLabel(medium, figure, part, own, limitAt));
    });
  }
  if (mark !== undefined) shapes.push({ d: outline(boxAround([x(mark), middle], 1.5, 13)), fill: 'ink' });
  return shapes;
}

/** As many of a bar's notes as fit on one line. If even the first does not, it may take `most` lines, upwards. */
function noteShapes(
  medium: Medium,
  { notes = [], wins }: Bar,
  [x, y]: Spot,
  room: number,
  most: number,
): Shape[] {
  const font: Font = { ...SMALL, color: wins ? 'ink' : 'muted', bold: wins };
  const choices = notes.map((_, i) => notes.slice(0, i + 1).join(' · '));
  const text = choices.findLast((one) => medium.textWidth(one, font) <= room) ?? notes[0];
  if (text === undefined) return [];
  const shapes = wrapped(medium, text, font, room, most).flatMap((line, i, all) =>
    patched(medium, { ...font, text: line, at: [x, y - lineHeight(font) * (all.length - 1 - i)] }),
  );
  return [{ data: { note: '' }, shapes }];
}

/** The texts at the right-hand end of a row, from the top. */
function valueRows({ text, status, failed }: Bar, tall: boolean): (Font & { text: string })[] {
  const failure: Font = { ...STRONG, color: 'bad' };
  if (!tall || !status)
    return [{ ...(failed ? failure : STRONG), text: `${text} ${status?.charAt(0) ?? ''}`.trim() }];
  return [
    { ...LARGE, text },
    { ...(failed ? failure : MUTED), text: status },
  ];
}

function readingOf(
  { x }: BarFigure,
  { label, color, parts, text, status, notes = [] }: Bar,
  box: Box,
): Reading {
  const split = parts.length > 1 ? parts.filter(({ value }) => value > 0) : [];
  return {
    title: label,
    box,
    rows: [
      { label: x.title, text, color },
      ...split.map(({ name, value }) => ({ label: name, text: valueText(x, value) })),
      ...[...(status ? [status] : []), ...notes].map((note) => ({ label: note })),
    ],
  };
}

export function layOutBars(figure: BarFigure, medium: Medium, from: number): Drawing {
  const { bars } = figure;
  const { limit } = figure.x;
  const { width, height } = medium;
  const { values, showsLimit } = extentOf(figure);
  const axis = axisFor(figure.x, values, width / 130, false);
  const x = axis.along;
  const squeezes = figure.x.scale !== 'log' && bars.some((bar) => totalOf(bar) > x.domain()[1]!);
  const key = keyOf(medium, keyEntries(figure, squeezes));

  const hasStatus = bars.some(({ status }) => status !== undefined);
  const hasNotes = bars.some(({ notes }) => notes);
  const mayStack = !hasStatus && !hasNotes && width < ONE_LINE_WIDTH;
  const top = from + (limit ? 18 : 0);
  const axisHeight = figure.x.unit === undefined || medium.print ? bottomAxis(medium, axis).height : TICK_ROW;
  const pitch =
    height === undefined
      ? hasStatus
        ? 40
        : mayStack
          ? 34
          : 23
      : clamp(
          (height - top - axisHeight - key.height) / bars.length,
          hasNotes ? 19 : 13,
          hasStatus ? 120 : 52,
        );
  const bottom = top + pitch * bars.length;
  const stacked = mayStack && pitch >= 24;
  const tall = hasStatus && pitch >= 32;

  const nameFont = tall ? LARGE : hasStatus ? STRONG : PLAIN;
  const ends = bars.map((bar) =>
    valueRows(bar, tall).map((row) => ({
      ...row,
      text: fitted(medium, row.text, row, (stacked ? 0.6 : 0.4) * width),
    })),
  );
  const widthOf = (row: Font & { text: string }) => medium.textWidth(row.text, row);
  const nameRoom = Math.min(
    (hasStatus ? 0.3 : 0.42) * width,
    widest(
      medium,
      bars.map(({ label }) => label),
      nameFont,
    ),
  );
  const [left, right] = stacked ? [0, width] : [nameRoom + 10, width - (max(ends.flat(), widthOf) ?? 0) - 10];
  x.range([left, right]);
  const limitAt = showsLimit ? x(limit!.value) : NaN;

  // The words take a line above the bar if they are stacked on it, and so do notes.
  const above = stacked || hasNotes ? NOTE_HEIGHT : 0;
  const thickness = clamp(above > 0 ? 0.85 * pitch - above : 0.7 * pitch, 4, hasStatus ? 28 : 14);
  const rows = bars.map((bar, i) => {
    const middle = top + (i + 0.5) * pitch;
    const box = boxAround([(left + right) / 2, middle + above / 2], right - left, thickness);
    const overBar = box.top - NOTE_HEIGHT / 2 - (stacked ? 1.5 : 0);
    const lineY = (all: unknown[], at: number) =>
      stacked ? overBar : middle + 15 * (at - (all.length - 1) / 2);
    const valueWidth = widthOf(ends[i]![0]!);
    const name = wrapped(
      medium,
      bar.label,
      nameFont,
      stacked ? width - valueWidth - 8 : nameRoom,
      tall ? (pitch >= 48 ? 3 : 2) : 1,
    );
    const words: Shape[] = [
      ...name.map((text, at): Shape => ({ ...nameFont, text, at: [0, lineY(name, at)] })),
      ...ends[i]!.map((row, at, all): Shape => ({ ...row, at: [width, lineY(all, at)], anchor: 'end' })),
      ...noteShapes(
        medium,
        bar,
        [left, overBar],
        width - left - valueWidth - 8,
        pitch - thickness > 2.2 * NOTE_HEIGHT ? 2 : 1,
      ),
    ];
    return {
      box,
      marks: barShapes(medium, figure, bar, x, box, limitAt),
      words: { data: { bar: bar.label }, shapes: words },
    };
  });

  // Where words lie between the bars, an upright line is drawn only across each bar.
  const upright = (at: number) =>
    (stacked ? rows.map(({ box }) => box) : [{ top, bottom }])
      .map((span) => through([at, span.top], [at, span.bottom + 2]))
      .join('');
  const shapes: Shape[] = [
    { d: axis.ticks.map(({ value }) => upright(x(value))).join(''), stroke: 'line' },
    ...rows.flatMap(({ marks }) => marks),
    ...(showsLimit ? [limitLine(medium, upright(limitAt))] : []),
    ...rows.map(({ words }) => words),
    ...bottomAxis(medium, axis).shapesAt(bottom),
    ...key.shapesAt(bottom + axisHeight),
  ];
  if (limit) {
    const text = showsLimit ? limit.label : `${limit.label} at ${valueText(figure.x, limit.value)} →`;
    shapes.push(
      centred(
        medium,
        fitted(medium, text, MUTED, width),
        MUTED,
        showsLimit ? limitAt : width,
        from + lineHeight(MUTED) / 2,
      ),
    );
  }
  const plot = { left: 0, right: width, top, bottom };
  return {
    height: bottom + axisHeight + key.height,
    shapes,
    plot,
    x,
    placeAt: ([, y]) => [Math.floor((y - top) / pitch)],
    read([row]) {
      const bar = bars[row!];
      return (
        bar && readingOf(figure, bar, { ...plot, top: top + row! * pitch, bottom: top + (row! + 1) * pitch })
      );
    },
  };
}
