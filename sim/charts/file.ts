import type { Figure } from './figure.ts';

export const MEDIA_TYPES = { svg: 'image/svg+xml', pdf: 'application/pdf', png: 'image/png' } as const;
export type FigureFormat = keyof typeof MEDIA_TYPES;

/** Each format's library is fetched only when it is first asked for. */
export async function figureFile(figure: Figure, format: FigureFormat): Promise<Uint8Array> {
  const drawing = (await import('./draw.ts')).draw(figure);
  if (format === 'pdf') return (await import('./pdf.ts')).toPdf(drawing);
  if (format === 'png') return (await import('./png.ts')).toPng(drawing);
  return new TextEncoder().encode((await import('./svg.ts')).toSvg(drawing));
}
