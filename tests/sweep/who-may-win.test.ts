import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { run, sweep } from '../../sim/index.ts';
import { csvParts, jsonParts, openResults } from '../../sim/features/explore/files.ts';
import { reachInWords } from '../../sim/features/explore/reach.ts';
import { SweepTable } from '../../sim/features/explore/sweep-table.ts';
import { cdfFigure } from '../../sim/features/sweep/figures/cdf-figure.ts';
import { sheetOf } from '../../sim/charts/print.ts';
import { lineFigure } from '../../sim/features/sweep/figures/line-figure.ts';
import { mapFigure } from '../../sim/features/sweep/figures/map-figure.ts';
import { cautionsOf } from '../../sim/features/sweep/cautions.ts';
import { resultsTable, summaryTable } from '../../sim/features/sweep/csv.ts';
import { disqualificationAt, disqualificationsInWords } from '../../sim/features/sweep/disqualification.ts';
import { findingsOf } from '../../sim/features/sweep/findings.ts';
import { byPoint } from '../../sim/features/sweep/grouping.ts';
import { bestOf, reasonsAt } from '../../sim/features/sweep/ranking.ts';
import { readResults } from '../../sim/features/sweep/read-results.ts';
import { scenarioAt } from '../../sim/features/sweep/study.ts';
import { metricNamed } from '../../sim/scenarios/metrics.ts';
import { csvOf, madeUp, TINY } from './support.ts';
import { csvRecords } from '../csv.ts';

const P99 = metricNamed('latencyUs.p99');
const X = { key: 'x', title: 'Rate', unit: 'per s', scale: 'linear', values: [10, 20, 30, 40] };
const Y = { key: 'y', title: 'Device', scale: 'category', values: ['slow', 'fast'] };

const LATE = { id: 'misses-deadline', reason: 'misses the deadline' };
const BROKEN = { id: 'broken', reason: 'is broken' };
const dryAfter = (seconds) => ({ id: 'runs-dry', reason: `runs dry after ${seconds} s` });

const MIXED = [
  'none',
  'ecdsa',
  'ed25519',
  { id: 'rsa', modulusBits: 512 },
  { id: 'lomos', coverage: 'essential' },
  'hash-list',
  'hmac-group',
  { id: 'multi-mac', coalition: 1, forgeryBits: 112 },
];
const mixed = await sweep(
  { ...TINY, bays: 3, drainS: 0.1 },
  { schemes: MIXED, axes: [{ key: 'deadlineMs', values: [0.2, 50] }] },
);
const MIXED_RESULTS = { axes: mixed.study.axes, rows: mixed.rows };

test('by mean latency, the winner at each point is the verdict’s', async () => {
  const winners = [];
  for (const [point, rows] of byPoint(mixed.rows)) {
    const { verdict, lanes } = await run(scenarioAt(mixed.study, point));
    const { labels, missDeadline } = bestOf(rows, metricNamed('latencyUs.mean'));
    expect(missDeadline ? null : labels[0]).toBe(verdict.winner);
    expect(rows.map(({ cannotWin }) => cannotWin)).toEqual(lanes.map(({ cannotWin }) => cannotWin));
    winners.push(verdict.winner);
  }
  expect(winners).toEqual([null, expect.stringMatching(/^(ECDSA|Ed25519)$/)]);
});

test('both tables say why a lane cannot win, and the reasons are read back', () => {
  const ids = {
    none: 'unsigned',
    ecdsa: '',
    ed25519: '',
    rsa: 'weak',
    lomos: 'partial-coverage',
    'hash-list': 'broken',
    'hmac-group': 'forgeable',
    'multi-mac': 'forgeable',
  };
  for (const table of [resultsTable, summaryTable]) {
    const lines = csvRecords(csvOf(MIXED_RESULTS, table)).filter(({ point }) => point === '1');
    expect(Object.fromEntries(lines.map(({ scheme, cannotWin }) => [scheme, cannotWin]))).toEqual(ids);
    expect(lines.find(({ scheme }) => scheme === 'lomos').cannotWinReason).toMatch(/^covers only \d+ bits$/);
  }
  const text = csvOf(MIXED_RESULTS);
  expect(Object.keys(csvRecords(text)[0])).toEqual(expect.arrayContaining(['runsDryAtS', 'shortFormRatio']));
  expect(readResults('r.csv', text).rows).toEqual(mixed.rows);
  expect(() => readResults('r.csv', text.replace(',unsigned,', ',odd,'))).toThrow('r.csv:2: cannotWin is');
});

describe('over seeds', () => {
  const rowsOf = (...seeds) => madeUp([], { A: (_, seed) => seeds[seed - 1] }, seeds.length).rows;

  test('a lane must be able to win in each, and the most serious reason is given', () => {
    expect(disqualificationAt(rowsOf(1, 1))).toBeNull();
    expect(disqualificationAt(rowsOf(1, { cannotWin: LATE }, 1)).reason).toBe(
      'misses the deadline in 1 of 3 seeds',
    );
    const reasons = [LATE, dryAfter(4), dryAfter(5)].map((cannotWin) => ({ cannotWin }));
    expect(disqualificationAt(rowsOf(...reasons))).toEqual({
      id: 'runs-dry',
      reason: 'runs dry in 2 of 3 seeds',
    });
  });

  test('one that sends nothing is left out of the means, and does not count against a lane', async () => {
    const scenario = {
      kind: 'substation',
      schemes: [{ id: 'ra', coverage: 'whole' }],
      deadlineMs: 50,
      faultsPerS: 1,
      durationS: 0.2,
    };
    const { rows } = await sweep(scenario, { seeds: 8 });
    const busy = rows.filter(({ metrics }) => metrics.expected > 0);
    expect(busy.length).toBeGreaterThan(1);
    expect(busy.length).toBeLessThan(8);
    const summary = csvRecords(csvOf({ axes: [], rows }, summaryTable));
    const line = (id) => summary.find(({ metric }) => metric === id);
    expect(line('onTimeRatio')).toMatchObject({ mean: '1', seeds: String(busy.length), cannotWin: '' });
    for (const id of ['deliveryRatio', 'authBytesPerMessage', 'phasesUs.verify'])
      expect(line(id).seeds, id).toBe(String(busy.length));
  });
});

describe('where no lane meets the deadline', () => {
  const lanes = {
    Broken: () => ({ latency: 1, cannotWin: BROKEN }),
    Steady: ({ x }) => ({ latency: 100, cannotWin: x > 10 ? LATE : null }),
    Dropper: ({ x }) => ({ latency: 6, delivered: x > 20 ? 0.4 : 1, cannotWin: LATE }),
  };
  const results = madeUp([X], lanes);

  test('the best sound lane is named, but not as a winner', () => {
    expect(findingsOf(results, P99)).toEqual([
      'By 99th percentile latency, among sound schemes, Steady wins at 10 per s; Dropper is best but misses the deadline at 20 per s; Steady is best but misses the deadline from 30 to 40 per s.',
    ]);
  });

  test('a lane that looks quicker only because it drops deliveries says so', () => {
    expect(Object.fromEntries(reasonsAt(byPoint(results.rows).get(3), P99))).toEqual({
      Broken: 'is broken',
      Steady: 'misses the deadline',
      Dropper: 'misses the deadline, and verifies only 40%',
    });
    expect(lineFigure(results, P99).notes).toContain(
      'Too few deliveries are verified to compare Dropper from 30 to 40 per s.',
    );
  });

  test('a lane that is quick but loses deliveries gives its share on time', () => {
    const metrics = { 'latencyUs.p99': 20, deliveryRatio: 0.89, onTimeRatio: 0.89 };
    const { rows } = madeUp([], { A: () => ({ metrics, cannotWin: LATE }) });
    expect(reasonsAt(rows, P99).get('A')).toBe('misses the deadline, with 89% on time');
  });

  test('a map marks it, and shows no unsound lane even if there is no other', () => {
    const { Broken, Steady } = lanes;
    const sound = (at) => (at.y === 'slow' && at.x === 40 ? { cannotWin: dryAfter(1) } : Steady(at));
    const { cells, regions, notes } = mapFigure(madeUp([X, Y], { Broken, A: sound }), P99);
    expect(cells[0].map((cell) => regions[cell].label)).toEqual([
      'A',
      'A (misses)',
      'A (misses)',
      'No scheme',
    ]);
    expect(regions.map(({ missDeadline }) => missDeadline)).toEqual([false, true, false]);
    expect(notes).toContain(
      'Cannot win: Broken (is broken); A (misses the deadline at 5 points, and runs dry after 1 s at 1 point).',
    );
  });

  test('a printed figure gives each reason in its caption, and beside a line that wins nowhere', () => {
    const figure = lineFigure(results, P99);
    expect(figure.notes).toContain(
      'Cannot win: Broken (is broken); Steady (misses the deadline from 20 to 40 per s); Dropper (misses the deadline).',
    );
    expect(sheetOf(figure, { bare: true }).shapes.map(({ text }) => text)).toContain('(is broken)');
    expect(cdfFigure(byPoint(results.rows).get(0)).notes).toContain(
      'Cannot win: Broken (is broken); Dropper (misses the deadline).',
    );
  });
});

test('a lane that is on time, but would run dry after the run, gives way to a slower one', async () => {
  const schemes = [
    { id: 'ra', coverage: 'whole' },
    { id: 'ecdsa', poolTokens: 0 },
  ];
  const scenario = { ...TINY, schemes, bays: 4, faultsPerS: 100, deadlineMs: 2000, drainS: 2 };
  const { rows } = await sweep(scenario, {});
  const [ra] = rows;
  expect(ra.metrics.onTimeRatio).toBe(1);
  expect(ra.metrics.runsDryAtS).toBeGreaterThan(scenario.durationS);
  expect(reasonsAt(rows, P99).get('RA')).toMatch(/^runs dry after/);
  expect(bestOf(rows, metricNamed('phasesUs.sign')).labels).toEqual(['ECDSA']);
});

test('lanes that are all partial are all said to be, and none wins', () => {
  const partial = (bits) => ({ id: 'partial-coverage', reason: `covers only ${bits} bits` });
  const results = madeUp([X], {
    A: ({ x }) => ({ latency: x, cannotWin: partial(x) }),
    B: ({ x }) => ({ latency: 25, cannotWin: partial(x) }),
  });
  expect(disqualificationsInWords(results)).toEqual(['Cannot win: A and B (each covers only some bits).']);
  expect(findingsOf(results, P99)).toEqual([
    'By 99th percentile latency, none wins at any of the 4 points.',
    'B overtakes A at about 25 per s (between 20 and 30), but cannot win there.',
  ]);
});

test('a lane that is on time only until its reserve runs dry says so with its reach', () => {
  const lane = ({ x }) => ({ metrics: { onTimeRatio: x < 30 ? 1 : 0.5 }, cannotWin: dryAfter(80 / x) });
  expect(reachInWords(madeUp([X], { A: lane }))).toEqual([
    'As rate varies, every delivery is on time up to 20 per s with A (runs dry after 4 s).',
  ]);
  const broken = (at) => ({ metrics: { ...lane(at).metrics, runsDryAtS: 80 / at.x }, cannotWin: BROKEN });
  expect(reachInWords(madeUp([X], { A: broken }))).toEqual([
    'As rate varies, every delivery is on time up to 20 per s with A (is broken, and runs dry after 4 s).',
  ]);
});

describe('rows that were stored without reasons', () => {
  const withoutReasons = (results) => {
    const [header, ...lines] = csvOf({
      ...results,
      rows: results.rows.map((row) => ({ ...row, cannotWin: null })),
    }).split('\n');
    const at = header.split(',').indexOf('cannotWin');
    return [header, ...lines].map((line) => line.split(',').toSpliced(at, 2).join()).join('\n');
  };
  const idsOf = (rows) => rows.map(({ cannotWin }) => cannotWin?.id);

  test('get the same reasons from their columns, as CSV and as JSON', async () => {
    const reasonsOf = (rows) => rows.map(({ cannotWin }) => cannotWin);
    expect(reasonsOf(readResults('r.csv', withoutReasons(MIXED_RESULTS)).rows)).toEqual(
      reasonsOf(mixed.rows),
    );
    const json = JSON.stringify(mixed, (key, value) => (key === 'cannotWin' ? undefined : value));
    const { table } = await openResults([new File([json], 'results.json')]);
    expect(idsOf([0, 1].flatMap((point) => table.rowsAt(point)))).toEqual(idsOf(mixed.rows));
  });

  test('tolerate misses only on a radio channel, and lose their shares of nothing', () => {
    const some = { expected: 100, deliveryRatio: 1, onTimeRatio: 0.92 };
    const read = (metrics) =>
      readResults('r.csv', withoutReasons(madeUp([], { A: () => ({ metrics }) }))).rows[0];
    expect(idsOf([read(some), read({ ...some, channelLoad: 0.1 })])).toEqual(['misses-deadline', undefined]);
    const zeros = {
      sent: 0,
      expected: 0,
      onTimeRatio: 0,
      deliveryRatio: 0,
      authBytesPerMessage: 0,
      'phasesUs.sign': 0,
    };
    expect(Object.values(read(zeros).metrics)).toEqual([0, 0, null, null, null, null]);
  });

  test('open in the page from a frozen folder', async () => {
    const files = ['study.json', 'results.csv'].map(
      (name) => new File([readFileSync(new URL(`../stored/version-1/sweep/${name}`, import.meta.url))], name),
    );
    const { table } = await openResults(files);
    expect(idsOf(table.rowsAt(1))).toEqual(['misses-deadline', 'partial-coverage']);
    const doubt = expect.stringContaining('whether a reserve would run dry');
    expect(cautionsOf(table.slice([0], [0], P99.id))).toContainEqual(doubt);
    const fresh = new SweepTable(mixed.study.axes);
    fresh.add(mixed.rows);
    expect(cautionsOf(fresh.slice([0], [0], P99.id))).not.toContainEqual(doubt);
  });
});

describe('control characters and bidirectional controls', () => {
  const ODD = 'a\u001b[2J\u009b\u202eb';
  const HARMFUL = /[\u001b\u009b\u202e]/; // eslint-disable-line no-control-regex

  test('reach no table and no figure from a study', async () => {
    const axis = { key: ODD, title: ODD, unit: ODD, values: [ODD, 'plain'], set: { bays: [2, 3] } };
    const { study, rows } = await sweep(TINY, { schemes: [{ id: 'hmac', label: ODD }], axes: [axis] });
    const results = { axes: study.axes, rows };
    const text = csvOf(results);
    expect(text + csvOf(results, summaryTable)).not.toMatch(HARMFUL);
    expect(
      sheetOf(lineFigure(results, P99))
        .shapes.map((shape) => shape.text)
        .join(),
    ).not.toMatch(HARMFUL);
    expect(readResults('r.csv', text, study.axes).rows.map(({ point }) => point)).toEqual([0, 1]);
  });

  test('are not read back from a stored table or export', async () => {
    const results = madeUp([], { LABEL: () => 1 });
    const table = new SweepTable([]);
    table.add(results.rows);
    const study = { version: 1, scenario: { kind: 'substation', seed: 1, schemes: [] }, axes: [], seeds: 1 };
    const stored = [
      csvParts(table).join('').replace('LABEL', ODD),
      jsonParts(table, study).join('').replace('"LABEL"', JSON.stringify(ODD)),
    ];
    for (const text of stored) {
      const opened = await openResults([new File([text], 'results')]);
      expect([...opened.table.schemes.keys()]).toEqual(['a\ufffd[2J\ufffd\ufffdb']);
    }
  });
});
