import { describe, expect, test } from 'vitest';
import { inspect, list, run, sweep } from '../../sim/index.ts';
import { metricsIn } from '../../sim/features/sweep/metrics.ts';
import { readResults } from '../../sim/features/sweep/read-results.ts';
import { resolveStudy, scenarioAt } from '../../sim/features/sweep/study.ts';
import { csvOf, TINY } from './support.ts';

const resolve = (axes, options = {}) => resolveStudy({ scenario: TINY }, { axes, ...options }, undefined);

describe('axes', () => {
  test.each([
    ['deadlineMs', { from: 1, to: 2, steps: 5 }, [1, 1.25, 1.5, 1.75, 2]],
    ['deadlineMs', { from: 0.1, to: 100, steps: 7, scale: 'log' }, [0.1, 0.316, 1, 3.16, 10, 31.6, 100]],
    ['deadlineMs', { from: 1000, to: 1001, steps: 3 }, [1000, 1000.5, 1001]],
    ['bays', { from: 2, to: 5 }, [2, 3, 4, 5]],
    ['bays', { from: 1, to: 3, steps: 20 }, [1, 2, 3]],
    ['samplesPerS', { from: 1, to: 4500 }, [4000]],
  ])('%s over %o', async (key, range, values) => {
    expect((await resolve([{ key, range }])).axes[0].values).toEqual(values);
  });

  test.each([
    [[{ key: 'deadlinMs', values: [1] }], /did you mean deadlineMs/],
    [[{ key: 'deadlineMs', values: [1, 2, -1] }], /deadlineMs: -1 is out of range/],
    [[{ key: 'ra.poolTokens', values: [1, 'many'] }], /ra.poolTokens: expected a number/],
    [[{ key: 'tesla.intervalMs', values: [1] }], /no scheme called tesla/],
    [[{ key: 'device', values: ['zaurus', 'zaurs'] }], /did you mean zaurus/],
    [[{ key: 'pricesUs.ecdsa.verfy', values: [1] }], /did you mean ecdsa.verify/],
    [[{ key: 'bays', values: [2, 2] }], /2 is there twice/],
    [[{ key: 'seed', values: [1] }], /number of seeds/],
    [[{ key: 'cableM', range: { from: 0, to: 9, scale: 'log' } }], /above zero/],
    [[{ key: 'x', values: [1, 2], set: { bays: [2] } }], /needs 2 entries/],
    [
      [
        { key: 'bays', values: [2] },
        { key: 'x', values: [1], set: { bays: [3] } },
      ],
      /varied twice/,
    ],
    [
      ['cableM', 'deadlineMs', 'linkMbps'].map((key) => ({ key, range: { from: 1, to: 9, steps: 1000 } })),
      /1,000,000,000 runs .* limit of 100,000/,
    ],
  ])('bad axes are refused before any work: %#', async (axes, message) => {
    await expect(resolve(axes)).rejects.toThrow(message);
  });

  test('a resolved study reads back as itself, and a later version is refused', async () => {
    const study = await resolve([{ key: 'ra.poolTokens', range: { from: 1, to: 99, scale: 'log' } }], {
      seeds: 3,
    });
    expect(study.scenario.crypto).toBe('modelled');
    const again = (scenario) => resolveStudy({ scenario }, {}, undefined);
    expect(await again(JSON.parse(JSON.stringify(study)))).toEqual(study);
    await expect(again({ ...study, version: 2 })).rejects.toThrow(/reads version 1/);
  });
});

test('each row is what an ordinary run of its point gives, and survives the CSV', async () => {
  const together = { 'ra.modulusBits': [1024, 2048], 'rsa.modulusBits': [1024, 2048] };
  const { study, rows } = await sweep(TINY, {
    schemes: ['ra', 'rsa'],
    seed: 7,
    seeds: 2,
    axes: [
      { key: 'level', values: [80, 112], set: together },
      { key: 'device', values: ['zaurus', 'core-i3'] },
    ],
  });
  expect(rows).toHaveLength(16);
  for (const row of rows.filter(({ seed }) => seed === 8)) {
    const lane = (await run(scenarioAt(study, row.point, row.seed))).lanes.find(
      ({ label }) => label === row.label,
    );
    expect([row.digest, row.metrics['latencyUs.p99'], row.metrics['cdfUs.50']]).toEqual([
      lane.digest,
      lane.latencyUs.p99,
      lane.latencyUs.p50,
    ]);
    expect(row.securityBits).toBe(row.scheme === 'rsa' ? row.settings.level : lane.securityBits);
  }
  expect(metricsIn(rows)).toContainEqual(
    expect.objectContaining({ id: 'events.firstCopyUs.max', unit: 'µs' }),
  );

  const text = csvOf({ axes: study.axes, rows });
  const asExcelSaves = `\ufeff${text.replaceAll('\n', '\r\n')}\r\n`;
  expect(readResults('results.csv', text, study.axes).rows).toEqual(rows);
  const guessed = readResults('results.csv', asExcelSaves);
  expect(guessed.rows).toEqual(rows);
  expect(guessed.axes.map(({ key }) => key)).toEqual(['level', 'device']);
});

test('the library lists the ready-made studies, and sweeps one by its id', async () => {
  const { id, metric } = (await list()).studies.find((study) => study.id === 'aggregates');
  const { rows } = await sweep(id, { schemes: ['rsa'], axes: [{ key: 'hops', values: [3] }] });
  expect(rows.map(({ metrics }) => metrics[metric])).toEqual([3 * 256]);
});

test.each([
  [() => run(TINY, { shemes: [] }), 'did you mean schemes?'],
  [() => run(TINY, { schemes: 'ra' }), 'schemes: expected a list'],
  [() => run(TINY, { files: ['bay.pcap'] }), 'files[0]: expected a File'],
  [() => sweep(TINY, { vary: [] }), 'vary: unknown parameter'],
  [() => inspect('bay.pcap'), 'expected a File'],
])('the library refuses a wrong argument as bad input: %#', async (call, fault) => {
  await expect(call()).rejects.toMatchObject({ name: 'InputError', message: expect.stringContaining(fault) });
});

test('a device’s speed divides its times, borrowed ones too, and a set price holds as given', async () => {
  const { rows } = await sweep(TINY, {
    schemes: ['ecdsa'],
    set: { device: 'tesla-k40c', 'pricesUs.ecdsa.sign': 7 },
    axes: [{ key: 'deviceSpeed', values: [1, 4] }],
  });
  const [slow, fast] = rows.map(({ metrics }) => metrics);
  expect(slow['phasesUs.verify'] / fast['phasesUs.verify']).toBeCloseTo(4, 3);
  expect([slow['phasesUs.sign'], fast['phasesUs.sign']]).toEqual([7, 7]);
  expect(rows[1].timings).toBe('user-supplied+estimated');
});

test('a refused lane and a failed point give their causes, and the rest goes on', async () => {
  const { rows } = await sweep(TINY, {
    schemes: ['lomos', 'ra'],
    axes: [{ key: 'lomos.height', values: [2, 10] }],
  });
  expect(rows.map(({ status }) => status)).toEqual(['refused', 'ok', 'ok', 'ok']);
  expect(rows[0].cause).toMatch(/leaves|height/);
  expect(rows[1].digest).toBe(rows[3].digest);

  const silent = await sweep(TINY, { schemes: ['ra'], axes: [{ key: 'goose', values: [false, true] }] });
  expect(silent.rows.map(({ status }) => status)).toEqual(['failed', 'ok']);
  expect(silent.rows[0].cause).not.toBe('');
});
