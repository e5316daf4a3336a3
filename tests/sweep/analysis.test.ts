import { expect, test } from 'vitest';
import { summaryTable } from '../../sim/features/sweep/csv.ts';
import { cautionsOf } from '../../sim/features/sweep/cautions.ts';
import { crossoversOf } from '../../sim/features/sweep/crossovers.ts';
import { findingsOf } from '../../sim/features/sweep/findings.ts';
import { settingInWords } from '../../sim/features/sweep/in-words.ts';
import { slicesAlong } from '../../sim/features/sweep/grouping.ts';
import { bestOf } from '../../sim/features/sweep/ranking.ts';
import { readResults } from '../../sim/features/sweep/read-results.ts';
import { estimate, student } from '../../sim/features/sweep/statistics.ts';
import { metricNamed } from '../../sim/scenarios/metrics.ts';
import { csvOf, madeUp } from './support.ts';
import { csvRecords } from '../csv.ts';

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
  const summary = csvRecords(csvOf(results, summaryTable)).filter(({ metric }) => metric === P99.id);
  expect(summary.map(({ label, versus, mean }) => [label, versus, mean])).toEqual([
    ['A', '', '200'],
    ['B', '', '201'],
    ['B', 'A', '1'],
  ]);
  expect([summary[2].low, summary[2].high]).toEqual(['1', '1']);
  expect(bestOf(results.rows, P99)).toEqual({ labels: ['A'], clear: true, missDeadline: false });
});

test('neither an unsigned lane nor one that drops its messages wins, and noise leaves a lead in doubt', () => {
  const lanes = {
    Unsigned: () => ({
      latency: 1,
      securityBits: 0,
      cannotWin: { id: 'unsigned', reason: 'authenticates nothing' },
    }),
    Dropper: () => ({
      latency: 2,
      delivered: 0.5,
      cannotWin: { id: 'misses-deadline', reason: 'misses the deadline' },
    }),
    A: () => 10,
    B: (_, seed) => [5, 18, 10][seed - 1],
    C: () => 11,
  };
  expect(bestOf(madeUp([], lanes, 3).rows, P99)).toEqual({
    labels: ['A'],
    clear: false,
    missDeadline: false,
  });
  expect(bestOf(madeUp([], { A: () => 3, B: () => 3 }).rows, P99).labels).toEqual(['A', 'B']);
});

test('a crossover is found between the right values, and put into words', () => {
  const results = madeUp([X], { Flat: () => 52, Rising: ({ x }) => 2 * x });
  expect(crossoversOf(results, P99)).toEqual([
    { before: 'Rising', after: 'Flat', at: 26, between: [20, 30], mayWin: true },
  ]);
  expect(findingsOf(results, P99)).toEqual([
    'By 99th percentile latency, Rising wins from 10 to 20 per s; Flat wins from 30 to 40 per s.',
    'Flat overtakes Rising at about 26 per s (between 20 and 30).',
  ]);
});

test('a crossover lies where the drawn lines cross, even if the lead is in doubt there', () => {
  const means = { 10: 100, 20: 49, 30: 48, 40: 10 };
  const noise = (x, seed) => (x === 20 || x === 30 ? 9 * (seed - 2) : 0);
  const noisy = madeUp([X], { Flat: () => 50, Falling: ({ x }, seed) => means[x] + noise(x, seed) }, 3);
  expect(crossoversOf(noisy, P99)).toMatchObject([
    { at: expect.closeTo(10 + 500 / 51, 9), between: [10, 40] },
  ]);

  // On a log scale, 100 is half-way from 10,000 to 1.
  const wide = madeUp([X], { Flat: () => 100, Falling: ({ x }) => (x <= 20 ? 10_000 : 1) });
  expect(crossoversOf(wide, P99)[0].at).toBeCloseTo(25, 9);
});

test('a map’s winners are counted in points, and a setting reads as a sentence', () => {
  const y = { key: 'y', title: 'Route', unit: 'hops', scale: 'linear', values: [1, 2] };
  const results = madeUp([X, y], { A: () => 20, B: ({ x }) => x });
  expect(findingsOf(results, P99)).toEqual([
    'By 99th percentile latency, A wins at 4 of 8 points and B at 2; there is a tie at 2.',
  ]);
  const others = [
    { title: 'Device speed', unit: '×', values: [0.1] },
    { title: 'Lazy aggregate: Modulus', unit: 'bits', values: [1024] },
    { title: 'MTU', values: [9] },
  ];
  expect(settingInWords([y, ...others])).toBe(
    'Route 1 hop; device speed 0.1×; Lazy aggregate: Modulus 1,024 bits; MTU 9',
  );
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
  expect(cautionsOf(madeUp([X], { A: level, B: level, unsigned }))).toEqual([]);
  expect(cautionsOf(madeUp([X], { A: level, B: () => ({ latency: 1, timings: 'measured' }) }))).toEqual([
    'Unequal security, in bits: A 10–40, B 128.',
    'Mixed timing sources: published and measured.',
  ]);
});

test('partial coverage and wholly estimated timings are flagged, but not one bit of security', () => {
  const lane = (securityBits, cannotWin) => () => ({ securityBits, cannotWin, timings: 'estimated' });
  const partial = { id: 'partial-coverage', reason: 'covers only 32 bits' };
  expect(cautionsOf(madeUp([], { A: lane(113, null), B: lane(112, partial) }))).toEqual([
    'Cannot win: B (covers only 32 bits).',
    'All timings are estimated.',
  ]);
});

test('a table from a later version is refused as such, whatever its columns', () => {
  expect(() => readResults('r.csv', 'run,version\n0,2\n')).toThrow(
    'r.csv:2: version: this Sigscope reads version 1, not 2',
  );
});

test('text stays text in a spreadsheet, and reads back unchanged', () => {
  const labels = ['=1+1', '@x', '-2', "'quoted", 'a,"b" c', 'NA'];
  const results = madeUp([], Object.fromEntries(labels.map((label) => [label, () => -1])));
  const text = csvOf(results);
  const cells = csvRecords(text);
  expect(cells.map(({ label }) => label)).toEqual(["'=1+1", "'@x", "'-2", "''quoted", 'a,"b" c', "'NA"]);
  expect(cells[0][P99.id]).toBe('-1');
  expect(readResults('r.csv', text)).toEqual(results);
  expect(() => readResults('r.csv', text.replace(',-1,', ',slow,'))).toThrow(
    'r.csv:2: latencyUs.p99 is not a number',
  );
  expect(() => readResults('r.csv', 'a,b\n1,2\n')).toThrow(/not the columns/);
});
