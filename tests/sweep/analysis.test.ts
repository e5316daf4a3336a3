import { csvParse } from 'd3-dsv';
import { expect, test } from 'vitest';
import { csvOf, summaryTable } from '../../sim/study/sweep/csv.ts';
import { cautionsOf, findingsOf } from '../../sim/study/sweep/findings.ts';
import { metricNamed } from '../../sim/study/sweep/metrics.ts';
import { crossoversOf, slicesAlong, winnersOf } from '../../sim/study/sweep/ranking.ts';
import { readResults } from '../../sim/study/sweep/read-results.ts';
import { estimate, student } from '../../sim/study/sweep/statistics.ts';
import { madeUp } from './support.ts';

const P99 = metricNamed('latencyUs.p99');
const X = { key: 'x', title: 'Rate', unit: 'per s', scale: 'linear', values: [30, 10, 20, 40] };

test.each([1, 2, 5, 9, 10, 11, 30, 200])(
  'Student’s density with %i degrees has 95%% within the limits',
  (n) => {
    // With t = √n tan θ, the density is proportional to cos θ to the power n − 1.
    const area = (to) =>
      Array.from({ length: 4000 }, (_, i) => Math.cos(((i + 0.5) * to) / 4000) ** (n - 1) * to).reduce(
        (a, b) => a + b,
      );
    expect(area(Math.atan(student(n) / Math.sqrt(n))) / area(Math.PI / 2)).toBeCloseTo(0.95, 5);
  },
);

test('an interval needs two seeds, and has no width if they agree', () => {
  expect(estimate([5])).toEqual({ seeds: 1, mean: 5, low: null, high: null });
  expect(estimate([0.1, 0.1, 0.1])).toEqual({ seeds: 3, mean: 0.1, low: 0.1, high: 0.1 });
  expect(estimate([1, 2, 3]).high).toBeCloseTo(2 + 4.302653 / Math.sqrt(3), 6);
});

test('differences are paired by seed, so noise that lanes share cancels', () => {
  const results = madeUp([], { A: (_, seed) => 100 * seed, B: (_, seed) => 100 * seed + 1 }, 3);
  const summary = csvParse(csvOf(results, summaryTable)).filter(({ metric }) => metric === P99.id);
  expect(summary.map(({ label, versus, mean }) => [label, versus, mean])).toEqual([
    ['A', '', '200'],
    ['B', '', '201'],
    ['B', 'A', '1'],
  ]);
  expect([summary[2].low, summary[2].high]).toEqual(['1', '1']);
  expect(winnersOf(results.rows, P99)).toEqual({ labels: ['A'], clear: true });
});

test('neither an unsigned lane nor one that drops its messages wins, and noise leaves a lead in doubt', () => {
  const lanes = {
    Unsigned: () => ({ latency: 1, securityBits: 0 }),
    Dropper: () => ({ latency: 2, delivered: 0.5 }),
    A: () => 10,
    B: (_, seed) => [5, 18, 10][seed - 1],
    C: () => 11,
  };
  expect(winnersOf(madeUp([], lanes, 3).rows, P99)).toEqual({ labels: ['A'], clear: false });
  expect(winnersOf(madeUp([], { A: () => 3, B: () => 3 }).rows, P99).labels).toEqual(['A', 'B']);
});

test('a crossover is found between the right values, and put into words', () => {
  const results = madeUp([X], { Flat: () => 52, Rising: ({ x }) => 2 * x });
  expect(crossoversOf(results, P99)).toEqual([
    { before: 'Rising', after: 'Flat', at: 26, between: [20, 30] },
  ]);
  expect(findingsOf(results, P99)).toEqual([
    '99th percentile latency is lowest with Rising from 10 to 20 per s; Flat from 30 to 40 per s.',
    'Flat overtakes Rising at about 26 per s (between 20 and 30).',
  ]);
});

test('slices keep each row with its own value', () => {
  const y = { key: 'y', title: 'Y', scale: 'category', values: ['a', 'b'] };
  const slices = slicesAlong(madeUp([X, y], { A: () => 1 }), ['x']);
  expect(slices.map(({ fixed }) => fixed[0].values)).toEqual([['a'], ['b']]);
  expect(slices[1].rows.map(({ point, settings }) => [X.values[point], settings])).toEqual(
    X.values.map((x) => [x, { x, y: 'b' }]),
  );
});

test('unequal security and mixed timings are flagged, but not levels that rise together', () => {
  const level = ({ x }) => ({ latency: 1, securityBits: x });
  const unsigned = () => ({ latency: 1, securityBits: 0, timings: '' });
  expect(cautionsOf(madeUp([X], { A: level, B: level, unsigned }).rows)).toEqual([]);
  expect(cautionsOf(madeUp([X], { A: level, B: () => ({ latency: 1, timings: 'measured' }) }).rows)).toEqual([
    'Unequal security, in bits: A 10–40, B 128.',
    'Mixed timing sources: published and measured.',
  ]);
});

test('text stays text in a spreadsheet, and reads back unchanged', () => {
  const labels = ['=1+1', '@x', '-2', "'quoted", 'a,"b"\nc', 'NA'];
  const results = madeUp([], Object.fromEntries(labels.map((label) => [label, () => -1])));
  const text = csvOf(results);
  const cells = csvParse(text);
  expect(cells.map(({ label }) => label)).toEqual(["'=1+1", "'@x", "'-2", "''quoted", 'a,"b"\nc', "'NA"]);
  expect(cells[0][P99.id]).toBe('-1');
  expect(readResults('r.csv', text)).toEqual(results);
  expect(() => readResults('r.csv', text.replace(',-1,', ',slow,'))).toThrow(
    'r.csv:2: latencyUs.p99 is not a number',
  );
  expect(() => readResults('r.csv', 'a,b\n1,2\n')).toThrow(/not the columns/);
});
