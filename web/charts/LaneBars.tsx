// One figure for each lane.
import { number } from '../../sim/scenarios/wording.ts';
import { ChartCard } from './ChartCard.tsx';
import { shortened, textWidth } from './labels.ts';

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
      minHeight={27 * bars.length}
      data={() => ({
        columns: ['scheme', ...(hasMost ? [`mean ${unit}`, `most ${unit}`] : [unit])],
        rows: bars.map(({ label, value, most }) => [label, value, ...(hasMost ? [most ?? null] : [])]),
      })}
    >
      {({ width, height }) => {
        const pitch = Math.min(52, height / bars.length);
        const bar = { y: 17, height: Math.min(14, pitch - 20), rx: 2 };
        return bars.map(({ label, value, most }, i) => (
          <g key={i} transform={`translate(0,${i * pitch})`} data-bar={label}>
            <text y={12} className="ink">
              {shortened(label, width - textWidth(texts[i]!) - 4)}
            </text>
            <text x={width} y={12} textAnchor="end" className="strong">
              {texts[i]}
            </text>
            <rect
              {...bar}
              className="band"
              width={(width * (most ?? 0)) / longest}
              style={{ fill: colors[i] }}
            />
            <rect
              {...bar}
              width={Math.max(1, (width * (value ?? 0)) / longest)}
              style={{ fill: colors[i] }}
            />
          </g>
        ));
      }}
    </ChartCard>
  );
}
