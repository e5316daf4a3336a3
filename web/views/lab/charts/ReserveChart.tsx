import { scaleLinear } from 'd3-scale';
import { schemeById } from '../../../../sim/auth/registry.ts';
import type { ChartProps } from '../worlds/world-view.ts';
import { ChartCard } from '../../../ui/charts/ChartCard.tsx';
import { endSOf, Lines } from '../../../ui/charts/Lines.tsx';

const NOTHING = 'Nothing is precomputed.';

export function ReserveChart({ result, colors, player }: ChartProps) {
  const { lanes, scenario } = result;
  const lines = lanes.flatMap(({ label, scheme, series }, i) => {
    const points = series.flatMap(({ timeS, reserve }) =>
      reserve === null ? [] : { x: timeS, value: 100 * reserve },
    );
    if (points.length === 0) return [];
    const stock = schemeById(scheme).capabilities.reserve!;
    return { label, stock, color: colors[i]!, points: [{ x: 0, value: 100 }, ...points] };
  });
  const lowest = lines.map(
    ({ label, stock, points }) =>
      `${label} ${Math.round(Math.min(...points.map(({ value }) => value)))}% of its ${stock}`,
  );
  return (
    <ChartCard
      name="reserve"
      title="Precomputed reserve"
      subtitle="emptiest sender"
      sentence={lines.length > 0 ? `The least that a sender has left: ${lowest.join('; ')}.` : NOTHING}
      data={() => ({
        columns: ['scheme', 'time s', 'left %'],
        rows: lines.flatMap(({ label, points }) => points.map(({ x, value }) => [label, x, value])),
      })}
    >
      {(size) =>
        lines.length > 0 ? (
          <Lines
            {...size}
            lines={lines.map((line) =>
              size.width > 380 ? { ...line, label: `${line.label} ${line.stock}` } : line,
            )}
            end={endSOf(scenario)}
            unit="s"
            y={scaleLinear().domain([0, 100])}
            ticks={[0, 50, 100].map((value) => ({ value, label: `${value}%` }))}
            player={player}
          />
        ) : (
          <text x={size.width / 2} y={size.height / 2} textAnchor="middle">
            {NOTHING}
          </text>
        )
      }
    </ChartCard>
  );
}
