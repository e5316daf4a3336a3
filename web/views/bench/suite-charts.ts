// The charts of a benchmark suite's results, with one row for each case.
import { SCHEMES } from '../../../sim/auth/registry.ts';
import { duration, number } from '../../../sim/base/wording.ts';
import { valueText } from '../../../sim/charts/axes.ts';
import { lanePaints } from '../../../sim/charts/colors.ts';
import type { BarFigure, Paint, Scale } from '../../../sim/charts/figure.ts';
import { tableFrom } from '../../../sim/charts/table.ts';
import { caseName, settingsText, type Timing } from '../../../sim/features/bench/result.ts';
import {
  errorOf,
  isClose,
  meets,
  signedPercent,
  speedText,
  type Ratio,
} from '../../../sim/features/bench/targets.ts';
import type { Chart } from '../../ui/charts/ChartCard.tsx';
import { MAKER_COLORS } from './live-charts.ts';

/** What the charts call the cases whose ids are terse. Tables and files keep the ids. */
const NAMES = new Map([
  ['rsa2048.private', 'RSA-2048 signing'],
  ['sha256.64', 'SHA-256 of 64 B'],
  ['ra2048.e2e', 'RA on 40 bits'],
  ['ra2048e3.e2e', 'RA on 40 bits, e = 3'],
  ['lomos32.e2e', 'LoMoS on 32 bits'],
  ['p256.e2e', 'ECDSA, end to end'],
  ['p256.sign', 'ECDSA signing'],
  ['p256.verify', 'ECDSA verifying'],
  ['p256.prepare', 'ECDSA key table'],
  ['lomos.setup', 'LoMoS leaf'],
  ['ra.offline', 'Offline'],
  ['ra.online', 'Online signing'],
  ['ra.verify', 'Verification'],
  ['gpu.host', 'Host’s work'],
  ['page.firstChart', 'First chart'],
  ['page.slider', 'Slider to chart'],
  ['highway500.verdict', 'First verdict, 500 vehicles'],
  ['lanes.short', 'Four short lanes'],
  ['lanes.long', 'Four long lanes'],
  ['substation.frame', 'Frame, substation'],
  ['highway500.frame', 'Frame, 500 vehicles'],
]);

const plainName = (id: string): string => NAMES.get(id) ?? id;

export type SuiteChart = Chart & { figure: BarFigure };

/** The axis is logarithmic, so each case is a dot. The caption says what the dot, the line and the tick are. */
function suiteChart(
  caption: string,
  figure: Omit<BarFigure, 'type' | 'notes'> & { subtitle: string },
): SuiteChart {
  const { title, subtitle, bars } = figure;
  const origin =
    'Times are measured; predictions are measured prices times the operations that a scheme reports.';
  return {
    name: `bench-${title.toLowerCase().replace(/\W+/g, '-')}`,
    sentence: `${title}, ${subtitle}: ${bars.map(({ label, text }) => `${label} ${text}`).join('; ')}.`,
    figure: { type: 'bars', captions: [caption], notes: [origin], ...figure },
    ownHeight: true,
  };
}

function labelOf(one: Timing): string {
  const { scheme, label, params, per, impl } = one;
  const by = impl === 'sigscope' ? '' : `· ${impl}`;
  if (scheme === undefined) return `${plainName(caseName(one))} ${by}`.trim();
  const name = label ?? SCHEMES.find(({ id }) => id === scheme)?.name ?? scheme;
  const { coverage, ...others } = params ?? {};
  return [name, per, coverage && `(${String(coverage)})`, settingsText(others), by].filter(Boolean).join(' ');
}

function colorOf({ scheme, impl }: Timing): Paint {
  if (scheme !== undefined) return lanePaints([{ scheme }])[0]!;
  if (impl === 'webgpu') return MAKER_COLORS.gpu;
  return ['sigscope', 'wasm'].includes(impl) ? MAKER_COLORS.wasm : 'muted';
}

const tableOf = (cases: Timing[]) =>
  tableFrom(cases, [
    ['case', caseName],
    ['impl', ({ impl }) => impl],
    ['per', ({ per }) => per],
    ['best µs', ({ bestUs }) => bestUs],
    ['median µs', ({ medianUs }) => medianUs],
    ['spread µs', ({ spreadUs }) => spreadUs],
    ['95th percentile µs', ({ p95Us }) => p95Us],
    ['predicted µs', ({ predictedUs }) => predictedUs],
    ['error %', (one) => one.predictedUs && 100 * errorOf(one)!],
  ]);

const TIME: Scale = { title: 'Time', unit: 'µs', scale: 'log' };

function timeText(one: Timing): string {
  const { bestUs, medianUs, p95Us } = one;
  const error = errorOf(one);
  if (p95Us !== undefined) return `${duration(medianUs)} · p95 ${duration(p95Us)}`;
  return valueText(TIME, bestUs) + (error === undefined ? '' : ` · ${signedPercent(error)}`);
}

/** A frame's best time says only when the browser caught up, so frames show their median and 95th percentile. */
export function timeChart(title: string, subtitle: string, cases: Timing[]): SuiteChart {
  const meanings = [
    'dot: best, line: to the median',
    cases.some(({ predictedUs }) => predictedUs !== undefined) && 'tick and %: predicted',
    cases.some(({ p95Us }) => p95Us !== undefined) && 'frames: median to p95',
  ];
  return suiteChart(meanings.filter(Boolean).join(', '), {
    title,
    subtitle,
    x: TIME,
    bars: cases.map((one) => ({
      label: labelOf(one),
      color: colorOf(one),
      parts: [{ name: 'time', value: one.p95Us === undefined ? one.bestUs : one.medianUs }],
      high: one.p95Us ?? one.medianUs,
      mark: one.predictedUs,
      text: timeText(one),
      failed: !isClose(one),
    })),
    table: tableOf(cases),
  });
}

export const rateChart = (title: string, unit: string, cases: Timing[]): SuiteChart =>
  suiteChart(`${unit}; dot: best, line: to the median`, {
    title,
    subtitle: 'all of a preset’s lanes',
    x: { title: unit, unit: '', scale: 'log' },
    bars: cases.map((one) => ({
      label: one.id.slice(0, one.id.lastIndexOf('.')),
      color: colorOf(one),
      parts: [{ name: 'rate', value: 1e6 / one.bestUs }],
      high: 1e6 / one.medianUs,
      text: `${number(1e6 / one.bestUs)}/s`,
    })),
    table: tableOf(cases),
  });

export const ratioChart = (ratios: Ratio[]): SuiteChart =>
  suiteChart('times the peer’s speed; tick: target', {
    title: 'Against the peers',
    subtitle: 'by best times',
    x: { title: 'Speed', unit: '×', scale: 'log' },
    bars: ratios.map((ratio) => ({
      label: `${plainName(ratio.id)} · ${ratio.against}`,
      color: MAKER_COLORS.wasm,
      parts: [{ name: 'speed', value: ratio.speed }],
      mark: ratio.target ?? undefined,
      text: `${speedText(ratio.speed)}${ratio.target === null ? '' : ` ${meets(ratio) ? '≥' : '<'} ${speedText(ratio.target)}`}`,
      failed: !meets(ratio),
    })),
    table: {
      columns: ['case', 'against', 'speed ×', 'target ×'],
      rows: ratios.map(({ id, against, speed, target }) => [id, against, speed, target]),
    },
  });
