// The charts of what Bench measures live: each stage's throughput, and the token pool as it drains and refills.
import type { Maker } from '../../../sim/auth/supply/machine.ts';
import { number } from '../../../sim/base/wording.ts';
import type { Paint, Series } from '../../../sim/charts/figure.ts';
import type { HaaStage } from '../../../sim/features/bench/haa/stages.ts';
import {
  crossover,
  LARGEST_BATCH,
  peak,
  publishedMarks,
} from '../../../sim/features/bench/haa/throughput.ts';
import { FACTORY_POOL } from '../../../sim/features/bench/haa/token-factory.ts';
import { HOST } from '../../platform/host.ts';
import type { Chart } from '../../ui/charts/ChartCard.tsx';
import { gpuName } from '../../ui/tokens/back-end.tsx';
import { HISTORY_S, type BenchState, type Sample } from './store.ts';

/** All of this is RA, so WebAssembly has RA's blue. The GPU's colour can be told from it with any colour vision. */
export const MAKER_COLORS: Record<Maker, Paint> = { wasm: '#0072b2', gpu: '#c98400' };

const WORDS: Record<HaaStage, { title: string; unit: string }> = {
  offline: { title: 'Offline', unit: 'tokens/s' },
  online: { title: 'Online signing', unit: 'signatures/s' },
  verify: { title: 'Verification', unit: 'signatures/s' },
};

export function throughputChart(stage: HaaStage, state: BenchState): Chart {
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
  const powers = [...marks, ...gpu, ...wasm].map(({ perS }) => Math.log10(perS));
  return {
    name: `throughput-${stage}`,
    sentence: peaks.join('') + caption.replace(/[^…]$/, '$&.'),
    figure: {
      type: 'lines',
      title,
      subtitle: `${unit}, measured`,
      captions: [caption],
      notes: [
        `The curves are measured in ${HOST.browser}, WebAssembly on one core and the GPU with its transfers.`,
        'The level lines are published in the HAA paper, for CUDA and large batches.',
      ],
      x: {
        title: 'Messages in a batch',
        scale: 'log',
        reach: [1, LARGEST_BATCH],
        limit: crossing && { label: 'crossover', value: crossing.batch },
      },
      y: {
        title: unit,
        unit: '',
        scale: 'log',
        reach: [10 ** Math.floor(Math.min(...powers)), 10 ** Math.ceil(Math.max(...powers) + 0.1)],
        limits: marks.map(({ name, perS }) => ({ label: `${name}, published`, value: perS })),
      },
      dots: true,
      series: curves.map((curve) => ({
        ...curve,
        points: curve.points.map(({ batch, perS }) => ({ x: batch, y: perS })),
      })),
      table: {
        columns: ['device', 'origin', 'batch', unit],
        rows: [
          ...curves.flatMap(({ label, points }) =>
            points.map(({ batch, perS }) => [label, 'measured', batch, perS]),
          ),
          ...marks.map(({ name, perS }) => [name, 'published', null, perS]),
        ],
      },
    },
  };
}

export function poolChart({ history, phase, factoryOn, adapter }: BenchState): Chart {
  const { capacity, lowWater } = FACTORY_POOL;
  /** The points of each step that `holds` of, where a step runs from one sample to the next. */
  function stepsWhere(holds: (sample: Sample, before: Sample) => boolean, level: (sample: Sample) => number) {
    const ends = history.map((sample, i) => holds(sample, history[i - 1] ?? sample));
    return history.map((sample, i) => ({
      x: sample.timeS,
      y: ends[i] || ends[i + 1] ? level(sample) : null,
    }));
  }
  const filledBy = (maker: Maker, label: string): Series => ({
    label,
    color: MAKER_COLORS[maker],
    filled: true,
    points: stepsWhere(
      (sample) => sample.maker === maker,
      ({ level }) => level,
    ),
  });
  const dry = stepsWhere(
    (sample, before) => sample.unsigned > before.unsigned,
    () => 0,
  );
  const endS = Math.max(HISTORY_S, history.at(-1)?.timeS ?? 0);
  return {
    name: 'pool',
    sentence: `The pool holds ${number(history.at(-1)?.level ?? 0)} of ${number(capacity)} tokens, and is refilled once it falls below ${number(lowWater)}.`,
    figure: {
      type: 'lines',
      title: 'Token pool',
      subtitle: 'tokens ready, measured live',
      captions: !factoryOn
        ? ['Stopped']
        : phase === 'measuring'
          ? ['Paused while the curves are measured']
          : [],
      notes: ['All figures are measured in this browser.'],
      x: { title: 'Time', unit: 's', scale: 'linear', reach: [endS - HISTORY_S, endS] },
      y: {
        title: 'Tokens ready',
        unit: '',
        scale: 'linear',
        reach: [0, capacity],
        limits: [{ label: 'low-water mark', value: lowWater }],
      },
      series: [
        filledBy('wasm', 'WebAssembly'),
        filledBy('gpu', gpuName(adapter)),
        { label: 'messages go unsigned', color: 'bad', points: dry },
      ],
      table: {
        columns: ['time s', 'tokens ready', 'signed', 'unsigned'],
        rows: history.map(({ timeS, level, signed, unsigned }) => [
          timeS,
          level,
          signed.gpu + signed.wasm,
          unsigned,
        ]),
      },
    },
  };
}
