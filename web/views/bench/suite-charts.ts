// Timings as the rows of a chart.
import { SCHEMES } from '../../../sim/auth/registry.ts';
import { duration, number } from '../../../sim/base/wording.ts';
import { caseName, settingsText, type Timing } from '../../../sim/features/bench/result.ts';
import {
  errorOf,
  isClose,
  meets,
  signedPercent,
  speedText,
  type Ratio,
} from '../../../sim/features/bench/targets.ts';
import type { ChartData } from '../../ui/charts/ChartCard.tsx';
import { laneColors } from '../../ui/colors.ts';
import { plainName } from './case-names.ts';
import { MAKER_COLORS } from './colors.ts';
import { compact } from './ticks.ts';

export interface SuiteRow {
  label: string;
  value: number;
  /** A line runs from the dot to here. */
  reach?: number;
  /** A tick stands here. */
  mark?: number;
  text: string;
  color: string;
  bad?: boolean;
}

export interface SuiteChart {
  title: string;
  subtitle: string;
  /** What the dot, the line and the tick are. */
  key: string;
  rows: SuiteRow[];
  tick: (value: number) => string;
  data: ChartData;
}

function labelOf(one: Timing): string {
  const { scheme, label, params, per, impl } = one;
  const by = impl === 'sigscope' ? '' : `· ${impl}`;
  if (scheme === undefined) return `${plainName(caseName(one))} ${by}`.trim();
  const name = label ?? SCHEMES.find(({ id }) => id === scheme)?.name ?? scheme;
  const { coverage, ...others } = params ?? {};
  return [name, per, coverage && `(${String(coverage)})`, settingsText(others), by].filter(Boolean).join(' ');
}

/** A saved result may name a plug-in, which this page does not have. */
function colorOf({ scheme, impl }: Timing): string {
  if (scheme !== undefined && SCHEMES.some(({ id }) => id === scheme)) return laneColors([{ scheme }])[0]!;
  if (impl === 'webgpu') return MAKER_COLORS.gpu;
  return ['sigscope', 'wasm'].includes(impl) ? MAKER_COLORS.wasm : 'var(--muted)';
}

function tableOf(cases: Timing[]): ChartData {
  const all: Record<string, (one: Timing) => string | number | undefined> = {
    case: caseName,
    impl: ({ impl }) => impl,
    per: ({ per }) => per,
    'best µs': ({ bestUs }) => bestUs,
    'median µs': ({ medianUs }) => medianUs,
    'spread µs': ({ spreadUs }) => spreadUs,
    '95th percentile µs': ({ p95Us }) => p95Us,
    'predicted µs': ({ predictedUs }) => predictedUs,
    'error %': (one) => one.predictedUs && 100 * errorOf(one)!,
  };
  const columns = Object.entries(all).filter(([, cell]) => cases.some((one) => cell(one) !== undefined));
  return {
    columns: columns.map(([name]) => name),
    rows: cases.map((one) => columns.map(([, cell]) => cell(one) ?? null)),
  };
}

const shortTime = (us: number) => (us < 0.9995 ? `${number(1000 * us)} ns` : duration(us));

function timeText(one: Timing): string {
  const { bestUs, medianUs, p95Us } = one;
  const error = errorOf(one);
  if (p95Us !== undefined) return `${duration(medianUs)} · p95 ${duration(p95Us)}`;
  return error === undefined ? shortTime(bestUs) : `${shortTime(bestUs)} · ${signedPercent(error)}`;
}

/** A frame's best time says only when the browser caught up, so frames show their median and 95th percentile. */
export const timeChart = (title: string, subtitle: string, cases: Timing[]): SuiteChart => ({
  title,
  subtitle,
  key: [
    'dot: best, line: to the median',
    cases.some(({ predictedUs }) => predictedUs !== undefined) && 'tick and %: predicted',
    cases.some(({ p95Us }) => p95Us !== undefined) && 'frames: median to p95',
  ]
    .filter(Boolean)
    .join(', '),
  rows: cases.map((one) => ({
    label: labelOf(one),
    value: one.p95Us === undefined ? one.bestUs : one.medianUs,
    reach: one.p95Us ?? one.medianUs,
    mark: one.predictedUs,
    text: timeText(one),
    color: colorOf(one),
    bad: !isClose(one),
  })),
  tick: shortTime,
  data: tableOf(cases),
});

export const rateChart = (title: string, unit: string, cases: Timing[]): SuiteChart => ({
  title,
  subtitle: 'all of a preset’s lanes',
  key: `${unit}; dot: best, line: to the median`,
  rows: cases.map((one) => ({
    label: one.id.slice(0, one.id.lastIndexOf('.')),
    value: 1e6 / one.bestUs,
    reach: 1e6 / one.medianUs,
    text: `${number(1e6 / one.bestUs)}/s`,
    color: colorOf(one),
  })),
  tick: compact,
  data: tableOf(cases),
});

export const ratioChart = (ratios: Ratio[]): SuiteChart => ({
  title: 'Against the peers',
  subtitle: 'by best times',
  key: 'times the peer’s speed; tick: target',
  rows: ratios.map((ratio) => ({
    label: `${plainName(ratio.id)} · ${ratio.against}`,
    value: ratio.speed,
    mark: ratio.target ?? undefined,
    text: `${speedText(ratio.speed)}${ratio.target === null ? '' : ` ${meets(ratio) ? '≥' : '<'} ${speedText(ratio.target)}`}`,
    color: MAKER_COLORS.wasm,
    bad: !meets(ratio),
  })),
  tick: (speed) => `${number(speed)}×`,
  data: {
    columns: ['case', 'against', 'speed ×', 'target ×'],
    rows: ratios.map(({ id, against, speed, target }) => [id, against, speed, target]),
  },
});
