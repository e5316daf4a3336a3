import { expect, test } from 'vitest';
import { openFile } from '../../sim/formats/open-file.ts';
import { linksAt } from '../../sim/net/movement/trace.ts';
import { hex } from './builders.ts';
import { withWarnings } from './movement-builders.ts';

const open = (content) => openFile(new File([content], 'table'));
const sourcesOf = async (content) => (await open(content)).table.sources;

const CLEAN = 'time,source,size\n0.5,Relay Ü,120\n0.25,B,1200\n1.125,Relay Ü,64\n';
const SOURCES = [
  {
    id: 'Relay Ü',
    messages: [
      { atNs: 250e6, bytes: 120 },
      { atNs: 875e6, bytes: 64 },
    ],
  },
  { id: 'B', messages: [{ atNs: 0, bytes: 1200 }] },
];
const GERMAN = CLEAN.replaceAll(',', ';').replaceAll('.', ',');

test.each([
  ['nothing special', CLEAN],
  ['semicolons and decimal commas', GERMAN],
  ['a point between thousands', GERMAN.replace('1200', '1.200')],
  ['a comma between thousands', CLEAN.replace('1200', '"1,200"')],
  ['tabs and decimal commas', GERMAN.replaceAll(';', '\t')],
  ['quoted decimal commas', GERMAN.replace(/[^;\n]+/g, '"$&"').replaceAll(';', ',')],
  ['title rows and blank rows', `sep=;\n2026, bay 3;;\n;;\n${GERMAN.replaceAll('\n', '\n;;\n\n')}`],
  ['capitals, spaces and units', CLEAN.replace('time,source,size', ' TIME (s), Source ,Size [bytes]')],
  ['a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['a no-break space and a combining accent', CLEAN.replace(' Ü', '\u00a0U\u0308')],
  ['bare CRs', CLEAN.replaceAll('\n', '\r')],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
  ['milliseconds', 'time_ms,source,size\n500,Relay Ü,120\n250,B,1200\n1125,Relay Ü,64'],
  ['two columns of a name that is not used', CLEAN.replace('size', 'size,name,name')],
  [
    'one day’s date in its own column',
    CLEAN.replace('time', 'date,time').replace(/^\d/gm, '31.01.2026,12:00:0$&'),
  ],
  ['dates', CLEAN.replace(/^\d/gm, '2026-01-31 12:00:0$&')],
  ['a size that is called length', CLEAN.replace('size', 'length')],
])('messages are read alike with %s', async (_, content) => {
  expect(await sourcesOf(content)).toEqual(SOURCES);
});

test.each([
  [
    'payload',
    '0xCAFE',
    hex('cafe'),
    ['The payloads are read as hexadecimal; call the column "payload (text)" if they are not.'],
  ],
  ['payload (hex)', '0xCA 0xFE', hex('cafe'), []],
  ['payload (text)', 'cafe', hex('63616665'), []],
  ['payload', 'trip', hex('74726970'), ['The payloads are read as text, since row 2 is not hexadecimal.']],
])('the %s %s gives its bytes', async (column, cell, payload, warnings) => {
  expect(withWarnings((await open(`time,source,${column}\n0,A,${cell}`)).table)).toEqual({
    sources: [{ id: 'A', messages: [{ atNs: 0, bytes: payload.length, payload }] }],
    warnings,
  });
});

test.each([
  ['1769860800.000000', '1769860800.000208'],
  ['2026-01-31 12:00:00.000001', '2026-01-31 12:00:00.000209'],
])('%s and %s are exactly 208 µs apart', async (first, second) => {
  const [{ messages }] = await sourcesOf(`time,source,size\n${first},A,1\n${second},A,1`);
  expect(messages.map(({ atNs }) => atNs)).toEqual([0, 208_000]);
});

test('rows with only a time are skipped, and likely degrees bring a warning', async () => {
  const { trace } = await open('time;id;x;y\n0.00;;;\n1.00;a;13.41;52.5\n1.00;b;13.42;52.5');
  expect(withWarnings(trace)).toMatchObject({
    ids: ['a', 'b'],
    startS: 1,
    warnings: ['Skipped 1 row with no id, x or y.', expect.stringContaining('If they are degrees')],
  });
});

test('a table says what was taken from it, assumed and left out', async () => {
  expect((await open('time,source,size (bytes),colour\n0,A,1,red\n1,A,2,red')).table.notes).toEqual([
    { about: 'taken', text: 'Read 2 messages from 1 source.' },
    { about: 'assumed', text: 'Where the header names no unit, read time in seconds.' },
    { about: 'leftOut', text: 'Left out 1 column: "colour".' },
  ]);
});

test('positions without a time stand still', async () => {
  const { trace } = await open('Site plan\nID;X;Y\n1;-100,5;0\n2;149,5;0\n3;400;0\n');
  expect(trace).toMatchObject({ format: 'positions', ids: ['1', '2', '3'], durationS: 0 });
  expect([linksAt(trace, 0, 250), linksAt(trace, 9, 251)]).toEqual([1, 2]);
});

test('a node appears at its first row, moves straight, and stays at its last', async () => {
  const { trace } = await open('t,id,x (km),y\n20,b,0.4,0\n10,a,0,0\n12,b,0,0\n');
  expect([11, 12, 17, 17.1, 99].map((atS) => linksAt(trace, atS, 250))).toEqual([0, 1, 1, 0, 0]);
});

test.each([
  [
    'id;x;y\na;1,234;0',
    'row 2: "1,234" could have a decimal mark or one between thousands; write 1234 or 1,2340',
  ],
  ['id;x;y\na;0,5;0\nb;0.5;0', 'row 2: "0,5" has a decimal comma, but row 3 has a decimal point'],
  ['id,x,y\na,0,5,1,5', 'row 2: it has 5 cells, and the header has 3; with decimal commas'],
  ['id,x,y\n\na,#N/A,1', 'row 3: the x is "#N/A", which is not a number'],
  ['id,x,y\na,1', 'row 2: the y is empty'],
  ['id,x,y\na,1,1\na,2,1', 'row 3: row 2 puts "a" in another place; add a time column'],
  ['id,x,x,y\na,1,1,1', 'row 1: two columns give the x'],
  ['id,x (ft),y\na,1,1', 'row 1: the x is in "ft"'],
  ['id,x,y\n"a,1,1', 'row 2: a quotation mark is out of place'],
  [Buffer.from('id,x,y\nÜ,1,1', 'latin1'), 'is not UTF-8; save the table as "CSV UTF-8"'],
  ['id,x,y\n,,\n', 'the table has its header, in row 1, and no rows below it'],
  ['time,source\n1,a', 'row 1: the columns are "time", "source", but a table of messages has'],
  ['Zeit;Quelle\n1;a', 'starts "Zeit;Quelle"'],
  ['1,20,30\n2,40,50', 'In CSV, a table of messages has the columns'],
  [
    'time,source,size\n01/02/2026 10:00,a,1',
    'row 2: the time is "01/02/2026 10:00", which is not a number, a time',
  ],
  ['time,source,size\n23:59:59,a,1\n00:00:01,a,1', 'row 3: the time "00:00:01" seems to be on another day'],
  [
    'date,time,source,size\n1 May,9:00:00,a,1\n2 May,9:00:05,a,1',
    'row 3: the time "9:00:05" seems to be on another day',
  ],
  ['time,source,size\n12:75:00,a,1', 'row 2: the time is "12:75:00"'],
  ['time,source,size\n0,a,9001', 'row 2: the message has 9001 bytes'],
  [`id,x,y${'\n'.repeat(2 ** 20)}a,1,1`, 'more than the limit of 1,048,576 rows'],
  ['PK\x03\x04', 'save the sheet as CSV'],
  ['kind: adhoc\ntext: Note: late', 'put text in quotes'],
  ['kind: adhoc\ntext: {a} cars', 'put text in quotes'],
])('fault %# is named', async (content, message) => {
  await expect(open(content)).rejects.toThrow(message);
});

test.each([
  ['YAML with bare CRs', 'kind: adhoc\rseed: 2\r'],
  ['YAML with a comment like a header', '# id, x, y\nkind: adhoc\nseed: 2'],
  ['YAML in UTF-16', Buffer.from('\ufeffkind: adhoc\nseed: 2', 'utf16le')],
  ['JSON with comments', '// A run\n{"kind": "adhoc", /* any */ "seed": 2 // two\n}'],
])('%s is a scenario', async (_, content) => {
  expect((await open(content)).document.value).toEqual({ kind: 'adhoc', seed: 2 });
});
