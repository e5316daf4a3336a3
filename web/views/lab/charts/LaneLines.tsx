// One line for each lane, on a linear axis from zero.
import { scaleLinear } from 'd3-scale';
import { number } from '../../../../sim/base/wording.ts';
import type { Player } from '../../../state/player.ts';
import { ChartCard } from '../../../ui/charts/ChartCard.tsx';
import { Lines, type ChartLine } from '../../../ui/charts/Lines.tsx';

interface Props {
  name: string;
  title: string;
  subtitle: string;
  sentence: string;
  lines: ChartLine[];
  x: { name: string; unit: string; end: number };
  /** The axis reaches at least `atLeast`. */
  y: { name: string; suffix: string; atLeast: number };
  player?: Player;
}

export function LaneLines({ lines, x, y, player, ...card }: Props) {
  const highest = Math.max(
    y.atLeast,
    ...lines.flatMap(({ points }) => points.map(({ value, upper }) => upper ?? value)),
  );
  const scale = scaleLinear().domain([0, highest]).nice(3);
  const hasUpper = lines.some(({ points }) => points[0]?.upper !== undefined);
  return (
    <ChartCard
      {...card}
      data={() => ({
        columns: ['scheme', x.name, y.name, ...(hasUpper ? ['most'] : [])],
        rows: lines.flatMap(({ label, points }) =>
          points.map((point) => [label, point.x, point.value, ...(hasUpper ? [point.upper!] : [])]),
        ),
      })}
    >
      {(size) => (
        <Lines
          {...size}
          {...{ lines, player }}
          end={x.end}
          unit={x.unit}
          y={scale}
          ticks={scale.ticks(3).map((value) => ({ value, label: `${number(value)}${y.suffix}` }))}
        />
      )}
    </ChartCard>
  );
}
