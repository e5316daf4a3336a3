// lesson-link/ holds the link to version-1/lesson.yaml, and what a browser kept after opening it. Never change either file.
import { readFileSync } from 'node:fs';
import { afterAll, expect, test, vi } from 'vitest';
import { packJson } from '../../sim/formats/packed.ts';
import { packLesson, unpackLesson } from '../../web/platform/links/lesson-link.ts';

const read = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');
const FILE = { name: 'lesson.yaml', text: read('version-1/lesson.yaml') };
const kept = JSON.parse(read('lesson-link/local-storage.json'));
const items = {
  ...JSON.parse(read('version-1/local-storage.json')),
  ...kept,
  'sigscope.linked-lesson.later': JSON.stringify({ version: 2, ...FILE }),
};

vi.stubGlobal('localStorage', Object.assign(Object.create({ getItem: (key) => items[key] }), items));
vi.stubGlobal('location', { hash: '' });
vi.stubGlobal('addEventListener', () => {});
afterAll(() => vi.unstubAllGlobals());

test('a version 1 link gives the whole file', () => {
  const [, packed] = /lesson=(\S+)/.exec(read('lesson-link/address.txt'));
  expect(unpackLesson(packed)).toEqual(FILE);
});

test('the lesson that it brought is listed under the same id, beside the teacher’s own', async () => {
  const { isOwn, lessonStore } = await import('../../web/views/lessons/lesson-store.ts?linked');
  const own = lessonStore.getState().filter(isOwn);
  expect(own.map(({ id }) => id)).toEqual(['my-bay-controller', Object.keys(kept)[0].split('.').at(-1)]);
  expect(own[1].file).toEqual(FILE);
});

test.each([
  [packJson(FILE, 2), /made by a newer Sigscope/],
  [packJson({ ...FILE, plugins: ['export default {}'] }, 1), /plugins: unknown/],
  [packLesson(FILE).replace(/.$/, '~'), /damaged/],
  [`1.16001.${'a'.repeat(16_001)}`, /over the limit/],
])('a later, damaged or oversized link, or one with more than a file, is refused: %#', (packed, message) => {
  expect(() => unpackLesson(packed)).toThrow(message);
});

test('a link cannot name one of the user’s plug-ins', async () => {
  const { addScheme, schemeById, withdrawScheme } = await import('../../sim/auth/registry.ts');
  const { pluginIn, readLinked } = await import('../../web/views/lessons/lesson-store.ts?linked');
  addScheme({ ...schemeById('ecdsa'), id: 'in-a-lesson', own: 'plug-in' });
  const found = ['ecdsa', 'in-a-lesson', '{ id: lomos, base: in-a-lesson }'].map((lane) =>
    pluginIn(readLinked({ ...FILE, text: FILE.text.replace('- ecdsa', `- ${lane}`) })),
  );
  withdrawScheme('in-a-lesson');
  expect(found).toEqual([undefined, 'in-a-lesson', 'in-a-lesson']);
});
