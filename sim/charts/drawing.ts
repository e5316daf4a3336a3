// A figure laid out as paths and text, which the page, SVG, PDF and PNG all draw. Lengths are in pixels, with y downward.
import type { ScaleContinuousNumeric } from 'd3-scale';
import type { Paint } from './figure.ts';

export type Spot = [x: number, y: number];

export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface PathShape {
  d: string;
  fill?: Paint;
  stroke?: Paint;
  width?: number;
  dash?: number[];
  opacity?: number;
}

export interface Font {
  size: number;
  color: Paint;
  bold?: boolean;
}

export interface TextShape extends Font {
  text: string;
  /** Where its anchor is, half-way up a capital letter. */
  at: Spot;
  anchor?: 'middle' | 'end';
  /** In degrees, anticlockwise. */
  turn?: number;
}

/** The shapes of one line, bar or region. The page gives the group a `data-` attribute for each entry of `data`. */
interface ShapeGroup {
  data: Record<string, string | number>;
  shapes: Shape[];
}

export type Shape = PathShape | TextShape | ShapeGroup;

/** What a figure is laid out for. */
export interface Medium {
  width: number;
  /** The layout exceeds this only if its labels need more room. Without it, the layout chooses a height. */
  height?: number;
  /** Print may be in greyscale, so it also tells lanes apart by dashes, markers and hatching. */
  print?: boolean;
  textWidth: (text: string, font: Font) => number;
}

/** The values at one place in a figure, which the page shows under the pointer. */
export interface Reading {
  title: string;
  /** The part of the plot that the values belong to. */
  box: Box;
  rows: { label: string; text?: string; color?: Paint; spot?: Spot }[];
}

export interface Drawing {
  height: number;
  shapes: Shape[];
  /** The area that answers the pointer. */
  plot: Box;
  x: ScaleContinuousNumeric<number, number>;
  /** The place nearest to a spot in the plot: the index of a stop or of a bar, or a cell's column and row. */
  placeAt: (spot: Spot) => number[] | undefined;
  read: (place: number[]) => Reading | undefined;
}

export const flattened = (shapes: Shape[]): (PathShape | TextShape)[] =>
  shapes.flatMap((shape) => ('shapes' in shape ? flattened(shape.shapes) : shape));

export const rounded = (length: number): number => Math.round(100 * length) / 100;

export const through = (...spots: Spot[]): string =>
  spots.map(([x, y], i) => `${i === 0 ? 'M' : 'L'}${rounded(x)} ${rounded(y)}`).join('');

export const outline = ({ left, right, top, bottom }: Box): string =>
  `${through([left, top], [right, top], [right, bottom], [left, bottom])}Z`;

export const boxAround = ([x, y]: Spot, width: number, height: number): Box => ({
  left: x - width / 2,
  right: x + width / 2,
  top: y - height / 2,
  bottom: y + height / 2,
});
