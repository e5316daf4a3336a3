// A figure as it is saved: one column of a paper wide, on white, with a margin, its title and its notes.
// This loads a font, so the page imports it only when a figure is saved.
import { create } from '@cantoo/fontkit';
import fontUrl from '@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf?url&inline';
import { sum } from 'd3-array';
import { decodeDataUrl } from '../../wasm/index.ts';
import { plainText } from '../base/plain-text.ts';
import { flattened, type Medium, type PathShape, type TextShape } from './drawing.ts';
import type { Figure, Paint } from './figure.ts';
import { layOut } from './layout.ts';
import { paragraph, PLAIN, SMALL } from './text.ts';

/** At this scale a sheet is 3.5 inches wide, and its labels are 7 points high. */
export const POINTS_PER_PIXEL = 7 / 12;
export const SHEET_WIDTH = 432;
export const MARGIN = 8;

/** The font is inlined, so that the page and Node load it the same way. Arial and Helvetica have its widths. */
export const ARIMO = decodeDataUrl(fontUrl);
const font = create(ARIMO) as Extract<ReturnType<typeof create>, { unitsPerEm: number }>;

export const PRINT: Medium = {
  width: SHEET_WIDTH - 2 * MARGIN,
  print: true,
  // A letter that the font lacks is taken to be a wide one.
  textWidth: (text, { size }) =>
    size *
    sum(font.glyphsForString(text), ({ id, advanceWidth }) =>
      id === 0 ? 1 : advanceWidth / font.unitsPerEm,
    ),
};

const PALETTE: Partial<Record<Paint, Paint>> = {
  ink: '#111111',
  muted: '#333333',
  line: '#dddddd',
  card: '#ffffff',
  inset: '#f2f2f2',
  network: '#c9ced6',
  bad: '#c4202f',
};

/** All of its colours are `#rrggbb`, and its coordinates start inside the margin. */
export interface Sheet {
  title: string;
  /** Both include the margins. */
  width: number;
  height: number;
  shapes: (PathShape | TextShape)[];
}

export function inPrint(shape: PathShape | TextShape): PathShape | TextShape {
  const resolved = (paint?: Paint) => paint && (PALETTE[paint] ?? paint);
  if ('d' in shape) return { ...shape, fill: resolved(shape.fill), stroke: resolved(shape.stroke) };
  // Names from files may hold any character, and the font has no tick or cross.
  const text = plainText(shape.text).replace('✓ ', '').replace('✕', '×');
  // A lane's name is black, since its own colour may be faint in greyscale.
  return { ...shape, color: PALETTE[shape.color] ?? PALETTE.ink!, text };
}

/** A bare sheet has neither title nor notes, for an author who writes the caption. */
export function sheetOf(figure: Figure, { bare = false } = {}): Sheet {
  const title = paragraph(PRINT, bare ? '' : figure.title, { ...PLAIN, size: 15 }, 0);
  const subtitle = paragraph(PRINT, bare ? '' : (figure.subtitle ?? ''), SMALL, title.bottom);
  const drawing = layOut(figure, PRINT, bare ? 0 : subtitle.bottom + 6);
  const notes = paragraph(PRINT, bare ? '' : figure.notes.join(' '), SMALL, drawing.height + 4);
  const shapes = flattened([title, subtitle, drawing, notes].flatMap((part) => part.shapes));
  return {
    title: plainText(figure.title),
    width: SHEET_WIDTH,
    height: Math.ceil(notes.bottom + 2 * MARGIN),
    shapes: shapes.filter((shape) => ('d' in shape ? shape.d : shape.text) !== '').map(inPrint),
  };
}
