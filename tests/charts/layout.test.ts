import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { flattened } from '../../sim/charts/drawing.ts';
import { layOut } from '../../sim/charts/layout.ts';
import { MARGIN, PRINT, SHEET_WIDTH, sheetOf } from '../../sim/charts/print.ts';
import { toSvg } from '../../sim/charts/svg.ts';
import { tableOf } from '../../sim/charts/table.ts';
import { MUTED, spread, wrapped } from '../../sim/charts/text.ts';
import { faultsOf } from './overlap.ts';

const onPage = (width, height) => ({
  width,
  height,
  textWidth: (text, font) => (font.bold ? 1.15 : 1.05) * PRINT.textWidth(text, font),
});

const WORDS = [
  'RA',
  'ECDSA',
  'Lazy aggregate',
  'ML-DSA-44',
  'i7-5930K',
  '(pinned)',
  'Wwwwwwwwwwwwwwwwwwww',
  '中文',
  '12',
];
const words = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 4 }).map((all) => all.join(' '));
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const some = (arbitrary, maxLength) => fc.array(arbitrary, { minLength: 1, maxLength, size: 'max' });
// Values often coincide, since that is when labels crowd.
const value = fc.oneof(
  fc.constantFrom(0, 1, 100),
  fc.integer({ min: -2, max: 7 }).map((power) => 3 * 10 ** power),
);
const limit = fc.record({ label: words, value: fc.constantFrom(1, 100, 2000) });
const scale = {
  title: words,
  unit: maybe(fc.constantFrom('µs', '%', 'B', '')),
  scale: fc.constantFrom('linear', 'log'),
};
const common = { title: words, notes: some(words, 9), captions: maybe(some(words, 2)) };
const color = fc.constant('#0072b2');

const lines = maybe(some(words, 14)).chain((names) => {
  const point = fc.record({
    x: names ? fc.nat(names.length - 1) : value,
    y: fc.option(value),
    high: maybe(value),
  });
  return fc.record({
    ...common,
    type: fc.constant('lines'),
    dots: fc.boolean(),
    x: names
      ? fc.constant({ title: 'Device', scale: 'category', names })
      : fc.record({ ...scale, limit: maybe(limit) }),
    y: fc.record({ ...scale, limits: fc.array(limit, { maxLength: 3 }) }),
    series: some(
      fc.record({
        label: words,
        color,
        cannotWin: maybe(words),
        reference: fc.boolean(),
        points: some(point, 5),
      }),
      16,
    ),
  });
});

const bars = fc.boolean().chain((isRace) => {
  const part = fc.record({
    name: fc.constantFrom('sign', 'network', 'queue'),
    value,
    fill: fc.constantFrom(undefined, 'grey', '/'),
  });
  const standing = {
    status: fc.constantFrom('', '✓ on time', '✕ 100% late'),
    notes: fc.array(words, { maxLength: 3 }),
  };
  const bar = fc.record({
    label: words,
    color,
    text: words,
    parts: some(part, 4),
    high: maybe(value),
    ...(isRace && standing),
  });
  return fc.record({
    ...common,
    type: fc.constant('bars'),
    x: fc.record({ ...scale, limit: maybe(limit) }),
    bars: some(bar, 12),
    squeezes: fc.constant(isRace),
    namesParts: fc.constant(isRace),
  });
});

const maps = fc.tuple(some(words, 13), some(words, 13), some(words, 6)).chain(([across, up, labels]) => {
  const exactly = (arbitrary, { length }) => fc.array(arbitrary, { minLength: length, maxLength: length });
  return fc.record({
    ...common,
    type: fc.constant('map'),
    x: fc.record({ title: words, names: fc.constant(across) }),
    y: fc.record({ title: words, names: fc.constant(up) }),
    regions: fc.constant(
      labels.map((label, style) => ({ label, style, color: '#0072b2', missDeadline: style > 3 })),
    ),
    cells: exactly(exactly(fc.option(fc.nat(labels.length - 1)), across), up),
    unclear: fc.constant([]),
  });
});

describe.each(Object.entries({ lines, bars, maps }))('in random %s', (_, figures) => {
  const options = { seed: 15, numRuns: 60, endOnFailure: true };

  test('no label overlaps another or leaves the chart, at any size on the page', () => {
    const sizes = [fc.integer({ min: 200, max: 1100 }), maybe(fc.integer({ min: 70, max: 600 }))];
    const property = fc.property(figures, ...sizes, (figure, width, height) => {
      const medium = onPage(width, height);
      const drawing = layOut(figure, medium);
      expect(faultsOf(flattened(drawing.shapes), medium, drawing.height)).toEqual([]);
    });
    fc.assert(property, options);
  });

  test('no label overlaps another or enters the margin in a saved file', () => {
    const property = fc.property(figures, (figure) => {
      const { shapes, height } = sheetOf(figure);
      expect(faultsOf(shapes, PRINT, height - 2 * MARGIN)).toEqual([]);
    });
    fc.assert(property, { ...options, numRuns: 20 });
  });
});

const level = (label, y) => ({ label, color: '#0072b2', points: [0, 1].map((x) => ({ x, y })) });
const CROWDED = {
  type: 'lines',
  title: 'Latency',
  notes: ['All figures are simulated.'],
  x: { title: 'Time', unit: 's', scale: 'linear' },
  y: { title: 'Median', unit: 'µs', scale: 'linear', reach: [0, 1000] },
  series: [level('A', 501), level('B', 500), level('C', 502), level('D', 600)],
};

test('crowded labels move apart evenly, and a label with room stays where it is wanted', () => {
  const labels = [50, 50, 50, 150].map((wanted) => ({ wanted, height: 10 }));
  expect(spread(labels, 0, 200)).toEqual([35, 45, 55, 145]);
  expect(spread(labels, 40, 140)).toEqual([40, 50, 60, 130]);
});

test('a narrow chart sets its names smaller before it shortens one, and keeps a number with its unit', () => {
  const figure = { ...CROWDED, series: [level('WebAssembly', 100), level('Tegra K1 GPU, published', 800)] };
  const texts = flattened(layOut(figure, onPage(210, 220)).shapes).map(({ text }) => text);
  expect(texts).toContain('WebAssembly');
  expect(texts.join()).not.toContain('…');
  expect(wrapped(PRINT, 'runs dry after 3.23 s', MUTED, 100)).toEqual(['runs dry after', '3.23 s']);
});

test('a leader joins each name to the end of its own line', () => {
  const { shapes } = layOut(CROWDED, onPage(400, 200));
  const heightsOf = ({ d }) => [...d.matchAll(/[ ,]([\d.]+)/g)].map(([, y]) => Number(y));
  for (const { label } of CROWDED.series) {
    const [line] = shapes.find(({ data }) => data?.line === label).shapes;
    const [leader, text] = shapes.find(({ data }) => data?.name === label).shapes.slice(-2);
    expect(heightsOf(leader)[0]).toBeCloseTo(heightsOf(line).at(-1), 1);
    expect([text.text, text.at[1]]).toEqual([label, expect.closeTo(heightsOf(leader).at(-1), 1)]);
  }
});

test('the pointer reads the values that the table holds', () => {
  const { plot, placeAt, read } = layOut(CROWDED, onPage(400, 200));
  const { title, rows } = read(placeAt([plot.right - 5, plot.top]));
  expect([title, rows[0].label, rows[0].text]).toEqual(['Time: 1 s', 'A', '501 µs']);
  expect(tableOf(CROWDED).columns).toEqual(['Name', 'Time (s)', 'Median (µs)']);
  expect(tableOf(CROWDED).rows).toContainEqual(['A', 1, 501]);
});

test('a saved SVG shows its title, its axes’ titles and its notes inside a margin', () => {
  const svg = toSvg(sheetOf(CROWDED));
  for (const text of ['Latency', 'Time', 'Median', 'All figures are simulated.'])
    expect(svg).toContain(`>${text}</text>`);
  expect(svg).toContain(`viewBox="-8 -8 ${SHEET_WIDTH} `);
  expect(toSvg(sheetOf(CROWDED, { bare: true }))).not.toContain('>Latency</text>');
});
