import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { marksCsv } from '../../sim/features/assignments/marks.ts';
import { markStudent } from '../../sim/features/assignments/service.ts';
import { run } from '../../sim/index.ts';
import { fileOf, forge, mark, setFor, studentsUpTo } from './class.ts';
import { ALL_KINDS } from './sample.ts';

const { set, worksheets } = await setFor(ALL_KINDS, studentsUpTo(2));
const [first, second] = worksheets;
const [dry, which, pool, { challenge }] = first.tasks;
const { lanes } = await run({ kind: 'substation', crypto: 'modelled', ...dry.run.scenario });
const RIGHT = {
  dry: lanes[0].runsDryAtS,
  which: which.choices.indexOf('It runs dry') + 1,
  pool: { 'ra.poolTokens': 185 * /for (\d+) s/.exec(pool.text)[1] },
  forge: forge(challenge),
};

const rowFor = async (answers) => (await mark(set, { a: fileOf(first, answers) })).students[0];

test('right answers earn every point, and what a file claims earns none', async () => {
  const marks = await mark(set, {
    'a.json': fileOf(first, RIGHT),
    'b.json': fileOf(second, { total: 7 }, { total: 7, points: [1, 1, 2, 3] }),
  });
  expect(marks.students.map(({ points, total }) => [...points, total])).toEqual([
    [1, 1, 2, 3, 7],
    [0, 0, 0, 0, 0],
  ]);
  expect(marks.problems).toEqual([]);
});

test('a number counts only within its tolerance', async () => {
  const totals = [];
  for (const times of [0.989, 0.991, 1.009, 1.011])
    totals.push((await rowFor({ dry: times * RIGHT.dry })).total);
  expect(totals).toEqual([0, 1, 1, 0]);
});

test.each([
  ['pool', { 'ra.poolTokens': 100 }, 'fails with'],
  ['pool', { 'ra.poolTokens': 5001 }, 'does not allow 5001'],
  ['pool', { 'ra.poolTokens': '5000' }, 'does not allow 5000'],
  ['pool', { 'ra.poolTokens': 5000, deviceSpeed: 2 }, 'deviceSpeed: the task does not allow this'],
  ['pool', { 'ra.poolTokens': 4999.5 }, 'a whole number'],
  ['which', [1, 2, 3], 'not valid'],
  ['which', 4, 'the right choice is "It runs dry"'],
  ['forge', challenge.seen[0], 'not new'],
  [
    'forge',
    {
      ...challenge.seen[0],
      message: ` ${challenge.seen[0].message.replaceAll(', ', ',').replace(' ', '\u00a0')}`,
    },
    'not new',
  ],
  ['forge', { ...RIGHT.forge, message: `${RIGHT.forge.message}0` }, 'the verifier refuses it'],
  ['forge', { ...RIGHT.forge, signature: 'xy' }, 'not hexadecimal'],
])('a wrong answer to %s costs only its own points (%#)', async (task, answer, why) => {
  const { total, feedback } = await rowFor({ dry: RIGHT.dry, [task]: answer });
  expect([total, feedback]).toEqual([1, expect.stringContaining(why)]);
});

test('a copy under another id earns nothing, and does not harm the student whose id it bears', async () => {
  const copy = fileOf(first, RIGHT, { student: second.student.id });
  const marks = await mark(set, { 'a.json': fileOf(first, RIGHT), 'b.json': copy });
  expect(marks.students.map(({ total }) => total)).toEqual([7, 0]);
  expect(marks.problems).toEqual(['Student B (002): b.json was made from another student’s link.']);
  const underFirst = fileOf(second, {}, { student: first.student.id });
  expect((await mark(set, { a: underFirst, b: fileOf(first, RIGHT) })).students[0].total).toBe(7);
});

test('answers that are copied into the student’s own file meet other numbers and another key', async () => {
  const { points } = (await mark(set, { b: fileOf(second, RIGHT) })).students[1];
  expect([points[0], points[3]]).toEqual([0, 0]);
});

test('a run that has changed since the tasks were set leaves a wrong answer to the lecturer', async () => {
  const aged = { ...set, students: [{ ...set.students[0], digests: { steady: 'another' } }] };
  const totalFor = async (dry) => (await mark(aged, { a: fileOf(first, { dry }) })).students[0].total;
  expect([await totalFor(RIGHT.dry), await totalFor(999)]).toEqual([1, null]);
});

const CHOICE = `assignment: pick
name: Pick
summary: One choice.
tasks: [{ task: pick, title: Pick, text: Which?, choices: [{ text: A, right: true }, { text: B }] }]
`;

test('a classmate’s file that is only renamed is refused, and its owner is marked as before', async () => {
  const { set: picks, worksheets: all } = await setFor(CHOICE, [
    ...studentsUpTo(2),
    { id: '2', name: 'Two' },
  ]);
  const [right, draft] = [
    fileOf(all[0], { pick: all[0].tasks[0].choices.indexOf('A') + 1 }),
    fileOf(all[0], {}),
  ];
  for (const copy of [right, draft])
    for (const name of ['pick-002.json', 'Student B_18_assignsubmission_file/pick-001.json']) {
      const marks = await mark(picks, { 'pick-001.json': right, [name]: copy });
      expect(marks.students.map(({ total }) => total)).toEqual([1, 0, 0]);
      expect(marks.problems[0]).toBe(`Student B (002): ${name} was made from another student’s link.`);
    }
  const { students } = await mark(picks, { 'answers.json': draft, 'answers (2).json': right });
  expect(students.map(({ status }) => status)).toEqual(['undecided', 'missing', 'missing']);
});

test('missing, damaged, duplicated and oversized answers are reported by name, and the rest are marked', async () => {
  const { set: picks, worksheets: all } = await setFor(CHOICE, studentsUpTo(9));
  const file = (i, choice = 'A', changes) =>
    fileOf(all[i], { pick: all[i].tasks[0].choices.indexOf(choice) + 1 }, changes);
  const failing = (source, entry, answers) =>
    entry.worksheet === all[8]
      ? Promise.reject(new Error('A worker stopped'))
      : markStudent(source, entry, answers);
  const marks = await mark(
    picks,
    {
      '.DS_Store': '\0\0',
      'receipt.txt': 'Submitted on time',
      'Student A_17_assignsubmission_file/homework.txt': Buffer.from(`\ufeff${file(0)}`, 'utf16le'),
      'Student B_18_assignsubmission_file/pick.json': file(1).slice(0, -9),
      'all.zip': zipSync({
        'x/c.json': strToU8(file(2)),
        '__MACOSX/x/._c.json': strToU8('\0'),
        'pick-005.json': new Uint8Array(1e6),
      }),
      'c (1).json': file(2),
      'd.json': file(3),
      'd2.json': file(3, 'B'),
      'g.json': file(6, 'A', { version: 2 }),
      'pick-008.zip': 'PK',
      'i.json': file(8),
    },
    failing,
  );
  expect(marks.students.map(({ total }) => total)).toEqual([1, 0, 1, null, 0, 0, 0, 0, null]);
  expect(marks.problems).toEqual([
    expect.stringMatching(
      /^Student B \(002\): Student B_18_assignsubmission_file\/pick.json is damaged \(\w/,
    ),
    'Student C (003): the same answer is duplicated in all.zip/x/c.json, c (1).json, and was marked once.',
    'Student D (004): not marked, because the answer is duplicated in files that differ; keep one of d.json, d2.json.',
    expect.stringMatching(/^Student E \(005\): all.zip\/pick-005.json is oversized/),
    'Student F (006): the answer is missing.',
    'Student G (007): g.json is damaged (version: this Sigscope reads version 1, not 2).',
    expect.stringMatching(/^Student H \(008\): pick-008.zip cannot be unpacked/),
    'Student I (009): not marked. A worker stopped.',
    'Left out 1 other file: receipt.txt.',
  ]);
});

test('ids and names stay text in the marks', async () => {
  const { set: picks, worksheets: all } = await setFor(CHOICE, [{ id: '+007', name: '=HYPERLINK("x","y")' }]);
  expect(marksCsv(await mark(picks, { a: fileOf(all[0], {}) }))).toBe(
    `id,name,pick,total,feedback\n'+007,"'=HYPERLINK(""x"",""y"")",0,0,Task 1: not answered.\n`,
  );
});
