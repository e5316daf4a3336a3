import { range } from 'd3-array';
import { scaleBand, scaleLinear } from 'd3-scale';
import { ratio, sum } from '../../../../../sim/base/math.ts';
import { percent } from '../../../../../sim/base/wording.ts';
import { ChartCard } from '../../../../ui/charts/ChartCard.tsx';
import { eachLane } from '../../../../ui/charts/lanes.ts';
import type { ChartProps } from '../world-view.ts';

const MARGIN = { left: 42, top: 8, bottom: 34 };

export function RouteLengthChart({ result: { lanes }, colors }: ChartProps) {
  const lengths = range(Math.max(3, ...lanes.map(({ relays }) => relays.length)));
  const shares = lanes.map(({ relays }) =>
    lengths.map((length) => 100 * ratio(relays[length] ?? 0, sum(relays))),
  );
  return (
    <ChartCard
      name="routes"
      title="Route lengths"
      subtitle="share of delivered packets"
      sentence={`Packets that passed fewer than five relays: ${eachLane(lanes, ({ relays }) => percent(sum(relays.slice(0, 5)), sum(relays)))}.`}
      data={() => ({
        columns: ['scheme', 'relays', 'packets'],
        rows: lanes.flatMap(({ label, relays }) => relays.map((packets, length) => [label, length, packets])),
      })}
    >
      {({ width, height }) => {
        const bottom = height - MARGIN.bottom;
        const x = scaleBand(lengths, [MARGIN.left, width]).padding(0.2);
        const y = scaleLinear([0, Math.max(10, ...shares.flat())], [bottom, MARGIN.top]).nice(3);
        const barWidth = x.bandwidth() / lanes.length;
        const labelEvery = Math.ceil(18 / x.step());
        return (
          <>
            {y.ticks(3).map((tick) => (
              <g key={tick} transform={`translate(0,${y(tick)})`}>
                <line className="grid" x1={MARGIN.left} x2={width} />
                <text x={MARGIN.left - 6} dy="0.34em" textAnchor="end">
                  {tick}%
                </text>
              </g>
            ))}
            {lengths.map((length) => (
              <g key={length} transform={`translate(${x(length)!})`}>
                {shares.map((own, i) => (
                  <rect
                    key={i}
                    x={i * barWidth}
                    width={barWidth}
                    y={y(own[length]!)}
                    height={bottom - y(own[length]!)}
                    style={{ fill: colors[i] }}
                  />
                ))}
                <text x={x.bandwidth() / 2} y={bottom + 15} textAnchor="middle">
                  {length % labelEvery === 0 && length}
                </text>
              </g>
            ))}
            <text x={(MARGIN.left + width) / 2} y={height - 3} textAnchor="middle">
              relays passed
            </text>
          </>
        );
      }}
    </ChartCard>
  );
}
