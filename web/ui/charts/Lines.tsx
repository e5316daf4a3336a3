// Lines that are named at their ends. Over the run's time, the playhead runs across them.
import { scaleLinear, type ScaleContinuousNumeric } from 'd3-scale';
import { area, line } from 'd3-shape';
import { useEffect, useRef, type ReactNode } from 'react';
import { number } from '../../../sim/base/wording.ts';
import type { Scenario } from '../../../sim/run/setup.ts';
import type { Player } from '../../state/player.ts';
import type { Size } from '../use-size.ts';
import { EndNames } from './EndNames.tsx';
import { textWidth } from './labels.ts';

export interface ChartLine {
  label: string;
  color: string;
  /** `upper`, if there is one, is the top of a band above the line. */
  points: { x: number; value: number; upper?: number }[];
}

/** Where the lines are drawn, in pixels. */
export interface PlotArea {
  x: ScaleContinuousNumeric<number, number>;
  top: number;
  bottom: number;
}

interface Props extends Size {
  lines: ChartLine[];
  /** The x axis runs from zero to here. */
  end: number;
  unit: string;
  /** Its range is set here. */
  y: ScaleContinuousNumeric<number, number>;
  ticks: { value: number; label: string }[];
  rule?: { value: number; label: string };
  player?: Player;
  /** Drawn over the lines. */
  overlay?: (area: PlotArea) => ReactNode;
}

const TOP = 8;

export const endSOf = ({ warmupS, durationS, drainS }: Scenario): number => warmupS + durationS + drainS;

function Playhead({
  player,
  left,
  right,
  bottom,
}: {
  player: Player;
  left: number;
  right: number;
  bottom: number;
}) {
  const mark = useRef<SVGLineElement>(null);
  useEffect(
    () =>
      player.subscribe(() => {
        const x = left + ((right - left) * player.time) / Math.max(1, player.endNs);
        mark.current?.setAttribute('transform', `translate(${x.toFixed(1)})`);
      }),
    [player, left, right],
  );
  return (
    <g data-playhead>
      <line ref={mark} className="playhead" y1={TOP} y2={bottom} transform={`translate(${left})`} />
      <rect
        className="seek"
        x={left}
        y={TOP}
        width={right - left}
        height={bottom - TOP}
        onClick={({ clientX, currentTarget }) =>
          player.seek(
            (player.endNs * (clientX - currentTarget.getBoundingClientRect().left)) / (right - left),
          )
        }
      />
    </g>
  );
}

export function Lines({ lines, end, unit, y: unranged, ticks, rule, player, overlay, width, height }: Props) {
  const drawn = lines.filter(({ points }) => points.length > 0);
  const names = [
    ...drawn.map(({ label, color, points }) => ({ label, color, value: points.at(-1)!.value })),
    ...(rule ? [{ ...rule, color: undefined }] : []),
  ];
  const left = Math.max(...ticks.map(({ label }) => textWidth(label))) + 6;
  const right =
    width - Math.min(0.36 * width, Math.max(0, ...names.map(({ label }) => textWidth(label))) + 10);
  const bottom = height - 22;
  const x = scaleLinear([0, end], [left, right]);
  const y = unranged.copy().range([bottom, TOP]);
  const xTicks = x.ticks(Math.max(2, (right - left) / 60));
  type Point = ChartLine['points'][number];
  const path = line<Point>(
    (point) => x(point.x),
    (point) => y(point.value),
  );
  const band = area<Point>(
    (point) => x(point.x),
    (point) => y(point.value),
    (point) => y(point.upper ?? point.value),
  );

  return (
    <>
      {ticks.map(({ value, label }) => (
        <g key={value} transform={`translate(0,${y(value)})`}>
          <line className="grid" x1={left} x2={right} />
          <text x={left - 6} dy="0.34em" textAnchor="end">
            {label}
          </text>
        </g>
      ))}
      {xTicks.map((tick, i) => (
        <text key={tick} x={x(tick)} y={height - 4} textAnchor="middle">
          {number(tick)}
          {i === xTicks.length - 1 && ` ${unit}`}
        </text>
      ))}
      {drawn.map(({ color, points }, i) => (
        <path key={i} className="band" d={band(points)!} style={{ fill: color }} />
      ))}
      {rule && <line className="rule" x1={left} x2={right} y1={y(rule.value)} y2={y(rule.value)} />}
      {drawn.map(({ label, color, points }, i) => (
        <path key={i} className="series" d={path(points)!} style={{ stroke: color }} data-line={label} />
      ))}
      <EndNames
        names={names.map((name) => ({ ...name, y: y(name.value) }))}
        x={right + 7}
        room={width - right - 7}
        between={[TOP, bottom]}
      />
      {overlay?.({ x, top: TOP, bottom })}
      {player && <Playhead {...{ player, left, right, bottom }} />}
    </>
  );
}
