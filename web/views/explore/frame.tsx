// What the line charts and the map share: their axes' labels, and the area that follows the pointer.
import type { MouseEvent } from 'react';
import { shortened, textWidth } from '../../ui/charts/labels.ts';
import type { Pointer } from './pointer.ts';

export interface PlotArea {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface Tick {
  at: number;
  label: string;
}

export const BOTTOM_MARGIN = 38;
export const TICK_LINE = 14;

export const leftMargin = (labels: string[]): number =>
  Math.max(0, ...labels.map((label) => textWidth(label))) + 26;

/** Every nth, with n as small as keeps them apart. */
function thinned(ticks: Tick[], room: (tick: Tick) => number): Tick[] {
  for (let every = 1; ; every++) {
    const kept = ticks.filter((_, i) => i % every === 0);
    const apart = (tick: Tick, i: number) =>
      i === 0 || Math.abs(tick.at - kept[i - 1]!.at) >= (room(tick) + room(kept[i - 1]!)) / 2;
    if (kept.every(apart)) return kept;
  }
}

interface Props {
  box: PlotArea;
  x: { title: string; ticks: Tick[] };
  y: { title: string; ticks: Tick[] };
  grid?: boolean;
  /** Whether the labels across take turns on two lines, which needs `TICK_LINE` more room below. */
  staggered?: boolean;
}

export function Frame({ box: { left, right, top, bottom }, x, y, grid, staggered }: Props) {
  const lines = staggered ? 2 : 1;
  return (
    <>
      {thinned(y.ticks, () => 18).map(({ at, label }) => (
        <g key={at} transform={`translate(0,${at})`}>
          {grid && <line className="grid" x1={left} x2={right} />}
          <text x={left - 6} dy="0.34em" textAnchor="end">
            {label}
          </text>
        </g>
      ))}
      {thinned(x.ticks, ({ label }) => (textWidth(label) + 8) / lines).map(({ at, label }, i) => (
        <text key={at} x={at} y={bottom + 16 + (i % lines) * TICK_LINE} textAnchor="middle">
          {label}
        </text>
      ))}
      <text className="ink" x={(left + right) / 2} y={bottom + 20 + lines * TICK_LINE} textAnchor="middle">
        {shortened(x.title, right + left - 4)}
      </text>
      <text className="ink" transform={`translate(11,${(top + bottom) / 2}) rotate(-90)`} textAnchor="middle">
        {shortened(y.title, 1.1 * (bottom + top))}
      </text>
    </>
  );
}

interface TargetProps {
  box: PlotArea;
  pointer: Pointer;
  /** From a place in the chart's own units. */
  nearest: (x: number, y: number) => number[];
}

export function Target({ box: { left, right, top, bottom }, pointer, nearest }: TargetProps) {
  function under({ clientX, clientY, currentTarget }: MouseEvent<SVGRectElement>): number[] {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()!.inverse());
    return nearest(x, y);
  }
  return (
    <rect
      data-playhead
      className="explore-target"
      x={left}
      y={top}
      width={Math.max(0, right - left)}
      height={Math.max(0, bottom - top)}
      onMouseMove={(event) => under(event).join() !== pointer.at.join() && pointer.onHover(under(event))}
      onMouseLeave={() => pointer.onHover(undefined)}
      onClick={(event) => pointer.onPick(under(event))}
    />
  );
}
