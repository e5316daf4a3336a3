import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openFile } from '../../sim/formats/open-file.ts';
import { linksAt } from '../../sim/net/movement/trace.ts';
import { keysForTrace } from '../../sim/kinds/wireless/traces.ts';
import { scenarioFor } from '../../sim/scenarios/files.ts';
import { whereIs, withWarnings } from './movement-builders.ts';

const open = async (content) => (await openFile(new File([content], 'walk.movements'))).trace;

// Node 0 walks east, node 1 pauses and then walks north, and node 2 has its first waypoint late.
const FLAT = '0.0 0.0 0.0 10.0 100.0 0.0\n0.0 300.0 0.0 4.0 300.0 0.0 8.0 300.0 4.0E1\n6.0 900.0 0.0\n';
const RAISED =
  '0.0 0.0 0.0 0.0 10.0 100.0 0.0 0.0\n0.0 300.0 0.0 5.0 4.0 300.0 0.0 5.0 8.0 300.0 4.0E1 9.0\n6.0 900.0 0.0 0.0\n';

test('each line is a node that is there from time zero, moves straight and stays at its last waypoint', async () => {
  const trace = await open(FLAT);
  expect(trace).toMatchObject({
    format: 'bonnmotion',
    ids: ['0', '1', '2'],
    startS: 0,
    durationS: 10,
    notes: [{ about: 'taken', text: 'Read 3 nodes and 6 waypoints.' }],
  });
  expect([2, 6, 99].map((time) => whereIs(trace, '1', time)[1])).toEqual([0, 20, 40]);
  expect(whereIs(trace, '2', 0)).toEqual([900, 0]);
  expect([4, 6].map((time) => linksAt(trace, time, 250))).toEqual([0, 1]);
  const file = { name: 'walk.movements', content: 'movement trace', trace } as const;
  expect({ ...scenarioFor(file), ...keysForTrace([file], {}) }).toMatchObject({
    kind: 'adhoc',
    durationS: 10,
  });
});

test.each([
  ['gzip', gzipSync(FLAT)],
  ['tabs, CRLF and a byte-order mark', `\ufeff${FLAT.replaceAll(' ', '\t').replaceAll('\n', '\r\n')}`],
  ['comments and blank lines', `# three nodes\n\n${FLAT}\n`],
  ['whole numbers and no last line end', FLAT.replaceAll('.0', '').trim()],
])('%s make no difference', async (_, content) => {
  expect(await open(content)).toEqual(await open(FLAT));
});

test.each([
  ['with its header', `#3D\n${RAISED}`, []],
  ['gzipped', gzipSync(`#3D\n${RAISED}`), []],
  ['without its header', RAISED, [expect.stringContaining('no "#3D" line says so')]],
])('3D movement %s is flattened, with a note', async (_, content, warnings) => {
  const trace = await open(content);
  expect(withWarnings(trace)).toEqual({ ...withWarnings(await open(FLAT)), warnings });
  expect(trace.notes.at(-1).text).toContain('Left out the height of 1 node');
});

test('the header decides where twelve numbers fit both forms', async () => {
  const line = '0 1 2 3 4 5 6 7 8 9 10 11\n';
  expect([(await open(line)).durationS, (await open(`#3D\n${line}`)).durationS]).toEqual([9, 8]);
  expect(withWarnings(await open(line)).warnings).toEqual([expect.stringContaining('would also fit a z')]);
});

test('nodes that never move have one waypoint each', async () => {
  expect(await open('0.0 1.0 2.0\n0.0 3.0 0.0\n')).toMatchObject({
    format: 'bonnmotion',
    nodes: 2,
    durationS: 0,
  });
});

test('a first line that is longer than the start of the file is read', async () => {
  const line = Array.from({ length: 9000 }, (_, time) => `${time}.0 ${time % 7}.5 2.25`).join(' ');
  expect(await open(`${line}\n${line}\n`)).toMatchObject({ nodes: 2, durationS: 8999 });
});

test('a cut-off file keeps its whole lines', async () => {
  expect(withWarnings(await open(FLAT.slice(0, -5)))).toMatchObject({
    nodes: 2,
    warnings: ['The file is cut off at line 3. Used the nodes on the lines before it.'],
  });
});

test.each([
  [
    `${FLAT}0.0 1.0 2.0 3.0 4.0\n`,
    'line 4: it has 5 numbers, but each of BonnMotion’s waypoints is a time, x and y',
  ],
  [`${FLAT}5.0 1.0 2.0 3.0 4.0 5.0\n`, 'line 4: time runs backwards, from 5 s to 3 s'],
  [`${FLAT}0.0 NaN 2.0\n`, 'line 4: x is "NaN", which is not a number'],
  [`${FLAT}0.0 1.0 2.0 #N/A 1.0 2.0\n`, 'line 4: the time is "#N/A"'],
  [
    FLAT.replaceAll('.', ','),
    'line 1: the time is "0,0", which is not a number; write it with a decimal point',
  ],
  ['0.0 10.0 20.0\n1.0 11.0 20.0\n2.0 12.0 20.0\n', 'the type of this file is unknown'],
  ['0 0.0 10.0 20.0\n0 1.0 11.0 20.0\n1 0.0 12.0 20.0\n', 'the type of this file is unknown'],
])('fault %# is named', async (content, message) => {
  await expect(open(content)).rejects.toThrow(message);
});
