// Places in a picture of a scene, in pixels.

export interface CanvasPoint {
  x: number;
  y: number;
}

/** A rectangle whose `x` and `y` are its centre. */
export interface CentredBox extends CanvasPoint {
  width: number;
  height: number;
}

export const between = (a: CanvasPoint, b: CanvasPoint, share: number): CanvasPoint => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});
