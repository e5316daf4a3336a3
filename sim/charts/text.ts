// Fits text into the room that it has, and keeps labels apart.
import { bisector, max, range, sort } from 'd3-array';
import { clamp } from '../base/math.ts';
import { boxAround, outline } from './drawing.ts';
import type { Box, Font, Medium, Shape, TextShape } from './drawing.ts';

export const MUTED: Font = { size: 12, color: 'muted' };
export const PLAIN: Font = { size: 12, color: 'ink' };
export const STRONG: Font = { ...PLAIN, bold: true };
export const SMALL: Font = { size: 11, color: 'muted' };

/** The distance from the middle of a capital letter to the baseline, as a share of the font's size. */
export const BASELINE = 0.36;

export const lineHeight = ({ size }: Font): number => size + 2;

export const widest = (medium: Medium, texts: string[], font: Font): number =>
  max(texts, (text) => medium.textWidth(text, font)) ?? 0;

/** Shortens text that is too wide. It is cut in the middle, since long names tend to differ at their ends. */
export function fitted(medium: Medium, text: string, font: Font, room: number): string {
  const fits = (shown: string) => medium.textWidth(shown, font) <= room + 0.01;
  if (fits(text)) return text;
  const letters = Array.from(text);
  const cutTo = (kept: number) => {
    const tail = Math.floor(kept / 3);
    return `${letters.slice(0, kept - tail).join('')}…${letters.slice(letters.length - tail).join('')}`;
  };
  const tooMany = bisector((kept: number) => Number(!fits(cutTo(kept)))).left(range(letters.length), 1);
  return tooMany > 0 ? cutTo(tooMany - 1) : '';
}

/** A line may break after a space or a hyphen, but not inside short brackets or between a number and its unit. */
const WORD = /(?:\([^()]{1,12}\)|\d (?:[µmn]?s|B|m)\b|[^ -])*[ -]?/g;

/** Breaks text into lines. A word that is too wide is shortened, and so is the last line allowed. */
export function wrapped(medium: Medium, text: string, font: Font, room: number, most = Infinity): string[] {
  const lines: string[] = [];
  for (const word of text.match(WORD)!.filter(Boolean)) {
    const joined = (lines.at(-1) ?? '') + word;
    const fits = medium.textWidth(joined.trimEnd(), font) <= room + 0.01;
    if (lines.length > 0 && (fits || lines.length >= most)) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines.map((line) => fitted(medium, line.trimEnd(), font, room));
}

/** Text that takes the whole width from `top` down. */
export function paragraph(medium: Medium, text: string, font: Font, top: number) {
  const shapes = wrapped(medium, text, font, medium.width).map((line, i): TextShape => ({
    ...font,
    text: line,
    at: [0, top + (i + 0.5) * lineHeight(font)],
  }));
  return { shapes, bottom: top + shapes.length * lineHeight(font) };
}

/** Text that is centred on `x`, or as near to it as the medium's edges allow. */
export function centred(medium: Medium, text: string, font: Font, x: number, y: number): TextShape {
  const half = medium.textWidth(text, font) / 2;
  return { ...font, text, at: [clamp(x, half, medium.width - half), y], anchor: 'middle' };
}

/** Text on a patch of the background, so that no line or hatching crosses it. */
export function patched(medium: Medium, shape: TextShape): Shape[] {
  const width = medium.textWidth(shape.text, shape);
  const [x, y] = shape.at;
  const box = boxAround([shape.anchor === 'middle' ? x : x + width / 2, y], width + 4, lineHeight(shape));
  return [{ d: outline(box), fill: 'card' }, shape];
}

/**
 * Returns a top for each label, such that none overlap, all keep their order and lie between `low` and `high`, and
 * their middles are as near as possible to where they are wanted. This is isotonic regression, by pooling neighbours.
 */
export function spread(labels: { wanted: number; height: number }[], low: number, high: number): number[] {
  const pools: { members: number[]; total: number }[] = [];
  const shiftOf = ({ members, total }: (typeof pools)[number]) => total / members.length;
  const tops = labels.map(() => 0);
  let stacked = 0;
  for (const i of sort(labels.keys(), (i) => labels[i]!.wanted)) {
    const { wanted, height } = labels[i]!;
    let pool = { members: [i], total: wanted - height / 2 - stacked };
    while (pools.length > 0 && shiftOf(pools.at(-1)!) > shiftOf(pool)) {
      const above = pools.pop()!;
      pool = { members: [...above.members, ...pool.members], total: above.total + pool.total };
    }
    pools.push(pool);
    tops[i] = stacked;
    stacked += height;
  }
  for (const pool of pools)
    for (const i of pool.members) tops[i]! += clamp(shiftOf(pool), low, high - stacked);
  return tops;
}

export interface KeyEntry {
  label: string;
  swatch: (box: Box) => Shape[];
}

const KEY = { swatch: 12, gap: 4, between: 8, row: 18 };

/** Arranges a key in as many rows as it needs. Its height is known before the place where it is drawn. */
export function keyOf(medium: Medium, entries: KeyEntry[]) {
  let [next, row] = [0, 0];
  const placed = entries.map(({ label, swatch }) => {
    const text = fitted(medium, label, SMALL, medium.width - KEY.swatch - KEY.gap);
    const width = KEY.swatch + KEY.gap + medium.textWidth(text, SMALL);
    if (next > 0 && next + width > medium.width) [next, row] = [0, row + 1];
    const left = next;
    next += width + KEY.between;
    return { text, swatch, left, middle: (row + 0.6) * KEY.row };
  });
  return {
    height: entries.length > 0 ? (row + 1) * KEY.row : 0,
    shapesAt: (top: number) =>
      placed.flatMap(({ text, swatch, left, middle }): Shape[] => [
        ...swatch(boxAround([left + KEY.swatch / 2, top + middle], KEY.swatch, KEY.swatch)),
        { ...SMALL, text, at: [left + KEY.swatch + KEY.gap, top + middle] },
      ]),
  };
}
