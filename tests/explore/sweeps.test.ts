import { describe, expect, test } from 'vitest';
import { InputError } from '../../sim/base/input-error.ts';
import { KINDS } from '../../sim/kinds/index.ts';
import { csvParts, jsonParts, openResults } from '../../sim/features/explore/files.ts';
import { coarseToFine, filledFromNearest } from '../../sim/features/explore/order.ts';
import { pinnedInWords, withPinned } from '../../sim/features/explore/pinned.ts';
import { QUESTIONS } from '../../sim/features/explore/questions.ts';
import { reachInWords } from '../../sim/features/explore/reach.ts';
import { SweepTable } from '../../sim/features/explore/sweep-table.ts';
import { typicalSeed } from '../../sim/features/explore/typical-seed.ts';
import { axesFor, variablesOf } from '../../sim/features/explore/variables.ts';
import { resolveAxis } from '../../sim/features/sweep/axis.ts';
import { summaryTable } from '../../sim/features/sweep/csv.ts';
import { coordinatesOf } from '../../sim/features/sweep/points.ts';
import { resolveStudy } from '../../sim/features/sweep/study.ts';
import { csvOf, madeUp } from '../sweep/support.ts';

const axis = (key, values) => resolveAxis({ key, values });
const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);
const resolved = (plan) => resolveStudy({ scenario: plan }, {}, () => Promise.reject(new Error('no files')));

function shelved({ axes, rows }) {
  const table = new SweepTable(axes);
  table.add(rows);
  return table;
}

describe('coarse to fine', () => {
  test('a map starts with its corners, then 3 × 3 and 5 × 5, and runs everything once', () => {
    const axes = [axis('a', upTo(20)), axis('b', upTo(20))];
    const order = coarseToFine({ axes, seeds: 1 });
    const lines = (count, which) =>
      [...new Set(order.slice(0, count).map((run) => coordinatesOf(axes, run)[which]))].sort((a, b) => a - b);
    for (const which of [0, 1]) {
      expect(lines(4, which)).toEqual([0, 19]);
      expect(lines(9, which)).toEqual([0, 9, 19]);
      expect(lines(25, which)).toEqual([0, 4, 9, 14, 19]);
    }
    expect(order.toSorted((a, b) => a - b)).toEqual(upTo(400).map((run) => run - 1));
  });

  test('values count by size, not as typed, and second seeds come last', () => {
    expect(coarseToFine({ axes: [axis('a', [5, 9, 1])], seeds: 2 })).toEqual([2, 4, 0, 3, 5, 1]);
  });

  test('a cell that has yet to run takes after the nearest that has', () => {
    expect(filledFromNearest([[0, null, null, null, null, 1]])).toEqual([[0, 0, 0, 1, 1, 1]]);
    expect(filledFromNearest([[null], [null]])).toEqual([[null], [null]]);
  });
});

const AXES = [axis('linkMbps', [10, 100, 1000]), axis('deadlineMs', [1, 2])];
const RESULTS = madeUp(
  AXES,
  {
    RA: ({ linkMbps, deadlineMs }, seed) => linkMbps + deadlineMs / 3 + seed,
    '=Mine, "v2"': ({ linkMbps }) => ({ scheme: 'plugged-in', latency: linkMbps === 10 ? null : 7 }),
  },
  2,
);
const STUDY = {
  version: 1,
  scenario: { kind: 'substation', seed: 1, schemes: [{ id: 'plugged-in', label: 'Mine' }] },
  axes: AXES,
  seeds: 2,
};

describe('a sweep table', () => {
  test('gives the same tables whatever order the runs ended in', () => {
    const table = new SweepTable(AXES);
    for (const run of coarseToFine(STUDY).toReversed()) table.add(RESULTS.rows.slice(2 * run, 2 * run + 2));
    expect(csvParts(table).join('')).toBe(csvOf(RESULTS));
    expect(csvParts(table, summaryTable).join('')).toBe(csvOf(RESULTS, summaryTable));
  });

  test('slices along one axis through a point', () => {
    const { axes, fixed, rows } = shelved(RESULTS).slice([1], [2, 0], 'latencyUs.p99');
    expect([axes, fixed.map(({ values }) => values)]).toEqual([[AXES[1]], [[1000]]]);
    const first = rows.filter(({ label, seed }) => label === 'RA' && seed === 1);
    expect(first.map(({ point, metrics }) => [point, metrics['latencyUs.p99']])).toEqual([
      [0, 1000 + 1 / 3 + 1],
      [1, 1000 + 2 / 3 + 1],
    ]);
  });

  test('a pinned run joins the lines on the values of both, but not along another axis', () => {
    const along = (key, values) =>
      shelved(madeUp([axis(key, values)], { RA: (at) => at[key] })).slice([0], [0]);
    const now = along('bays', [2, 4]);
    const { axes, rows } = withPinned(now, along('bays', [4, 8]));
    expect(rows.map(({ label, point }) => `${label} ${axes[0].values[point]}`)).toEqual([
      'RA 2',
      'RA 4',
      'RA (pinned) 4',
      'RA (pinned) 8',
    ]);
    expect(withPinned(now, along('hops', [4, 8]))).toBe(now);
  });
});

test('a lane’s reach is stated only if all deliveries are on time over one end of the axis', () => {
  const shares = {
    A: [1, 1, 0.9, 0],
    B: [0, 0.5, 0.5, 1],
    C: [1, 0, 1, 0],
    D: [1, 1, 1, 1],
    E: [0, 0, 0, 0],
  };
  const lanes = Object.entries(shares).map(([label, own]) => [
    label,
    ({ deadlineMs }) => ({ metrics: { onTimeRatio: own[deadlineMs - 1] } }),
  ]);
  expect(reachInWords(madeUp([axis('deadlineMs', [3, 1, 2, 4])], Object.fromEntries(lanes)))).toEqual([
    'As deadline varies, every delivery is on time up to 2 ms with A and from 4 ms with B.',
  ]);
});

describe('opening results', () => {
  const csv = csvOf(RESULTS);
  const json = jsonParts(shelved(RESULTS), STUDY).join('');
  const open = (files) => openResults(Object.entries(files).map(([name, text]) => new File([text], name)));

  test.each([
    ['the JSON export', { 'a.json': json }, STUDY],
    ['the JSON export in UTF-16', { 'a.json': Buffer.from(`\ufeff${json}`, 'utf16le') }, STUDY],
    ['results.csv', { 'a.csv': csv }, undefined],
    [
      'results.csv as a spreadsheet saves it',
      { 'a.csv': `\ufeff${csv.replaceAll('\n', '\r\n')}` },
      undefined,
    ],
    [
      'a whole folder',
      {
        'summary.csv': csvOf(RESULTS, summaryTable),
        'study.json': JSON.stringify(STUDY),
        'results.csv': csv,
      },
      STUDY,
    ],
  ])('%s gives the same rows, with a scheme that is not known here', async (_, files, study) => {
    const opened = await open(files);
    expect(csvParts(opened.table).join('')).toBe(csv);
    expect(opened.study).toEqual(study);
  });

  test.each([
    [json.slice(0, 900), /^a: not valid JSON/],
    [json.replace('"version":1', '"version":2'), 'a: version: this Sigscope reads version 1, not 2'],
    [json.replace('"point":0', '"point":6'), 'a: rows[0].point: the study has no such point'],
    [JSON.stringify(STUDY), /^a: (study|rows): is missing/],
    ['x,y\n1,2\n', 'a:1: these are not the columns of a sweep’s results.csv'],
    ['', 'a: it holds no results'],
  ])('a bad file is refused with its cause (%#)', async (text, message) => {
    const opening = open({ a: text });
    await expect(opening).rejects.toThrow(message);
    await expect(opening).rejects.toBeInstanceOf(InputError);
  });
});

describe('what can be varied', () => {
  test.each(KINDS.map(({ id }) => id))(
    'every parameter of %s starts with values that it may take',
    async (kind) => {
      const variables = variablesOf({ kind });
      for (const { axis: one } of variables) {
        const { axes } = await resolved({ scenario: { kind }, axes: [one] });
        expect(axes[0].values.length, one.key).toBeGreaterThan(1);
      }
      const keys = variables.map(({ axis: { key } }) => key);
      expect(keys).toEqual(expect.arrayContaining(['deadlineMs', 'device', 'deviceSpeed']));
      expect(keys.some((key) => /^pricesUs\.ecdsa\./.test(key))).toBe(true);
      expect(keys.some((key) => /^ecdsa.*\.curve$/.test(key))).toBe(true);
    },
  );

  test('an axis goes when its scheme does, and a study is never left without one', () => {
    const axes = [
      { key: 'ra.poolTokens', values: [1, 2] },
      { key: 'bays', values: [1, 2] },
    ];
    const scenario = { kind: 'substation', schemes: ['ecdsa'] };
    expect(axesFor(scenario, axes)).toEqual([axes[1]]);
    expect(axesFor(scenario, [axes[0]], ['topology', 'linkMbps']).map(({ key }) => key)).toEqual([
      'linkMbps',
    ]);
  });

  test.each(QUESTIONS)('the study $id resolves', async ({ plan }) => {
    expect((await resolved(plan)).axes).toHaveLength(plan.axes.length);
  });
});

test('a lane that is on time at one end of the axis alone is said to be so only there', () => {
  const lane = ({ lossPercent }) => ({ metrics: { onTimeRatio: lossPercent === 0 ? 1 : 0.9 } });
  expect(reachInWords(madeUp([axis('lossPercent', [0, 1, 2])], { A: lane }))).toEqual([
    'As frame loss varies, every delivery is on time only at 0% with A.',
  ]);
});

test('a point plays the seed nearest to its means, among those with the same winner', () => {
  const metric = { id: 'latencyUs.p99', better: 'lower' };
  // On average A wins with 100 against 101. Seed 1 is nearest to both means, but B wins it.
  const [a, b] = [
    [102, 90, 108],
    [100, 93, 110],
  ];
  const lanes = { A: (_, seed) => a[seed - 1], B: (_, seed) => b[seed - 1] };
  expect(typicalSeed(madeUp([axis('bays', [1])], lanes, 3).rows, metric)).toMatchObject({
    seed: 3,
    agrees: true,
  });
});

test('a pinned study says how it differs from the present one, defaults included', async () => {
  const axes = [{ key: 'linkMbps', values: [10, 100] }];
  const study = (keys, seeds = 1) =>
    resolved({ scenario: { kind: 'substation', schemes: ['ra'], ...keys }, axes, seeds });
  const pinned = await study({ deadlineMs: 4, device: 'zaurus', schemes: [{ id: 'ra', modulusBits: 1024 }] });
  const fixed = [{ ...pinned.axes[0], values: [10] }];
  expect(pinnedInWords(fixed, pinned, await study({ schemes: ['ra', 'lomos'] }, 3))).toMatchInlineSnapshot(
    `"link speed 10 Mbit/s; deadline 4 ms (now 2 ms); device Sharp Zaurus (now BeagleBoard-X15); RA: Modulus 1,024 bits (now 2,048 bits); 1 seed (now 3)"`,
  );
  expect(pinnedInWords([], await study({}), await study({ deadlineMs: 2 }))).toBe('');
  const byDevice = { ...(await study({})), axes: [{ key: 'device', values: ['zaurus', 'core-i3'] }] };
  expect(pinnedInWords([], await study({}), byDevice)).toBe('device BeagleBoard-X15 (now varied)');
});
