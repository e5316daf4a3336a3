import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openFile } from '../../sim/formats/open-file.ts';
import { linksAt } from '../../sim/net/movement/trace.ts';
import { fcd, timestep, withWarnings } from './movement-builders.ts';

const open = async (content) => (await openFile(new File([content], 'traffic'))).trace;

const car = (id, x, speed) => ({
  kind: 'vehicle',
  id,
  x,
  y: -2,
  angle: 90,
  type: 'car',
  speed,
  pos: x,
  lane: 'a_0',
});
const ann = (x, y, speed) => ({
  kind: 'person',
  id: 'ann',
  x,
  y,
  angle: 90,
  type: 'adult',
  speed,
  pos: x,
  edge: 'a',
});
const box = { ...ann(60, 9, 0), kind: 'container', id: 'box', type: 'DEFAULT_CONTAINERTYPE' };

// "ann" boards a taxi that leaves after 3 s. Another car is teleported at 3 s, and nobody is listed at 5 s.
const STEPS = [
  [],
  [ann(10, 5, 1), box],
  [car('taxi', 12, 12), ann(12, -2, 12), car('jammed', 200, 0), box],
  [car('taxi', 24, 12), ann(24, -2, 12), car('jammed', 900, 9)],
  [car('jammed', 909, 9)],
  [],
  [car('jammed', 990, 9), car('late', 999, 3)],
];

const element = ({ kind, ...attributes }) =>
  `<${kind} ${Object.entries(attributes)
    .map(([name, value]) => `${name}="${value}"`)
    .join(' ')}/>`;
const XML = fcd(STEPS.map((listed, time) => timestep(time, ...listed.map(element))));

/** A table with a row for each listing, and one for each empty timestep. */
const table = (header, cellsOf) =>
  [
    header,
    ...STEPS.flatMap((listed, time) =>
      (listed.length > 0 ? listed : [{}]).map((one) => [`${time}.00`, ...cellsOf(one)]),
    ),
  ]
    .map((cells) => `${cells.join(';')}\n`)
    .join('');

const ATTRIBUTES = ['id', 'x', 'y', 'angle', 'type', 'speed', 'pos', 'lane', 'edge'];
const bySumo = (attributes, prefix = 'person_') =>
  table([prefix ? 'timestep_time' : 'time', ...attributes.map((name) => prefix + name)], (one) =>
    attributes.map((name) => (name === 'tag' ? one.kind : one[name])),
  );
const COLUMNS = ['person', 'container', 'vehicle'].flatMap((kind) =>
  ATTRIBUTES.toSorted().map((name) => [kind, name]),
);
const BY_XML2CSV = table(['timestep_time', ...COLUMNS.map((column) => column.join('_'))], (one) =>
  COLUMNS.map(([kind, name]) => (one.kind === kind ? one[name] : '')),
);
const BY_SUMO = bySumo(ATTRIBUTES);

test('vehicles in a table exist only while they are listed', async () => {
  const trace = await open(BY_SUMO);
  expect(trace).toMatchObject({
    format: 'fcd',
    ids: ['ann', 'taxi', 'jammed', 'late'],
    startS: 1,
    durationS: 5,
  });
  expect([1, 2.9, 3, 4, 6].map((time) => linksAt(trace, time, 250))).toEqual([0, 1, 0, 0, 1]);
});

test.each([
  ['xml2csv', BY_XML2CSV],
  ['SUMO', BY_SUMO],
  ['SUMO with plain column names', bySumo(ATTRIBUTES, '')],
  ['SUMO with tags and few attributes', bySumo(['id', 'x', 'y', 'speed', 'tag'])],
  ['SUMO with clock times', BY_SUMO.replace(/^(\d)\.00/gm, '00:00:0$1')],
  ['SUMO, gzipped', gzipSync(BY_SUMO)],
  ['a spreadsheet with commas', BY_XML2CSV.replaceAll(';', ',')],
  ['a spreadsheet with decimal commas and a title', `Monday\n\n${BY_SUMO.replaceAll('.', ',')}`],
])('the table from %s gives exactly what the XML gives', async (_, content) => {
  expect(await open(content)).toEqual(await open(XML));
});

test('rows that a spreadsheet has sorted by id give the same links', async () => {
  const [header, ...rows] = BY_SUMO.trim().split('\n');
  const idOf = (row) => row.split(';')[1];
  const sorted = await open([header, ...rows.sort((a, b) => idOf(a).localeCompare(idOf(b)))].join('\n'));
  expect([1, 2.9, 3, 4, 6].map((time) => linksAt(sorted, time, 250))).toEqual([0, 1, 0, 0, 1]);
});

test('where no column tells the kinds apart, a rider is known by moving with the row before', async () => {
  const trace = await open(bySumo(['id', 'x', 'y', 'speed']));
  expect(trace).toMatchObject({
    ids: ['ann', 'box', 'taxi', 'jammed', 'late'],
    persons: Uint8Array.of(1, 0, 0, 0, 0),
  });
  expect(linksAt(trace, 3, 250)).toBe(0);
  expect(trace.notes.map(({ text }) => text)).toContainEqual(
    expect.stringContaining('Took 4 ids for vehicles'),
  );
});

test('a person on a vehicle’s row was inside its element', async () => {
  const trace = await open(
    'timestep_time;vehicle_id;vehicle_x;vehicle_y;person_id\n0;bus;1;2;ann\n0;bus;1;2;bob\n',
  );
  expect(trace.ids).toEqual(['bus']);
  expect(trace.notes.at(-1).text).toContain('Left out 2 persons while riding');
});

test.each([
  ['text', (text, length) => text.slice(0, length)],
  ['gzip', (text, length) => gzipSync(text, { level: 0 }).subarray(0, 15 + length)],
])('cut-off %s keeps its whole timesteps', async (_, cut) => {
  expect(withWarnings(await open(cut(BY_SUMO, BY_SUMO.indexOf('late'))))).toMatchObject({
    ids: ['ann', 'taxi', 'jammed'],
    warnings: ['The file is cut off after row 14. Used it up to its last whole timestep, at 5 s.'],
  });
});

test.each([
  [BY_SUMO.replace(';909;', ';#N/A;'), 'row 12: the x is "#N/A", which is not a number'],
  [BY_SUMO.replace('late', 'jammed'), 'line 15: vehicle "jammed" is listed in two places at 6 s'],
  [BY_XML2CSV.replace('vehicle_id', 'other'), 'row 1: there is a column vehicle_x, but no vehicle_id'],
  [BY_SUMO.replace('person_angle', 'person_x'), 'row 1: two columns give the person x'],
  [
    'timestep_time;vehicle_id;vehicle_x;vehicle_y\n0.00;;;\n',
    'lists no vehicles or persons on foot; it holds 1 timestep',
  ],
])('fault %# is named', async (content, message) => {
  await expect(open(content)).rejects.toThrow(message);
});
