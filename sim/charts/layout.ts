// The one layout, which the page and the saved files share.
import { layOutBars } from './bars.ts';
import type { Drawing, Medium } from './drawing.ts';
import type { Figure } from './figure.ts';
import { layOutLines } from './lines.ts';
import { layOutMap } from './map.ts';
import { paragraph, PLAIN } from './text.ts';

function layOutPlot(figure: Figure, medium: Medium, top: number): Drawing {
  if (figure.type === 'map') return layOutMap(figure, medium, top);
  return figure.type === 'bars' ? layOutBars(figure, medium, top) : layOutLines(figure, medium, top);
}

/** Lays out the captions and the plot from `top` down. The title and the notes are left to the caller. */
export function layOut(figure: Figure, medium: Medium, top = 0): Drawing {
  const captions = (figure.captions ?? []).map((text) => {
    const { shapes, bottom } = paragraph(medium, text, PLAIN, top);
    top = bottom + 3;
    return { data: { caption: '' }, shapes };
  });
  const drawing = layOutPlot(figure, medium, top);
  return { ...drawing, shapes: [...captions, ...drawing.shapes] };
}
