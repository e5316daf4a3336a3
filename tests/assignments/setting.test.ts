import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readAssignment } from '../../sim/features/assignments/assignment.ts';
import { evaluateFormula } from '../../sim/features/assignments/forging.ts';
import { setStudent, tryForgery } from '../../sim/features/assignments/service.ts';
import { linksOf, readSite, setAssignment } from '../../sim/features/assignments/set.ts';
import { unpackWorksheet } from '../../sim/features/assignments/worksheet.ts';
import { forge, setFor, studentsUpTo } from './class.ts';
import { ALL_KINDS } from './sample.ts';

const WITHOUT_FORGERY = ALL_KINDS.slice(0, ALL_KINDS.indexOf('  - task: forge'));
const QUICK = `assignment: quick
name: Quick
summary: It needs no run.
tasks:
  - { task: splice, title: Splice, text: Forge., forgery: hash-list }
  - { task: pick, title: Pick, text: Which?, choices: [{ text: A, right: true }, { text: B }, { text: C }] }
`;

test('the examples can be solved, and together use every kind of task and every forgery', async () => {
  const tasks = [];
  for (const name of ['trips', 'tokens', 'forgery']) {
    const text = readFileSync(new URL(`../../examples/${name}-assignment.yaml`, import.meta.url), 'utf8');
    tasks.push(...(await setFor(text, studentsUpTo(1))).worksheets[0].tasks);
  }
  expect(new Set(tasks.map(({ kind }) => kind))).toEqual(new Set(['number', 'choice', 'design', 'forgery']));
  const challenges = tasks.flatMap(({ challenge }) => challenge ?? []);
  expect(challenges.map(({ scheme }) => scheme)).toEqual(['ra', 'hash-list', 'condensed-rsa']);
  for (const challenge of challenges) expect(await tryForgery(challenge, forge(challenge))).toBeUndefined();
});

test('a link is the same whatever the right choice, the solution and the runs that are not shown', async () => {
  const other = WITHOUT_FORGERY.replace('runsDryAtS != none', 'runsDryAtS = none')
    .replace('times: 201', 'times: 230')
    .replace('runs:', 'runs:\n  unseen: { preset: adhoc }');
  const [first, second] = [
    await setFor(WITHOUT_FORGERY, studentsUpTo(1)),
    await setFor(other, studentsUpTo(1)),
  ];
  const [{ link }] = linksOf(first.set, 'https://example.org/');
  expect(linksOf(second.set, 'https://example.org/')[0].link).toBe(link);
  const worksheet = unpackWorksheet(link.split('tasks=')[1]);
  expect(worksheet).toEqual(first.worksheets[0]);
  expect(Object.keys(worksheet.tasks[0])).toEqual([
    'task',
    'title',
    'text',
    'points',
    'run',
    'kind',
    'unit',
    'within',
  ]);
  expect(JSON.stringify(worksheet)).not.toContain(first.set.secret);
});

test('each student has their own seed, numbers, order of choices, ticket and key', async () => {
  const runs = (await setFor(WITHOUT_FORGERY, studentsUpTo(3))).worksheets.map(
    ({ tasks }) => tasks[0].run.scenario,
  );
  expect(new Set(runs.map(({ seed }) => seed)).size).toBe(3);
  expect(new Set(runs.map(({ schemes }) => schemes[0].poolTokens)).size).toBe(3);
  const { worksheets } = await setFor(QUICK, studentsUpTo(12));
  const distinct = (of) => new Set(worksheets.map(of)).size;
  expect(distinct(({ ticket }) => ticket)).toBe(12);
  expect(distinct(({ tasks }) => tasks[0].challenge.publicKey.list)).toBe(12);
  expect(distinct(({ tasks }) => tasks[1].choices.indexOf('A'))).toBe(3);
});

test('each new set has a new secret, and so other keys for the same student', async () => {
  const assignment = readAssignment({ name: 'a.yaml', text: QUICK });
  const make = async () =>
    (await setAssignment(assignment, studentsUpTo(1), undefined, setStudent, () => 0)).set;
  const [a, b] = [await make(), await make()];
  expect(a.secret).not.toBe(b.secret);
  const keyIn = (set) => set.students[0].worksheet.tasks[0].challenge.publicKey.list;
  expect(keyIn(a)).not.toBe(keyIn(b));
});

test('a set takes late students and a corrected key, and refuses a change that its students would see', async () => {
  const [first, second] = studentsUpTo(2);
  const { set, worksheets } = await setFor(QUICK, [first]);
  const corrected = QUICK.replace('A, right: true }, { text: B', 'A }, { text: B, right: true');
  for (const text of [QUICK, corrected]) {
    const later = await setFor(text, [second], set);
    expect(later.worksheets).toEqual([worksheets[0], expect.objectContaining({ student: second })]);
    expect(later.set.file.text).toBe(text);
    expect(later.notes).toContain('It keeps 1 student whom this roster lacks.');
  }
  await expect(setFor(QUICK.replace('Which?', 'Why?'), [first], set)).rejects.toThrow(
    'already holds other tasks',
  );
});

test('a set takes no student a second time under another id, and says which names it keeps', async () => {
  const [first] = studentsUpTo(1);
  const { set } = await setFor(QUICK, [first]);
  const namesake = { ...first, id: '1' };
  await expect(setFor(QUICK, [namesake], set)).rejects.toThrow(
    '"Student A" has the id "001" in the set, but "1" in this roster',
  );
  expect((await setFor(QUICK, [first, namesake], set)).worksheets).toHaveLength(2);
  expect((await setFor(QUICK, [{ ...first, name: 'Student Z' }], set)).notes).toContain(
    'An id keeps the name that it first had, so the set has "Student A" for "Student Z".',
  );
});

test('numbers that make a task unsolvable are drawn again, and answers that suit many students are pointed out', async () => {
  const text = WITHOUT_FORGERY.replace('{ from: 10, to: 20 }', '[1, 1, 1, 15]').replace(
    '{ of: hold, times: 201 }',
    '[3000]',
  );
  const { worksheets, notes } = await setFor(text, studentsUpTo(3));
  expect(worksheets.map(({ tasks }) => tasks[2].goal)).toEqual(
    Array(3).fill(['steady/ra/runsDryAtS >= 15 s']),
  );
  expect(notes).toEqual([
    expect.stringContaining('were drawn again'),
    'In the task pool, a classmate’s answer is right for 100% of the pairs of students.',
  ]);
});

test.each([
  [
    'times: 201',
    'times: 20',
    /^a\.yaml:27: tasks\[2\]: Student A cannot solve it .*no solution meets its goal/,
  ],
  ['$pool tokens', '$pol tokens', /:17: .*\$pol is not among the numbers; did you mean pool/],
  ['{steady/heartbeatMs}', '{steady/ra/runsDryAtS}', /:17: .*quotes the number that the task asks for/],
  ['number: steady/ra/runsDryAtS', 'number: steady/ra/runsDry', /:18: .*did you mean runsDryAtS/],
  ['number: steady/ra/runsDryAtS', 'number: steady/ra/onTimeRatio', /:19: .*percentage points/],
  ['runsDryAtS != none', 'wins = ture', /:24: .*write true or false/],
  ['{ text: It keeps up }', '{ text: It keeps up, right: true }', /not by both/],
  ['from: 100, to: 5000', 'from: 100, to: 500000', /:33: .*500000 is out of range/],
  ['from: 100, to: 5000', 'from: 100, to: 1900', /:35: .*does not allow/],
  ['{ ra.poolTokens: $enough }', '{ linkMbps: 10 }', /:35: .*does not allow this to be changed/],
  ['task: which', 'task: total', /:20: .*already have a column called total/],
  ['    number: steady/ra/runsDryAtS\n', '', /:14: .*needs one of the keys number, choices, goal, forgery/],
  ['version: 1', 'version: 2', /:1: version: this Sigscope reads version 1, not 2/],
])('a fault is refused at its line: %s becomes %s', async (old, changed, message) => {
  await expect(
    setFor(
      WITHOUT_FORGERY.replace(old, () => changed),
      studentsUpTo(1),
    ),
  ).rejects.toThrow(message);
});

test('a formula joins and cuts bytes, and multiplies and divides mod n', () => {
  const seen = ['aa03', 'bb05'].map((signature) => ({ message: '', signature }));
  const challenge = { scheme: 'ra', params: { nonceBytes: 1 }, publicKey: { n: '0011' }, seen };
  // 3 × 3 / 5 = 9 × 7 = 12 mod 17.
  expect(evaluateFormula('R2 | s1 * s1/s2 | 0x010203[1:]', challenge)).toBe('bb000c0203');
  for (const [formula, message] of [
    ['s1 / 0x11', 'divides by zero'],
    ['s3', 'use r1, s1, r2, s2'],
    ['s1[0:2]', 'not within its 1 bytes'],
    ['s1 |', 'is not a value'],
  ])
    expect(() => evaluateFormula(formula, challenge)).toThrow(message);
});

test('a site’s address loses its hash, and must be on the web', () => {
  expect(readSite(' https://example.org/lab/#lessons ')).toBe('https://example.org/lab/');
  expect(() => readSite('example.org')).toThrow('https://');
});
