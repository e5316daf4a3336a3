// How an AS is drawn. Each state has a shape of its own, since a scheme's colour may be close to the colour of harm.
import type { Pen, CanvasPoint } from '../pen.ts';
import type { Palette } from '../world-view.ts';

export type Standing = 'owner' | 'adversary' | 'verified' | 'unverified' | 'hijacked' | 'none';

function diamond({ context }: Pen, { x, y }: CanvasPoint, reach: number, color: string): void {
  context.beginPath();
  context.moveTo(x - reach, y);
  context.lineTo(x, y - reach);
  context.lineTo(x + reach, y);
  context.lineTo(x, y + reach);
  context.fillStyle = color;
  context.fill();
}

/** Returns the colour that can be read on it. */
export function drawSymbol(
  pen: Pen,
  standing: Standing,
  at: CanvasPoint,
  radius: number,
  palette: Palette,
): string {
  if (standing === 'owner' || standing === 'adversary') {
    const side = 2 * Math.max(4.5, radius);
    pen.box({ ...at, width: side, height: side }, side / 6, palette[standing === 'owner' ? 'ink' : 'bad']);
  } else if (standing === 'hijacked') diamond(pen, at, 1.3 * radius, palette.bad);
  else if (standing === 'verified') pen.disc(at, radius, palette.lane);
  else if (standing === 'none') pen.disc(at, radius, palette[radius > 4 ? 'line' : 'strong-line']);
  else {
    const width = Math.max(0.8, radius / 5);
    pen.disc(at, radius, palette.card);
    pen.ring(at, radius - width / 2, palette.lane, width);
  }
  return standing === 'none' || standing === 'unverified' ? palette.ink : palette.card;
}
