import type { Size } from '../use-size.ts';
import { textWidth } from './labels.ts';

export const TIGHTEST_ROW = 13;

/** Rows of a name, a figure and a bar. The bar goes below the two, or between them where rows are tight. */
export function barRows(names: string[], figures: string[], { width, height }: Size) {
  const pitch = Math.min(52, height / names.length);
  const figureRoom = Math.max(...figures.map((figure) => textWidth(figure))) + 4;
  if (pitch >= 27)
    return {
      pitch,
      textY: 12,
      nameRoom: width - figureRoom,
      span: [0, width],
      bar: { y: 17, height: Math.min(14, pitch - 20), rx: 2 },
    };
  const nameRoom = Math.min(0.4 * width, Math.max(...names.map((name) => textWidth(name))));
  return {
    pitch,
    textY: 10.5,
    nameRoom,
    span: [nameRoom + 2, width - figureRoom],
    bar: { y: 2, height: Math.min(11, pitch - 4), rx: 2 },
  };
}
