import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readDocument } from '../../sim/formats/document/document.ts';
import { readMovement } from '../../sim/formats/movement/index.ts';
import { Ns2Reader } from '../../sim/formats/movement/ns2.ts';
import { openFile } from '../../sim/formats/open-file.ts';
import { openResults } from '../../sim/features/explore/files.ts';
import { readResults } from '../../sim/features/sweep/read-results.ts';
import { LANE_COLUMNS } from '../../sim/features/sweep/row.ts';
import { resolveStudy } from '../../sim/features/sweep/study.ts';
import { pack, unpack } from '../../web/platform/links/pack.ts';
import { place, setdest, fileOf } from '../formats/movement-builders.ts';

const valueOf = (text) => readDocument('a', text).value;
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const indented = (depth) => Array.from({ length: depth }, (_, i) => `${' '.repeat(i)}a:`).join('\n');
/** Too long for the YAML parser. */
const long = (json) => json + ' '.repeat(128 * 1024);
const zeros = (count) => `[${'0,'.repeat(count - 1)}0]`;
/** Each line stands for ten of the one before. Empty lists get past the library's own count. */
const laughs = Array.from(
  { length: 12 },
  (_, i) => `k${i}: &k${i} [${i ? Array(10).fill(`*k${i - 1}`) : ''}]`,
).join('\n');

test.each([
  ['flow nesting', nested(33), '32 levels of nesting'],
  ['block nesting', indented(33), '32 levels of nesting'],
  ['brackets without end', '['.repeat(100_000), '32 levels of nesting'],
  ['nesting in long JSON', long(nested(33)), '32 levels of nesting'],
  ['an alias within itself', 'a: &a [*a, *a]', '32 levels of nesting'],
  ['aliases that multiply', laughs, '2,000,000 values'],
  ['many aliases', `- &a 1\n${'- *a\n'.repeat(1001)}`, '1000 aliases'],
  ['a long list', long(zeros(100_001)), '100,000 entries'],
  ['many long lists', `[${Array(21).fill(zeros(100_000))}]`, '2,000,000 values'],
  [
    'a Markdown fence within it',
    '# A run\n```yaml\n# Its keys\nkind: adhoc\n```',
    'a:2: not valid YAML or JSON: remove the lines of',
  ],
  [
    'a no-break space',
    'seed: 1\nkind:\u00a0adhoc\nhops: 2',
    'a:2: not valid YAML or JSON: there is a no-break',
  ],
  ['long YAML', long('a: 1'), 'over YAML’s limit of 128 KB'],
])('a document with %s is refused', (_, text, cause) => {
  expect(() => valueOf(text)).toThrow(cause);
});

test('a document that is one Markdown code block is read', () => {
  for (const text of ['```yaml\nkind: adhoc\n```\n', '```json\r\n{"kind": "adhoc"}\r\n```'])
    expect(valueOf(text)).toEqual({ kind: 'adhoc' });
});

test('a document at its limits is read', () => {
  expect(JSON.stringify(valueOf(nested(32)))).toBe(nested(32));
  expect(JSON.stringify(valueOf(long(nested(32))))).toBe(nested(32));
  expect(valueOf(indented(32))).toHaveProperty(Array(32).fill('a'), null);
  expect(valueOf(long(zeros(100_000)))).toHaveLength(100_000);
  expect(valueOf(`- &a 1\n${'- *a\n'.repeat(1000)}`)).toEqual(Array(1001).fill(1));
});

test('brackets, commas and quotes within text count for nothing', () => {
  const text = `\\"${'[,'.repeat(200_000)}\\`;
  expect(valueOf(JSON.stringify([text, text]))).toEqual([text, text]);
});

test('declaring YAML 1.1 brings no merge keys and no dates', () => {
  expect(valueOf('%YAML 1.1\n---\na: &a {b: 2001-01-01}\n<<: *a')).toEqual({
    a: { b: '2001-01-01' },
    '<<': { b: '2001-01-01' },
  });
});

test('links and saved runs have the same limit on nesting', async () => {
  const scenario = { kind: 'substation', device: JSON.parse(nested(500)) };
  expect(() => unpack(pack({ scenario }))).toThrow('32 levels of nesting');
  const saved = new File([`Sigscope run\n{"scenario": {"a": ${nested(1e6)}}, "files": []}\n`], 'deep');
  await expect(openFile(saved)).rejects.toThrow('deep: it has more than the limit of 32 levels');
});

test.each([
  ['waypoints', Buffer.from(setdest(1, 0, 2, 3, 4).repeat(1000)), 1e9, Buffer.from],
  ['bytes of text', gzipSync(`#${Math.PI}\n`.repeat(1000), { level: 1 }), 1e8, gzipSync],
])('a movement file with far too many %s is refused from its start', async (what, piece, size, wrap) => {
  let read = 0;
  function* endless() {
    yield wrap(place(0, 0, 0));
    for (;;) yield piece;
  }
  const reading = readMovement(fileOf(endless(), size), new Ns2Reader(), (share) => (read = share * size));
  await expect(reading).rejects.toThrow(new RegExp(`to judge by its start it has about [\\d,]+ ${what}`));
  expect(read).toBeLessThan(size / 100);
});

test('results with too many rows or columns are refused before their rows are read', async () => {
  const rows = new File([`point,digest\n${'0,not a row\n'.repeat(200_001)}`], 'results.csv');
  await expect(openResults([rows])).rejects.toThrow('there are 200,001 rows');
  const header = ['point', ...Array(101).keys(), ...LANE_COLUMNS].join(',');
  expect(() => readResults('results.csv', `${header}\n0`)).toThrow('limit of 100 columns');
});

test('a range of 10,000 values is refused for its end, and not for the first value past the limit', async () => {
  const axes = [{ key: 'deadlineMs', range: { from: 1, to: 70_000, steps: 10_000 } }];
  await expect(resolveStudy({ preset: 'substation' }, { axes }, undefined)).rejects.toThrow(
    '70000 is out of range',
  );
});
