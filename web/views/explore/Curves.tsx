// Lines with their 95% intervals, or distributions of latency. A pinned run's lines are dashed, and a dot is
// hollow where its lane cannot win.
import { extent, leastIndex } from 'd3-array';
import { scaleLinear, scaleLog } from 'd3-scale';
import { area, line } from 'd3-shape';
import { number } from '../../../sim/base/wording.ts';
import type { LineFigure, Scale, Series } from '../../../sim/charts/figure.ts';
import { nearLimit } from '../../../sim/charts/layout.ts';
import { EndNames } from '../../ui/charts/EndNames.tsx';
import { textWidth } from '../../ui/charts/labels.ts';
import type { Size } from '../../ui/use-size.ts';
import type { Pointer } from './pointer.ts';
import { BOTTOM_MARGIN, Frame, leftMargin, Target, TICK_LINE } from './frame.tsx';
import type { Looks } from './picture.ts';

type Point = Series['points'][number];

/** Lines with more points than this get no dots. */
const MOST_DOTS = 40;
/** The plot keeps about this share of the width, between the ticks and the lines' names. */
const PLOT_SHARE = 0.45;
/** Any reason why a lane cannot win fits on two lines of this width. */
const REASON_WIDTH = 135;
const NAME_LINE = 14;

function scaleOf({ scale, names, reach = [] }: Scale, values: number[], count: number, nice: boolean) {
  if (names) {
    const along = scaleLinear().domain([-0.4, names.length - 0.6]);
    return { along, ticks: names.map((label, value) => ({ value, label })) };
  }
  const [least = 1, most = 1] = extent([...values, ...reach].filter((value) => scale !== 'log' || value > 0));
  const along = (scale === 'log' ? scaleLog() : scaleLinear()).domain([
    least,
    most > least ? most : 2 * least + 1,
  ]);
  if (nice && scale !== 'log') along.nice(count);
  const all = along.ticks(scale === 'log' ? 10 : count);
  const round = (digits: RegExp) => all.filter((tick) => digits.test(tick.toExponential()));
  const fewest = scale === 'log' ? [round(/^1e/), round(/^[125]e/)].find(({ length }) => length > 2) : all;
  return { along, ticks: (fewest ?? all).map((value) => ({ value, label: number(value, 4) })) };
}

interface Props extends Size {
  figure: LineFigure;
  looks: Looks;
  pointer?: Pointer;
}

export function Curves({ figure, looks, pointer, width, height }: Props) {
  const { type } = figure;
  const series = figure.series.filter(({ points }) => points.some(({ y }) => y !== null));
  const points = series.flatMap((one) => one.points);
  const latencies = points.flatMap(({ x, y }) => (type === 'cdf' ? x : (y ?? [])));
  const limit = nearLimit(figure, latencies, figure[type === 'cdf' ? 'x' : 'y'].scale === 'log');
  // A distribution's limit is named above the plot, clear of the curves.
  const top = type === 'cdf' && limit ? 18 : 10;
  const axis = pointer?.axes[0];
  const stops = axis?.values.map((value, at) => (axis.scale === 'category' ? at : Number(value))) ?? [];
  const limitOn = (which: typeof type) => (limit && type === which ? [limit.value] : []);
  const categories = figure.x.names ?? [];
  const staggered = categories.some((name) => (textWidth(name) + 8) * categories.length > PLOT_SHARE * width);
  const bottom = height - BOTTOM_MARGIN - (staggered ? TICK_LINE : 0);
  const heights = [...points.flatMap(({ y }) => y ?? []), ...limitOn('lines')];
  const tops = figure.y.reach?.length === 2 ? [] : points.flatMap(({ high }) => high ?? []);
  const up = scaleOf(figure.y, [...heights, ...tops], Math.max(2, bottom / 50), true);
  const y = up.along.range([bottom, top]).clamp(true);

  const named = type === 'lines' ? series : [];
  // If the reasons do not fit under the names, the notes below the chart still give them.
  const lineCount = named.length + 2 * named.filter(({ cannotWin }) => cannotWin).length;
  const reasonOf = ({ label, cannotWin }: Series) =>
    lineCount * NAME_LINE <= bottom - top && !looks.get(label)!.pinned ? cannotWin : undefined;
  const left = leftMargin(up.ticks.map(({ label }) => label));
  const room = Math.max(
    8,
    ...[...named, ...(limit && named.length > 0 ? [limit] : [])].map(({ label }) => textWidth(label)),
    named.some(reasonOf) ? REASON_WIDTH : 0,
  );
  const right = width - Math.min(0.34 * width, room + 10);
  const box = { left, right, top, bottom };
  const across = scaleOf(
    figure.x,
    [...points.map(({ x }) => x), ...stops, ...limitOn('cdf')],
    Math.max(4, (right - left) / 70),
    !axis,
  );
  const x = across.along.range([left, right]);

  const known = (point: Point) => point.y !== null;
  const path = line<Point>(
    (point) => x(point.x),
    (point) => y(point.y!),
  ).defined(known);
  const floor = y.domain()[0]!;
  const band = area<Point>(
    (point) => x(point.x),
    (point) => y(Math.max(floor, point.low!)),
    (point) => y(point.high!),
  ).defined(({ low }) => low !== undefined);
  const names = [
    ...named.flatMap((lane) => {
      const { color, pinned } = looks.get(lane.label)!;
      const name = { label: lane.label, color, faint: pinned, y: y(lane.points.findLast(known)!.y!) };
      const reason = reasonOf(lane);
      return reason ? [name, { ...name, label: reason, faint: true }] : name;
    }),
    ...limitOn('lines').map((value) => ({ label: limit!.label, y: y(value) })),
  ];
  const chosen = pointer && stops[pointer.at[0]!]!;

  return (
    <>
      <Frame
        grid
        staggered={staggered}
        box={box}
        x={{
          title: figure.x.title,
          ticks: across.ticks.map(({ value, label }) => ({ at: x(value), label })),
        }}
        y={{
          title: type === 'cdf' ? 'Verified (%)' : figure.y.title,
          ticks: up.ticks.map(({ value, label }) => ({ at: y(value), label })),
        }}
      />
      {limitOn('lines').map((value) => (
        <line key="limit" className="rule" x1={left} x2={right} y1={y(value)} y2={y(value)} />
      ))}
      {chosen !== undefined && (
        <line data-playhead className="playhead" x1={x(chosen)} x2={x(chosen)} y1={top} y2={bottom} />
      )}
      {series.map(({ label, points: own }) => {
        const { color, pinned } = looks.get(label)!;
        const dotted = type === 'lines' && !pinned;
        return (
          <g key={label} data-line={label}>
            {dotted && (
              <path
                className="band explore-band"
                d={band(own) ?? undefined}
                style={{ fill: color, stroke: color }}
              />
            )}
            <path
              className="series"
              d={path(own)!}
              style={{ stroke: color }}
              strokeDasharray={pinned ? '2 5' : undefined}
            />
            {own
              .filter((point) => dotted && known(point) && (own.length <= MOST_DOTS || point.x === chosen))
              .map((point) => (
                <circle
                  key={point.x}
                  cx={x(point.x)}
                  cy={y(point.y!)}
                  r={point.x === chosen ? 4.5 : 2.5}
                  style={{ fill: point.cannotWin ? 'var(--card)' : color, stroke: color }}
                  strokeWidth={1.5}
                />
              ))}
          </g>
        );
      })}
      <EndNames names={names} x={right + 7} room={width - right - 7} between={[top, bottom]} />
      {limitOn('cdf').map((value) => (
        <g key="limit" transform={`translate(${x(value)})`}>
          <line className="rule" y1={top} y2={bottom} />
          <text y={top - 6} textAnchor={x(value) > right - textWidth(limit!.label) / 2 ? 'end' : 'middle'}>
            {limit!.label}
          </text>
        </g>
      ))}
      {pointer && (
        <Target
          box={box}
          pointer={pointer}
          nearest={(at) => [leastIndex(stops, (stop) => Math.abs(x(stop) - at))!]}
        />
      )}
    </>
  );
}
