// Makes a figure's file in the page. This needs a font, so it is loaded only when a figure is saved.
import type { Figure } from '../../../sim/charts/figure.ts';
import { DOTS_PER_PIXEL, withResolution } from '../../../sim/charts/png.ts';
import { ARIMO, MARGIN, SHEET_WIDTH, sheetOf, type Sheet } from '../../../sim/charts/print.ts';
import { toSvg } from '../../../sim/charts/svg.ts';
import { BASELINE } from '../../../sim/charts/text.ts';

const arimo = new FontFace('Arimo', ARIMO.slice());

async function toPng({ height, shapes }: Sheet): Promise<Uint8Array> {
  document.fonts.add(await arimo.load());
  const dots = (pixels: number) => Math.round(pixels * DOTS_PER_PIXEL);
  const canvas = new OffscreenCanvas(dots(SHEET_WIDTH), dots(height));
  const context = canvas.getContext('2d')!;
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(DOTS_PER_PIXEL, DOTS_PER_PIXEL);
  context.translate(MARGIN, MARGIN);
  context.lineJoin = 'round';
  for (const shape of shapes) {
    context.save();
    if ('d' in shape) {
      const { d, fill, stroke, width = 1, dash = [], opacity = 1 } = shape;
      Object.assign(context, {
        fillStyle: fill,
        strokeStyle: stroke,
        lineWidth: width,
        globalAlpha: opacity,
      });
      context.setLineDash(dash);
      if (fill) context.fill(new Path2D(d));
      if (stroke) context.stroke(new Path2D(d));
    } else {
      const { text, at, size, color, anchor = 'start', turn = 0 } = shape;
      const textAlign = anchor === 'middle' ? 'center' : anchor;
      Object.assign(context, { fillStyle: color, font: `${size}px Arimo, sans-serif`, textAlign });
      context.translate(...at);
      context.rotate((-turn * Math.PI) / 180);
      context.fillText(text, 0, BASELINE * size);
    }
    context.restore();
  }
  return withResolution(new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer()));
}

export async function figureFile(figure: Figure, format: 'svg' | 'pdf' | 'png'): Promise<Blob> {
  const sheet = sheetOf(figure);
  if (format === 'svg') return new Blob([toSvg(sheet)], { type: 'image/svg+xml' });
  if (format === 'png') return new Blob([(await toPng(sheet)).slice()], { type: 'image/png' });
  const { toPdf } = await import('../../../sim/charts/pdf.ts');
  return new Blob([(await toPdf(sheet)).slice()], { type: 'application/pdf' });
}
