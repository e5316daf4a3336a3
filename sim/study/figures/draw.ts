import { drawCdf } from './draw-cdf.ts';
import { drawLines } from './draw-lines.ts';
import { drawMap } from './draw-map.ts';
import { SIZE, WIDTH, wrapped, type Drawing, type Shape } from './drawing.ts';
import type { Figure } from './figure.ts';

const NOTE_LINE = 8;

/** XML cannot hold control characters or halves of a pair. */
const legible = (text: string) => text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ');

export function draw(figure: Figure): Drawing {
  const { shapes, end } =
    figure.type === 'map' ? drawMap(figure) : figure.type === 'cdf' ? drawCdf(figure) : drawLines(figure);
  const lines = wrapped(figure.notes.join(' '), WIDTH - 3, SIZE.note).filter(Boolean);
  const notes = lines.map((text, i): Shape => ({
    text,
    at: [1, end + 6 + i * NOTE_LINE],
    size: SIZE.note,
  }));
  return {
    title: legible(figure.title),
    height: Math.ceil(end + 4 + notes.length * NOTE_LINE),
    shapes: [...shapes, ...notes].map((shape) =>
      'text' in shape ? { ...shape, text: legible(shape.text) } : shape,
    ),
  };
}
