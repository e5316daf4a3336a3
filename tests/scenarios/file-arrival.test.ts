// A file means the same however it arrives.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openFile } from '../../sim/formats/open-file.ts';
import { writeSavedRun } from '../../sim/formats/saved-run/saved-run.ts';
import { run, sweep } from '../../sim/index.ts';
import { openNamed } from '../../sim/run/attachments.ts';
import { prepare } from '../../sim/scenarios/prepare.ts';
import { sourceAfter } from '../../sim/scenarios/several-files.ts';
import { frameOf, goosePdu, pcap } from '../formats/builders.ts';
import { STATION } from '../formats/scl-builders.ts';

const upTo = (count) => Array.from({ length: count }, (_, i) => i);
const lines = (count, line) => upTo(count).map(line).join('\n');
/** The second node comes into range of the first only towards the end. */
const approach = (step, steps) => Math.max(100, 2000 - (1900 * step) / (steps - 2));

const captureOf = (size) =>
  pcap(upTo(size).map((sqNum) => ({ ns: sqNum * 1.5e9, frame: frameOf(goosePdu({ sqNum })) })));

/** For each type of file: its kind of run, its key, and a file of a size from 3 to 6. */
const TYPES = {
  capture: ['substation', 'capture', captureOf],
  SCL: ['substation', 'scl', () => STATION],
  'table of messages': [
    'substation',
    'messages',
    (size) => `time,source,size\n${lines(size, (i) => `${2 * i},S${i % 2},60`)}`,
  ],
  'table of positions': [
    'adhoc',
    'movement',
    (size) => `time,id,x,y\n${lines(size, (i) => `${40 * i},a,0,0\n${40 * i},b,${approach(i, size)},0`)}`,
  ],
  'ns-2 movement': [
    'adhoc',
    'movement',
    (size) =>
      `${lines(2, (i) => `$node_(${i}) set X_ ${2000 * i}\n$node_(${i}) set Y_ 0`)}\n$ns_ at ${size} "$node_(1) setdest 100 0 20"\n`,
  ],
  FCD: [
    'vehicular',
    'movement',
    (size) =>
      `<fcd-export>${lines(size, (i) => `<timestep time="${30 * i}"><vehicle id="a" x="0" y="0"/><vehicle id="b" x="${approach(i, size)}" y="0"/></timestep>`)}</fcd-export>`,
  ],
  'FCD as CSV': [
    'vehicular',
    'movement',
    (size) =>
      `timestep_time;vehicle_id;vehicle_x;vehicle_y\n${lines(size, (i) => `${30 * i};a;0;0\n${30 * i};b;${approach(i, size)};0`)}\n`,
  ],
  'BonnMotion movement': [
    'adhoc',
    'movement',
    (size) => `0.0 0.0 0.0\n0.0 2000.0 0.0 ${30 * size}.0 100.0 0.0\n`,
  ],
  'Wireshark’s packet list': [
    'substation',
    'messages',
    (size) =>
      `No.,Time,Source,Destination,Protocol,Length,Info\n${lines(size, (i) => `${i + 1},${2 * i},02:00:00:00:00:01,01:0c:cd:01:00:01,GOOSE,119,`)}\n`,
  ],
  'AS relationships': ['bgpsec', 'topology', (size) => lines(20 * size, (i) => `1|${i + 2}|-1`)],
  'device profile': [
    'substation',
    'device',
    (size) => `name: Mine\nprices: [{op: ecdsa.verify, us: ${size}}]`,
  ],
};

const jsonFile = (value) => new File([JSON.stringify(value)], 'scenario.json');
const ownKeys = fc.record(
  {
    durationS: fc.constantFrom(0.05, 0.4),
    warmupS: fc.constantFrom(0, 0.1),
    deadlineMs: fc.constantFrom(3, 80),
    seed: fc.integer({ min: 1, max: 9 }),
  },
  { requiredKeys: [] },
);

test.each(Object.entries(TYPES))(
  '%s: the run is the same however the file arrives',
  async (_, [kind, key, write]) => {
    const property = fc.asyncProperty(fc.integer({ min: 3, max: 6 }), ownKeys, async (size, own) => {
      const file = new File([write(size)], 'input.dat');
      const opened = await openFile(file);
      const set = { ...own, crypto: 'modelled' };
      const open = (name) => openNamed([file], name);
      const ready = async (source, changes = {}) =>
        prepare(await source, { schemes: ['none'], ...changes }, open);
      const fromFile = async (one) => ({ file: await openFile(one) });

      const alone = await ready({ file: opened }, { set });
      const { scenario } = alone.setup;
      const dropped = await ready(sourceAfter({ kind: 'substation' }, [opened], open));
      const saved = writeSavedRun('a.sigscope', { run: { scenario: alone.written }, files: [file] });
      const ways = {
        'named in a scenario': ready(fromFile(jsonFile({ kind, [key]: file.name, ...set }))),
        'beside a scenario': ready({ scenario: { kind, ...set }, beside: [opened] }),
        'set on the command line': ready({ scenario: { kind } }, { set: { [key]: file.name, ...set } }),
        'dropped on the page, then changed': ready({ scenario: { ...dropped.written, ...set } }),
        'in a saved run': ready(fromFile(saved)),
        'in a result': ready(fromFile(jsonFile({ scenario, lanes: [] }))),
      };
      for (const [way, prepared] of Object.entries(ways))
        expect((await prepared).setup.scenario, way).toEqual(scenario);

      const { digest } = (await run(file, { schemes: ['none'], set })).lanes[0];
      const axes = [{ key, values: [file.name] }];
      for (const { rows } of [
        await sweep(saved),
        await sweep({ kind }, { schemes: ['none'], set, axes, files: [file] }),
      ])
        expect(rows.map((row) => row.digest)).toEqual([digest]);
    });
    await fc.assert(property, { seed: 1, numRuns: 2, examples: [[4, {}]] });
  },
);

const capture = new File([captureOf(5)], 'bus.pcap');
const naming = { kind: 'substation', capture: 'bus.pcap', crypto: 'modelled', schemes: ['none'] };
const sentBy = async (what) => (await run(what, { files: [capture] })).lanes[0].sent;

test('a scenario replays all of the capture that it names, unless it sets its own duration or declines', async () => {
  expect(await sentBy(naming)).toBe(5);
  expect(await sentBy({ ...naming, durationS: 0.1 })).toBe(1);
  expect(await sentBy({ ...naming, fileDefaults: false })).toBe(2);
});

test('what was stored before files had defaults still runs for the usual 3 s', async () => {
  expect(await sentBy(writeSavedRun('old', { run: { scenario: naming }, files: [capture] }))).toBe(2);
  const varied = {
    scenario: { ...naming, capture: undefined },
    axes: [{ key: 'capture', values: ['bus.pcap'] }],
  };
  for (const study of [{ scenario: naming }, varied]) {
    const sent = async (more) =>
      (await sweep({ ...study, ...more }, { files: [capture] })).rows[0].metrics.sent;
    expect(await sent({ record: {} })).toBe(2);
    expect(await sent({})).toBe(5);
  }
});

test('a run that is nearly as long as its trace does not start so late that it passes the end', async () => {
  const file = await openFile(new File([TYPES.FCD[2](4)], 'cars.xml'));
  const startS = async (set) => (await prepare({ file }, { set })).setup.scenario.movementStartS;
  expect(await startS({})).toBeGreaterThan(45);
  expect(await startS({ durationS: 90 })).toBe(0);
});
