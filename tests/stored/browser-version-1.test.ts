// local-storage.json is all that the page of version 1 kept in a browser, after its user had opened lesson.yaml,
// calibrated the machine and pressed "Use this machine". Never change either file.
import { readFileSync } from 'node:fs';
import { afterAll, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { checkLesson } from '../../sim/features/lessons/check.ts';
import { truthOf } from '../../sim/features/lessons/evaluate.ts';
import { readLesson } from '../../sim/features/lessons/lesson.ts';
import { evidenceOf } from '../../sim/features/lessons/service.ts';
import { observed } from '../scenarios/support.ts';

const read = (name) => readFileSync(new URL(`version-1/${name}`, import.meta.url), 'utf8');
const items = JSON.parse(read('local-storage.json'));
const storedUnder = (prefix) =>
  Object.keys(items)
    .filter((key) => key.startsWith(prefix))
    .map((key) => JSON.parse(items[key]));

vi.stubGlobal('location', { hash: '' });
vi.stubGlobal('localStorage', Object.assign(Object.create({ getItem: (key) => items[key] }), items));
afterAll(() => vi.unstubAllGlobals());

// These modules read storage as they load. The query gives this file its own copy of each.

test('the profiles that a browser kept open whole, and price a run', async () => {
  const { savedProfiles } = await import('../../web/platform/saved-profiles.ts?version-1');
  expect(savedProfiles.getState()).toHaveLength(3);
  expect(savedProfiles.getState()).toEqual(storedUnder('sigscope.profile.'));

  const device = savedProfiles.getState().find(({ name }) => name === 'This machine’s CPU');
  const [ra, ecdsa] = observed({ device, durationS: 0.01, schemes: ['ra', 'ecdsa'] }).result.lanes;
  const { us } = device.prices.find(({ op }) => op === 'ra.token');
  expect(ra.prices).toContainEqual(expect.objectContaining({ op: 'ra.token', us, origin: 'measured' }));
  // It names the Core i7-5930K as its base, whose 1,180 µs it therefore still takes.
  expect(ecdsa.prices.find(({ op }) => op === 'ecdsa.verify').us).toBeCloseTo(1180, -1);
});

test('the lesson that a browser kept is still listed', async () => {
  // The list is read through a React hook, and this test has no component.
  vi.doMock('zustand', async (real) => ({ ...(await real()), useStore: (store) => store.getState() }));
  const { isOwn, useLessons } = await import('../../web/views/lessons/lesson-store.ts?version-1');
  vi.doUnmock('zustand');
  const own = useLessons().filter(isOwn);
  expect(own.map(({ id }) => id)).toEqual(['my-bay-controller']);
  expect(own.map(({ file }) => file)).toEqual(storedUnder('sigscope.lesson.'));
});

test('a teacher’s lesson file opens whole, and its runs bear out its claims', async () => {
  const written = parse(read('lesson.yaml'));
  const lesson = readLesson('lesson.yaml', read('lesson.yaml'));
  expect([...lesson.runs.keys()]).toEqual(Object.keys(written.runs));
  expect([...new Set(lesson.slides.map(({ title }) => title))]).toEqual(
    written.steps.map(({ title }) => title),
  );
  const findings = await checkLesson(lesson, evidenceOf);
  expect(lesson.claims.map((claim) => truthOf(claim, findings))).toEqual(['true', 'true', 'true']);
});
