// Shapes and text on a canvas.

import { between, type CanvasPoint, type CentredBox } from '../../../../sim/features/lab/geometry.ts';

export { between, type CanvasPoint };

interface TextStyle {
  color: string;
  size?: number;
  weight?: number;
  align?: CanvasTextAlign;
  /** The width available. Text shrinks a little to fit it, and is left out if that is not enough. */
  room?: number;
  /** The colour of an outline that keeps the text readable over lines. */
  halo?: string;
}

function circle({ x, y }: CanvasPoint, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, Math.max(0, radius), 0, 2 * Math.PI);
  return path;
}

export class Pen {
  constructor(
    readonly context: CanvasRenderingContext2D,
    private readonly smallestText: number,
  ) {}

  fill(path: Path2D, color: string): void {
    this.context.fillStyle = color;
    this.context.fill(path);
  }

  stroke(path: Path2D, color: string, width: number, dash: number[] = []): void {
    const { context } = this;
    context.setLineDash(dash);
    context.strokeStyle = color;
    context.lineWidth = width;
    context.stroke(path);
    context.setLineDash([]);
  }

  line(a: CanvasPoint, b: CanvasPoint, color: string, width = 1.5, dash?: number[]): void {
    const path = new Path2D();
    path.moveTo(a.x, a.y);
    path.lineTo(b.x, b.y);
    this.stroke(path, color, width, dash);
  }

  box(
    { x, y, width, height }: CentredBox,
    radius: number,
    fill: string,
    stroke?: string,
    lineWidth = 1,
  ): void {
    const path = new Path2D();
    // A scene with no room, as while the window is resized, may ask for a negative radius, which would throw.
    path.roundRect(x - width / 2, y - height / 2, width, height, Math.max(0, radius));
    this.fill(path, fill);
    if (stroke !== undefined) this.stroke(path, stroke, lineWidth);
  }

  /** A box with square corners. It needs no path, so hundreds of them are quick to draw. */
  rectangle({ x, y, width, height }: CentredBox, color: string): void {
    this.context.fillStyle = color;
    this.context.fillRect(x - width / 2, y - height / 2, width, height);
  }

  disc(at: CanvasPoint, radius: number, color: string): void {
    this.fill(circle(at, radius), color);
  }

  ring(at: CanvasPoint, radius: number, color: string, width: number): void {
    this.stroke(circle(at, radius), color, width);
  }

  /** Writes the first of the wordings that fits. */
  text(wordings: string | string[], { x, y }: CanvasPoint, style: TextStyle): void {
    const { context } = this;
    const size = Math.max(this.smallestText, style.size ?? 12);
    const { color, weight = 400, align = 'center', room = Infinity, halo } = style;
    for (const text of [wordings].flat()) {
      context.font = `${weight} ${size}px "Inter Variable", sans-serif`;
      const fitted = Math.min(size, (size * room) / context.measureText(text).width);
      if (fitted < this.smallestText) continue;
      context.font = `${weight} ${fitted}px "Inter Variable", sans-serif`;
      context.textAlign = align;
      context.textBaseline = 'middle';
      if (halo !== undefined) {
        context.strokeStyle = halo;
        context.lineWidth = 4;
        context.lineJoin = 'round';
        context.strokeText(text, x, y);
      }
      context.fillStyle = color;
      context.fillText(text, x, y);
      return;
    }
  }

  faded(opacity: number, draw: () => void): void {
    this.context.globalAlpha = opacity;
    draw();
    this.context.globalAlpha = 1;
  }
}
