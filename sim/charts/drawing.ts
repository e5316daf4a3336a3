// A figure laid out as paths and text, which SVG and PDF both draw. Lengths are in points, with y downward.
import { Encodings, Font, FontNames } from '@pdf-lib/standard-fonts';
import { sum } from '../base/math.ts';

/** One column of a two-column paper: 3.5 inches. */
export const WIDTH = 252;
export const SIZE = { title: 8, label: 7, note: 6.5, reason: 6 };
export const INK = '#111111';
export const PAPER = '#ffffff';

export type Spot = [x: number, y: number];

export interface PathShape {
  d: string;
  fill?: string;
  stroke?: string;
  width?: number;
  dash?: number[];
  opacity?: number;
}

export interface TextShape {
  text: string;
  /** Of the anchor, half-way up a capital. */
  at: Spot;
  size: number;
  anchor?: 'middle' | 'end';
  /** Degrees, anticlockwise. */
  turn?: number;
}

export type Shape = PathShape | TextShape;

export interface Drawing {
  title: string;
  height: number;
  shapes: Shape[];
}

export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** From the middle of a capital to the baseline, as a share of the size. */
export const BASELINE = 0.36;

export const short = (length: number): number => Math.round(100 * length) / 100;

export const through = (spots: Spot[]): string =>
  spots.map(([x, y], i) => `${i === 0 ? 'M' : 'L'}${short(x)} ${short(y)}`).join('');

export const outline = ({ left, right, top, bottom }: Box): string =>
  `${through([
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ])}Z`;

/** Arimo, Arial and Helvetica have the same widths. A letter outside their common set is taken for a wide one. */
export function textWidth(text: string, size: number): number {
  const font = Font.load(FontNames.Helvetica);
  const widths = Array.from(text, (letter) => {
    const code = letter.codePointAt(0)!;
    if (!Encodings.WinAnsi.canEncodeUnicodeCodePoint(code)) return code < 0x2000 ? 700 : 1000;
    return font.getWidthOfGlyph(Encodings.WinAnsi.encodeUnicodeCodePoint(code).name) ?? 700;
  });
  return (size * sum(widths)) / 1000;
}

/** Lines no wider than `room`, broken between words where they can be. */
export function wrapped(text: string, room: number, size: number): string[] {
  const lines = [''];
  const fits = (line: string) => textWidth(line.trimEnd(), size) <= room;
  for (const word of text.split(/(?<= )/)) {
    for (const piece of fits(word) ? [word] : Array.from(word)) {
      if (fits(lines.at(-1)! + piece)) lines.push(lines.pop()! + piece);
      else lines.push(piece);
    }
  }
  return lines.map((line) => line.trimEnd());
}

/** Cut in the middle, since long names tend to differ at their ends. */
export function fitted(text: string, room: number, size: number): string {
  const letters = Array.from(text);
  let shown = text;
  for (let kept = Math.min(40, letters.length >> 1); kept > 0 && textWidth(shown, size) > room; kept--)
    shown = `${letters.slice(0, kept).join('')}…${letters.slice(-kept).join('')}`;
  return shown;
}

/** A label on a white ground, centred on `at`. */
export function tag(text: string, [x, y]: Spot): Shape[] {
  const half = textWidth(text, SIZE.label) / 2 + 1.5;
  return [
    { d: outline({ left: x - half, right: x + half, top: y - 4.3, bottom: y + 4.3 }), fill: PAPER },
    { text, at: [x, y], size: SIZE.label, anchor: 'middle' },
  ];
}
