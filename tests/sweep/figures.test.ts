import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { cdfFigure } from '../../sim/features/sweep/figures/cdf-figure.ts';
import { contextOf } from '../../sim/features/sweep/figures/describe.ts';
import { lineFigure } from '../../sim/features/sweep/figures/line-figure.ts';
import { mapFigure } from '../../sim/features/sweep/figures/map-figure.ts';
import { WRITERS } from '../../cli/plot/writers.ts';
import { MARGIN, PRINT, sheetOf } from '../../sim/charts/print.ts';
import { toSvg } from '../../sim/charts/svg.ts';
import { CDF_PERCENTS, cdfColumn } from '../../sim/features/sweep/metrics.ts';
import { metricNamed } from '../../sim/scenarios/metrics.ts';
import { faultsOf } from '../charts/overlap.ts';
import { madeUp } from './support.ts';

const P99 = metricNamed('latencyUs.p99');
const X = { key: 'x', title: 'Rate', unit: '/s', scale: 'log', values: [100, 1, 10] };
const Y = { key: 'y', title: 'Device', scale: 'category', values: ['slow', 'fast'] };

/** Latencies spread evenly from `from` to twice that. */
const evenly = (from, deliveryRatio = 1) => ({
  metrics: {
    deliveryRatio,
    ...Object.fromEntries(CDF_PERCENTS.map((p) => [cdfColumn(p), from * (1 + p / 100)])),
  },
});

test('lines hold means and intervals in the axis’s unit and order, and break where a lane is refused', () => {
  const lane = ({ x }, seed) => (x === 10 ? { status: 'refused', metrics: {} } : 1000 * (x + seed));
  const figure = lineFigure(madeUp([X], { A: lane }, 3), P99, { deadlineMs: 2 });
  expect(figure.y.title).toBe('99th percentile latency (ms)');
  expect(figure.y.limits[0].value).toBe(2);
  expect(figure.series[0].points).toEqual([
    { x: 1, y: 3, low: expect.closeTo(0.516, 3), high: expect.closeTo(5.484, 3) },
    { x: 10, y: null },
    expect.objectContaining({ x: 100, y: 102 }),
  ]);
  expect(figure.notes.join(' ')).toMatch(/^Simulated.*cannot run: A/);
});

test('an axis of devices shows their names, and keeps the name of a file', () => {
  const devices = { ...Y, key: 'device', values: ['zaurus', 'relay.yaml'] };
  const names = ['Sharp Zaurus', 'relay.yaml'];
  expect(lineFigure(madeUp([devices], { A: () => 1 }), P99).x.names).toEqual(names);
  expect(mapFigure(madeUp([X, devices], { A: () => 1 }), P99).y.names).toEqual(names);
});

test('no deadline is drawn where a stream has its own', () => {
  const slice = { ...madeUp([X], { A: () => 1 }), fixed: [] };
  const deadlineWith = (streams) => contextOf(slice, { kind: 'substation', schemes: [], streams }).deadlineMs;
  expect([[{ id: 'a', hops: 2 }], [{ id: 'a', deadlineMs: 10 }]].map(deadlineWith)).toEqual([2, undefined]);
});

test('a map puts each winner in its cell, and leaves out what has not been run', () => {
  const results = madeUp([X, Y], { A: () => 10, B: ({ x, y }) => (y === 'fast' ? x : 99) });
  const { cells, regions } = mapFigure(
    { ...results, rows: results.rows.filter(({ point }) => point > 0) },
    P99,
  );
  expect(cells.map((row) => row.map((cell) => regions[cell]?.label))).toEqual([
    ['A', 'A', undefined],
    ['B', 'Tie: A, B', 'A'],
  ]);
  expect(new Set(regions.map(({ style }) => style)).size).toBe(3);
});

test('a CDF is the mean of the seeds’, and stops short by what was lost', () => {
  const { points } = cdfFigure(
    madeUp([], { A: (_, seed) => (seed === 1 ? evenly(100) : evenly(150, 0.5)) }, 2).rows,
  ).series[0];
  const at = (us) => points.findLast(({ x }) => x === us).y;
  expect([at(100), at(150), at(300)]).toEqual([0, 25, 75]);
  expect(at(200)).toBeCloseTo((100 + 100 / 3 / 2) / 2);
});

const NAMES = Array.from({ length: 12 }, (_, i) => `<b> & "a rather long name" \u0007 number ${i}`);
const crowd = (lane) => Object.fromEntries(NAMES.map((name, i) => [name, (...args) => lane(i, ...args)]));
const WORDY = { ...Y, title: 'A long title '.repeat(6), values: NAMES.slice(0, 5) };

test.each([
  [
    'crowded lines',
    lineFigure(
      madeUp(
        [X],
        crowd((i, { x }, seed) => x * (i + seed)),
        2,
      ),
      P99,
      { deadlineMs: 1 },
    ),
  ],
  [
    'categories',
    lineFigure(
      madeUp(
        [WORDY],
        crowd((i) => 1e7 * i),
      ),
      P99,
    ),
  ],
  ['one value of zero', lineFigure(madeUp([{ ...X, values: [5] }], { A: () => 0 }), P99)],
  ['no values', lineFigure(madeUp([X], { A: () => ({ latency: null }) }), P99, { deadlineMs: 1 })],
  [
    'a map',
    mapFigure(
      madeUp(
        [WORDY, X],
        crowd((i, { x }) => (i + x) % 12),
      ),
      P99,
    ),
  ],
  [
    'CDFs',
    cdfFigure(
      madeUp(
        [],
        crowd((i) => evenly(100 + i)),
      ).rows,
      { deadlineMs: 0.2 },
    ),
  ],
  ['an empty CDF', cdfFigure(madeUp([], { A: () => 1 }).rows)],
])('%s: text stays text, on the page and clear of other text', (_, figure) => {
  const sheet = sheetOf(figure);
  const svg = toSvg(sheet);
  expect(svg).not.toMatch(/NaN|Infinity|undefined|<b>/);
  new SaxesParser().write(svg).close();
  expect(faultsOf(sheet.shapes, PRINT, sheet.height - 2 * MARGIN)).toEqual([]);
});

test('a PNG is 3.5 inches wide at its stated resolution', async () => {
  const png = Buffer.from(await WRITERS.png(sheetOf(lineFigure(madeUp([X], { A: ({ x }) => x }), P99))));
  const perMetre = png.readUInt32BE(png.indexOf('pHYs') + 4);
  expect(png.readUInt32BE(png.indexOf('IHDR') + 4) / perMetre / 0.0254).toBeCloseTo(3.5, 3);
});
