// Formats a benchmark's result, or a comparison of two, as text.
import { duration, durationOrDash, number } from '../../sim/base/wording.ts';
import type { Comparison } from '../../sim/features/bench/compare.ts';
import { caseName, environmentRows, type BenchResult, type Timing } from '../../sim/features/bench/result.ts';
import {
  errorOf,
  meets,
  predictionSentence,
  ratiosOf,
  signedPercent,
  speedText,
} from '../../sim/features/bench/targets.ts';
import { table } from '../output.ts';

const COLUMNS: Record<string, (one: Timing) => string> = {
  case: (one) => `${caseName(one)}${one.per && !one.id.endsWith(one.per) ? `, per ${one.per}` : ''}`,
  impl: ({ impl }) => impl,
  best: ({ bestUs }) => duration(bestUs),
  median: ({ medianUs }) => duration(medianUs),
  spread: ({ spreadUs }) => duration(spreadUs),
  'median per second': ({ medianUs }) => (medianUs > 0 ? number(1e6 / medianUs) : ''),
  '95th percentile': ({ p95Us }) => (p95Us === undefined ? '' : duration(p95Us)),
  predicted: ({ predictedUs }) => (predictedUs === undefined ? '' : duration(predictedUs)),
  error: (one) => (one.predictedUs === undefined ? '' : signedPercent(errorOf(one)!)),
};

function suiteReport(cases: Timing[]): string[] {
  const columns = Object.entries(COLUMNS).filter(([, cell]) => cases.some(cell));
  const rows = cases.map((one) => columns.map(([, cell]) => cell(one)));
  const ratios = ratiosOf(cases).map((ratio) => [
    ratio.id,
    ratio.against,
    speedText(ratio.speed),
    ...(ratio.target === null ? ['', ''] : [speedText(ratio.target), meets(ratio) ? 'met' : 'missed']),
  ]);
  const predictions = predictionSentence(cases);
  return [
    '',
    ...table([columns.map(([name]) => name), ...rows], 2),
    ...(ratios.length > 0 ? ['', ...table([['case', 'against', 'speed', 'target', ''], ...ratios], 2)] : []),
    ...(predictions ? ['', predictions] : []),
  ];
}

export function report({ environment, cases }: BenchResult): string[] {
  const suites = [...new Set(cases.map(({ suite }) => suite))];
  return [
    ...table(environmentRows(environment), 2),
    '',
    'Times are measured, per operation. The spread is from the lower quartile to the upper one.',
    ...suites.flatMap((suite) => suiteReport(cases.filter((one) => one.suite === suite))),
  ];
}

export function comparisonReport({ differences, changes }: Comparison): string[] {
  const rows = changes.map(({ name, impl, oldUs, newUs, verdict }) => [
    name,
    impl,
    durationOrDash(oldUs),
    durationOrDash(newUs),
    oldUs && newUs !== null ? signedPercent(newUs / oldUs - 1) : '',
    verdict === 'same' ? '' : verdict,
  ]);
  const count = (wanted: string) => changes.filter(({ verdict }) => verdict === wanted).length;
  return [
    ...table([['case', 'impl', 'old best', 'new best', 'change', ''], ...rows], 2),
    '',
    `${count('slower')} slower, ${count('faster')} faster and ${count('same')} within the noise.`,
    ...(differences.length > 0 ? ['The machines or settings differ, which may explain a change:'] : []),
    ...differences.map((row) => `  ${row.what}: ${row.old}, and now ${row.new}`),
  ];
}
