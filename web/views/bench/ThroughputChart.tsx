import { range } from 'd3-array';
import { scaleLog } from 'd3-scale';
import { line } from 'd3-shape';
import { number } from '../../../sim/base/wording.ts';
import type { HaaStage } from '../../../sim/features/bench/haa/stages.ts';
import {
  crossover,
  LARGEST_BATCH,
  peak,
  publishedMarks,
  type ThroughputPoint,
} from '../../../sim/features/bench/haa/throughput.ts';
import { ChartCard } from '../../ui/charts/ChartCard.tsx';
import { textWidth } from '../../ui/charts/labels.ts';
import { asText } from '../../ui/colors.ts';
import { gpuName } from '../../ui/tokens/wording.ts';
import type { Size } from '../../ui/use-size.ts';
import { MAKER_COLORS } from './colors.ts';
import { HOST } from '../../platform/host.ts';
import { placeLabels } from './place-labels.ts';
import type { BenchState } from './store.ts';
import { compact } from './ticks.ts';

const WORDS: Record<HaaStage, { title: string; unit: string }> = {
  offline: { title: 'Offline', unit: 'tokens/s' },
  online: { title: 'Online signing', unit: 'signatures/s' },
  verify: { title: 'Verification', unit: 'signatures/s' },
};
const TOP = 26;

interface Plot extends Size {
  curves: { label: string; color: string; points: ThroughputPoint[] }[];
  marks: { name: string; perS: number }[];
  crossing?: ThroughputPoint;
  caption: string;
}

function Curves({ curves, marks, crossing, caption, width, height }: Plot) {
  const rates = [...marks, ...curves.flatMap(({ points }) => points)].map(({ perS }) => Math.log10(perS));
  const decades = range(Math.floor(Math.min(...rates)), Math.ceil(Math.max(...rates) + 0.1) + 1);
  const ticks = decades.map((power) => 10 ** power);
  const [left, right, bottom] = [38, width - 12, height - 36];
  const x = scaleLog([1, LARGEST_BATCH], [left + 6, right]);
  const y = scaleLog([ticks[0]!, ticks.at(-1)!], [bottom, TOP]);
  const path = line<ThroughputPoint>(
    ({ batch }) => x(batch),
    ({ perS }) => y(perS),
  );
  const named = (text: string, points: ThroughputPoint[], color?: string) => ({
    text,
    color,
    width: textWidth(text, color ? 12 : 10),
    spots: points.map(({ batch, perS }): [number, number] => [x(batch), y(perS)]),
  });
  const names = [
    ...marks.map(({ name, perS }) =>
      named(
        `${name}, published`,
        [1, LARGEST_BATCH].map((batch) => ({ batch, perS })),
      ),
    ),
    ...curves.map(({ label, color, points }) => named(label, points, color)),
  ];
  const places = placeLabels(names, [left, right + 6]);
  const batches = range(0, Math.log2(LARGEST_BATCH) + 1, width > 330 ? 2 : 4).map((power) => 2 ** power);

  return (
    <>
      <text y={11} className="strong" data-crossover>
        {caption}
      </text>
      {ticks.map((tick) => (
        <g key={tick} transform={`translate(0,${y(tick)})`}>
          <line className="grid" x1={left} x2={right} />
          <text x={left - 6} dy="0.34em" textAnchor="end">
            {compact(tick)}
          </text>
        </g>
      ))}
      {batches.map((batch) => (
        <text key={batch} x={x(batch)} y={bottom + 16} textAnchor="middle">
          {batch < 1024 ? batch : `${batch / 1024}K`}
        </text>
      ))}
      <text x={(left + right) / 2} y={height - 3} textAnchor="middle">
        messages in a batch
      </text>
      {marks.map(({ name, perS }) => (
        <line key={name} className="rule" x1={left} x2={right} y1={y(perS)} y2={y(perS)} />
      ))}
      {crossing && (
        <line className="rule bold" x1={x(crossing.batch)} x2={x(crossing.batch)} y1={TOP - 8} y2={bottom} />
      )}
      {curves.map(({ label, color, points }) => (
        <g key={label} data-line={label}>
          <path className="series" d={path(points)!} style={{ stroke: color }} />
          {points.map(({ batch, perS }) => (
            <circle key={batch} cx={x(batch)} cy={y(perS)} r={2.75} style={{ fill: color }}>
              <title>{`${label}, batch of ${number(batch)}: ${number(perS)}/s`}</title>
            </circle>
          ))}
        </g>
      ))}
      {names.map(({ text, color }, i) => (
        <text
          key={text}
          x={places[i]!.right}
          y={places[i]!.y}
          dy="0.34em"
          textAnchor="end"
          className={color ? 'halo strong' : 'halo small'}
          style={color ? { fill: asText(color) } : {}}
        >
          {text}
        </text>
      ))}
    </>
  );
}

export function ThroughputChart({ stage, state }: { stage: HaaStage; state: BenchState }) {
  const { phase, adapter, notice } = state;
  const { title, unit } = WORDS[stage];
  const [gpu, wasm] = [state.curves.gpu[stage], state.curves.wasm[stage]];
  const curves = [
    { label: 'WebAssembly', color: MAKER_COLORS.wasm, points: wasm },
    { label: gpuName(adapter), color: MAKER_COLORS.gpu, points: gpu },
  ].filter(({ points }) => points.length > 0);
  const marks = publishedMarks(stage);
  const crossing = phase === 'measured' ? crossover(gpu, wasm) : undefined;
  const found = crossing
    ? `the GPU wins from ${number(crossing.batch)}`
    : notice
      ? 'no GPU to compare'
      : 'none';
  const caption = `Crossover: ${{ idle: 'not measured', opening: 'measuring…', measuring: 'measuring…', measured: found }[phase]}`;
  const peaks = curves.map(({ label, points }) => `${label} reaches ${number(peak(points).perS)} ${unit}. `);
  return (
    <ChartCard
      name={`throughput-${stage}`}
      title={title}
      subtitle={`${unit}, measured`}
      sentence={peaks.join('') + caption.replace(/[^…]$/, '$&.')}
      origin={`The curves are measured in ${HOST.browser}, WebAssembly on one core and the GPU with its transfers. The dashed marks are published in the HAA paper, for CUDA and large batches.`}
      data={() => ({
        columns: ['device', 'origin', 'batch', unit],
        rows: [
          ...curves.flatMap(({ label, points }) =>
            points.map(({ batch, perS }) => [label, 'measured', batch, perS]),
          ),
          ...marks.map(({ name, perS }) => [name, 'published', null, perS]),
        ],
      })}
    >
      {(size) => <Curves {...size} {...{ curves, marks, crossing, caption }} />}
    </ChartCard>
  );
}
