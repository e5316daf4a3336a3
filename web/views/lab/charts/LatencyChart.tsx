import { range } from 'd3-array';
import { scaleLog } from 'd3-scale';
import { duration } from '../../../../sim/base/wording.ts';
import type { ChartProps } from '../worlds/world-view.ts';
import { ChartCard } from '../../../ui/charts/ChartCard.tsx';
import { eachLane } from '../../../ui/charts/lanes.ts';
import { endSOf, Lines } from '../../../ui/charts/Lines.tsx';

/** A logarithmic axis has no zero. */
const FLOOR_US = 1;

export function LatencyChart({ result, colors, player, deadline }: ChartProps) {
  const { lanes, scenario } = result;
  const lines = lanes.map(({ label, series }, i) => ({
    label,
    color: colors[i]!,
    points: series.flatMap(({ timeS, p50Us, p99Us }) =>
      p50Us === null ? [] : { x: timeS, value: Math.max(FLOOR_US, p50Us), upper: Math.max(FLOOR_US, p99Us!) },
    ),
  }));
  const values = [
    deadline.us,
    ...lines.flatMap(({ points }) => points.flatMap(({ value, upper }) => [value, upper])),
  ];
  const lowest = Math.floor(Math.log10(Math.min(...values) / 1.1));
  const highest = Math.ceil(Math.log10(Math.max(...values) * 1.1));
  const time = (us: number | null) => (us === null ? 'none' : duration(us));
  return (
    <ChartCard
      name="latency"
      title="Latency"
      subtitle="median, and up to the 99th percentile"
      sentence={`Median and 99th percentile: ${eachLane(lanes, ({ latencyUs }) => `${time(latencyUs.p50)} and ${time(latencyUs.p99)}`)}.`}
      data={() => ({
        columns: ['scheme', 'time s', 'median µs', 'p99 µs'],
        rows: lanes.flatMap(({ label, series }) =>
          series.map(({ timeS, p50Us, p99Us }) => [label, timeS, p50Us, p99Us]),
        ),
      })}
    >
      {(size) => (
        <Lines
          {...size}
          lines={lines}
          end={endSOf(scenario)}
          unit="s"
          y={scaleLog().domain([10 ** lowest, 10 ** highest])}
          ticks={range(lowest, highest + 1, Math.ceil(((highest - lowest) * 20) / size.height)).map(
            (power) => ({ value: 10 ** power, label: duration(10 ** power) }),
          )}
          rule={{ value: deadline.us, label: deadline.name }}
          player={player}
        />
      )}
    </ChartCard>
  );
}
