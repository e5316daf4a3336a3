// One figure for each lane.
import { number } from '../../../../sim/base/wording.ts';
import { barRows, TIGHTEST_ROW } from '../../../ui/charts/bar-rows.ts';
import { ChartCard } from '../../../ui/charts/ChartCard.tsx';
import { shortened } from '../../../ui/charts/labels.ts';

export interface LaneBar {
  label: string;
  value: number | null;
  /** Drawn as a paler bar behind. */
  most?: number;
}

interface Props {
  name: string;
  title: string;
  subtitle: string;
  /** Of the values, in the table. */
  unit: string;
  format?: (value: number) => string;
  bars: LaneBar[];
  colors: string[];
}

export function LaneBars({
  unit,
  format = (value) => `${number(value)} ${unit}`,
  bars,
  colors,
  ...card
}: Props) {
  const hasMost = bars.some(({ most }) => most !== undefined);
  const texts = bars.map(({ value, most }) =>
    value === null
      ? 'none'
      : [value, most].flatMap((one) => (one === undefined ? [] : format(one))).join(' · '),
  );
  const longest = Math.max(...bars.map(({ value, most }) => most ?? value ?? 0)) || 1;
  return (
    <ChartCard
      {...card}
      sentence={`${card.title}, ${card.subtitle}: ${bars.map(({ label }, i) => `${label} ${texts[i]!}`).join('; ')}.`}
      minHeight={TIGHTEST_ROW * bars.length}
      data={() => ({
        columns: ['scheme', ...(hasMost ? [`mean ${unit}`, `most ${unit}`] : [unit])],
        rows: bars.map(({ label, value, most }) => [label, value, ...(hasMost ? [most ?? null] : [])]),
      })}
    >
      {(size) => {
        const { pitch, textY, nameRoom, span, bar } = barRows(
          bars.map(({ label }) => label),
          texts,
          size,
        );
        const length = (value: number) => ((span[1]! - span[0]!) * value) / longest;
        return bars.map(({ label, value, most }, i) => (
          <g key={i} transform={`translate(0,${i * pitch})`} data-bar={label}>
            <text y={textY} className="ink">
              {shortened(label, nameRoom)}
            </text>
            <text x={size.width} y={textY} textAnchor="end" className="strong">
              {texts[i]}
            </text>
            <rect
              {...bar}
              x={span[0]}
              className="band"
              width={length(most ?? 0)}
              style={{ fill: colors[i] }}
            />
            <rect {...bar} x={span[0]} width={Math.max(1, length(value ?? 0))} style={{ fill: colors[i] }} />
          </g>
        ));
      }}
    </ChartCard>
  );
}
