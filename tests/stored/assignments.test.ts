// assignments/ holds version 1 of a set, its links, a student's answer file and that student's browser storage. Never change it.
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { afterAll, expect, test, vi } from 'vitest';
import { openSet } from '../../sim/features/assignments/set.ts';
import { unpackWorksheet } from '../../sim/features/assignments/worksheet.ts';
import { mark, setFor } from '../assignments/class.ts';

const read = (name) => readFileSync(new URL(`assignments/${name}`, import.meta.url), 'utf8');
const open = (text) => openSet(new File([text], 'set.json'));

const set = await open(read('set.json'));
const packed = Papa.parse(read('links.csv'), { header: true }).data[0].link.split('tasks=')[1];

afterAll(() => vi.unstubAllGlobals());

test('a stored set marks a stored answer file', async () => {
  const { students } = await mark(set, { a: read('all-007.json') });
  expect(students.map(({ id, points }) => [id, ...points])).toEqual([
    ['007', 1, 1, 2, 3],
    ['008', 0, 0, 0, 0],
  ]);
});

test('a stored link opens, and its set’s secret still gives the same numbers, order and key', async () => {
  const { worksheets } = await setFor(`${set.file.text}\n`, [], {
    ...set,
    students: set.students.slice(0, 1),
  });
  expect(worksheets).toEqual([unpackWorksheet(packed)]);
});

test('a browser still has the answers that it kept', async () => {
  const items = JSON.parse(read('local-storage.json'));
  vi.stubGlobal('localStorage', Object.assign(Object.create({ getItem: (key) => items[key] }), items));
  vi.stubGlobal('addEventListener', () => undefined);
  vi.stubGlobal('location', { hash: '' });
  const { answersOf } = await import('../../web/views/lessons/assignments/work.ts');
  expect(answersOf(unpackWorksheet(packed))).toEqual(JSON.parse(read('all-007.json')));
});

test('a later version of a set or a link is refused', async () => {
  await expect(open(read('set.json').replace('"version": 1', '"version": 2'))).rejects.toThrow(
    'reads version 1, not 2',
  );
  expect(() => unpackWorksheet(packed.replace(/^1/, '2'))).toThrow('a newer Sigscope');
});
