// Converts between map positions in metres and canvas positions in pixels.
import { tickStep } from 'd3-array';
import type { MapScene } from '../../../../../sim/kinds/wireless/channel-monitor.ts';
import type { CanvasPoint } from '../pen.ts';

const MARGIN = { side: 14, top: 10, bottom: 28 };
/** A map this much wider than it is tall is a road, and is folded into rows like a line of text. */
const LONG = 8;
const ROWS = 3;
/** The space between rows, which holds their labels. */
const ROW_GAP = 20;
const FEW_MARGIN = 44;

export interface Projection {
  /** The scale along the x axis. */
  pixelsPerM: number;
  /** The scale across a folded road, whose lanes are drawn wider than they are. */
  pixelsPerMAcross: number;
  /** The span of x, in metres, that each row shows. */
  rows: [number, number][];
  toCanvas(position: CanvasPoint, row?: number): CanvasPoint;
  /** This works only for a map of one row. */
  toMap(canvas: CanvasPoint): CanvasPoint;
  /** A round length for a scale bar. */
  scaleM: number;
}

export function project({ bounds, crowded, kind }: MapScene, width: number, height: number): Projection {
  const side = crowded ? MARGIN.side : FEW_MARGIN;
  const [roomX, roomY] = [
    width - 2 * side,
    height - MARGIN.top - MARGIN.bottom - (crowded ? 0 : 2 * FEW_MARGIN),
  ];
  const [spanX, spanY] = [Math.max(1, bounds.right - bounds.left), Math.max(1, bounds.top - bounds.bottom)];
  const folded = kind === 'vehicular' && crowded && spanX > LONG * spanY;
  const rowCount = folded ? ROWS : 1;
  const rowM = spanX / rowCount;
  const rowHeight = (height - MARGIN.top - MARGIN.bottom) / rowCount;
  const pixelsPerM = folded ? roomX / rowM : Math.min(roomX / spanX, roomY / spanY);
  const pixelsPerMAcross = folded ? Math.min(4, Math.max(1, rowHeight - ROW_GAP) / spanY) : pixelsPerM;
  const middle = { x: (bounds.left + bounds.right) / 2, y: (bounds.bottom + bounds.top) / 2 };
  const rowOf = (x: number) => Math.max(0, Math.min(rowCount - 1, Math.floor((x - bounds.left) / rowM)));
  const rowMiddle = (row: number) => middle.x + (row - (rowCount - 1) / 2) * rowM;
  return {
    pixelsPerM,
    pixelsPerMAcross,
    rows: Array.from({ length: rowCount }, (_, row) => [
      rowMiddle(row) - rowM / 2,
      rowMiddle(row) + rowM / 2,
    ]),
    toCanvas: ({ x, y }, row = rowOf(x)) => ({
      x: width / 2 + (x - rowMiddle(row)) * pixelsPerM,
      y: MARGIN.top + (row + 0.5) * rowHeight - (y - middle.y) * pixelsPerMAcross,
    }),
    toMap: ({ x, y }) => ({
      x: middle.x + (x - width / 2) / pixelsPerM,
      y: middle.y - (y - MARGIN.top - rowHeight / 2) / pixelsPerM,
    }),
    scaleM: tickStep(0, 70 / pixelsPerM, 1),
  };
}
