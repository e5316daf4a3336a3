import { plainText } from '../base/plain-text.ts';
import { drawCdf } from './draw-cdf.ts';
import { drawLines } from './draw-lines.ts';
import { drawMap } from './draw-map.ts';
import { SIZE, WIDTH, wrapped, type Drawing, type Shape } from './drawing.ts';
import type { Figure } from './figure.ts';

const NOTE_LINE = 8;

export function draw(figure: Figure): Drawing {
  const { shapes, end } =
    figure.type === 'map' ? drawMap(figure) : figure.type === 'cdf' ? drawCdf(figure) : drawLines(figure);
  const lines = wrapped(figure.notes.join(' '), WIDTH - 3, SIZE.note).filter(Boolean);
  const notes = lines.map((text, i): Shape => ({
    text,
    at: [1, end + 6 + i * NOTE_LINE],
    size: SIZE.note,
  }));
  // An axis's values may be the names of files, which are kept as given until they are written out.
  return {
    title: plainText(figure.title),
    height: Math.ceil(end + 4 + notes.length * NOTE_LINE),
    shapes: [...shapes, ...notes].map((shape) =>
      'text' in shape ? { ...shape, text: plainText(shape.text) } : shape,
    ),
  };
}
