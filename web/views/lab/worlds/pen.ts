// Shapes and text on a canvas.

export interface CanvasPoint {
  x: number;
  y: number;
}

/** By its centre. */
export interface CentredBox extends CanvasPoint {
  width: number;
  height: number;
}

export const between = (a: CanvasPoint, b: CanvasPoint, share: number): CanvasPoint => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

interface TextStyle {
  color: string;
  size?: number;
  weight?: number;
  align?: CanvasTextAlign;
  /** Text shrinks a little to fit this, and is left out if that is not enough. */
  room?: number;
  /** A border that keeps it readable over lines. */
  halo?: string;
}

const SMALLEST_TEXT = 9;

export class Pen {
  constructor(readonly context: CanvasRenderingContext2D) {}

  line(a: CanvasPoint, b: CanvasPoint, color: string, width = 1.5, dash: number[] = []): void {
    const { context } = this;
    context.beginPath();
    context.moveTo(a.x, a.y);
    context.lineTo(b.x, b.y);
    context.setLineDash(dash);
    context.strokeStyle = color;
    context.lineWidth = width;
    context.stroke();
    context.setLineDash([]);
  }

  box(
    { x, y, width, height }: CentredBox,
    radius: number,
    fill: string,
    stroke?: string,
    strokeWidth = 1,
  ): void {
    const { context } = this;
    context.beginPath();
    context.roundRect(x - width / 2, y - height / 2, width, height, radius);
    context.fillStyle = fill;
    context.fill();
    if (stroke === undefined) return;
    context.strokeStyle = stroke;
    context.lineWidth = strokeWidth;
    context.stroke();
  }

  disc({ x, y }: CanvasPoint, radius: number, color: string): void {
    const { context } = this;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fillStyle = color;
    context.fill();
  }

  ring({ x, y }: CanvasPoint, radius: number, color: string, width: number): void {
    const { context } = this;
    context.beginPath();
    context.arc(x, y, Math.max(0, radius), 0, 2 * Math.PI);
    context.strokeStyle = color;
    context.lineWidth = width;
    context.stroke();
  }

  /** Writes the first of the wordings that fits. */
  text(wordings: string | string[], { x, y }: CanvasPoint, style: TextStyle): void {
    const { context } = this;
    const { color, size = 12, weight = 400, align = 'center', room = Infinity, halo } = style;
    for (const text of [wordings].flat()) {
      context.font = `${weight} ${size}px "Inter Variable", sans-serif`;
      const fitted = Math.min(size, (size * room) / context.measureText(text).width);
      if (fitted < Math.min(size, SMALLEST_TEXT)) continue;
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
