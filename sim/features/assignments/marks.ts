// Marks a class: one row for each student of the set, and a list of what the lecturer should look at.
import { group } from 'd3-array';
import { csvText } from '../../base/csv.ts';
import { sum } from '../../base/math.ts';
import { messageOf } from '../../base/message-of.ts';
import { noteOn, plural } from '../../base/wording.ts';
import type { Student } from '../../formats/table/roster.ts';
import { readAssignment } from './assignment.ts';
import { readHandIns, type HandedFile, type HandIn } from './hand-ins.ts';
import type { AssignmentSet, SetEntry, SetSource } from './set.ts';
import { rounded } from './tasks.ts';
import type { AnswerFile } from './worksheet.ts';

export interface StudentMarks {
  tasks: { points: number; whyWrong?: string }[];
  /** Whether an answer is wrong by a run that gave another result when the assignment was set. */
  runsDiffer: boolean;
}

export type MarkStudent = (
  source: SetSource,
  entry: SetEntry,
  answers: AnswerFile['answers'],
) => Promise<StudentMarks>;

export interface MarkRow extends Student {
  /** By task, in the order of `Marks.tasks`. They and the total are null if the lecturer has to decide. */
  points: (number | null)[];
  total: number | null;
  /** It names no other student, so it can be passed on. */
  feedback: string;
  status: 'marked' | 'missing' | 'refused' | 'undecided';
}

export interface Marks {
  version: 1;
  assignment: string;
  tasks: { task: string; points: number }[];
  students: MarkRow[];
  problems: string[];
}

const named = ({ id, name }: Student) => `${name} (${id})`;
const totalOf = ({ tasks }: StudentMarks) => rounded(sum(tasks.map(({ points }) => points)));

const RUNS_DIFFER = 'The runs now give other results than when the assignment was set';

async function markOne(
  { student, tasks }: SetEntry['worksheet'],
  handIns: HandIn[],
  mark: (answers: AnswerFile['answers']) => Promise<StudentMarks>,
): Promise<{ row: MarkRow; problem?: string }> {
  function unmarked(status: MarkRow['status'], feedback: string, problem?: string) {
    const total = status === 'undecided' ? null : 0;
    return { row: { ...student, points: tasks.map(() => total), total, feedback, status }, problem };
  }
  const valid = handIns.filter(({ answers }) => answers);
  if (valid.length === 0) {
    const refused = handIns.find(({ isStray }) => !isStray) ?? handIns[0];
    return refused
      ? unmarked(
          'refused',
          `The file that was handed in ${refused.fault!}.`,
          refused.isStray ? `${refused.name} ${refused.fault!}` : undefined,
        )
      : unmarked('missing', 'The answer is missing.', 'the answer is missing');
  }

  const names = valid.map(({ name }) => name).join(', ');
  const contents = new Set(
    valid.map(({ answers }) => JSON.stringify(tasks.map(({ task }) => answers![task]))),
  );
  // A file's date is only a claim, and the best of several files would reward guessing.
  if (contents.size > 1)
    return unmarked(
      'undecided',
      `Not marked: the answer is duplicated, in ${valid.length} files that differ.`,
      `not marked, because the answer is duplicated in files that differ; keep one of ${names}`,
    );

  let marks;
  try {
    marks = await mark(valid[0]!.answers!);
  } catch (error) {
    return unmarked('undecided', 'Not marked: the marking failed.', `not marked. ${messageOf(error)}`);
  }
  const total = totalOf(marks);
  const wrong = marks.tasks.flatMap(({ whyWrong }, i) => (whyWrong ? [`Task ${i + 1}: ${whyWrong}.`] : []));
  if (marks.runsDiffer)
    return unmarked(
      'undecided',
      `Not marked. ${RUNS_DIFFER}.`,
      `not marked. ${RUNS_DIFFER}, so use the Sigscope that set it. With this one the total would be ${total}`,
    );
  const copies = valid.length > 1 ? ['The answer is duplicated, and was marked once.'] : [];
  const feedback = [...(wrong.length > 0 ? wrong : ['Every task is right.']), ...copies].join(' ');
  return {
    row: { ...student, points: marks.tasks.map(({ points }) => points), total, feedback, status: 'marked' },
    problem: valid.length > 1 ? `the same answer is duplicated in ${names}, and was marked once` : undefined,
  };
}

export async function markClass(
  set: AssignmentSet,
  files: HandedFile[],
  markStudent: MarkStudent,
  onProgress: (done: number, total: number) => void,
): Promise<Marks> {
  const { secret, file, students } = set;
  const { id: assignment, tasks } = readAssignment(file);
  const handIns = await readHandIns(files, set);
  const byId = group(handIns, ({ id }) => id);
  let done = 0;
  const marked = await Promise.all(
    students.map(async (entry) => {
      const own = byId.get(entry.worksheet.student.id) ?? [];
      const one = await markOne(entry.worksheet, own, (answers) =>
        markStudent({ secret, file }, entry, answers),
      );
      onProgress(++done, students.length);
      return { ...one, faulty: own.filter(({ fault, isStray }) => fault && !isStray) };
    }),
  );

  const described = ({ name, fault }: HandIn) => `${name} ${fault!}`;
  const unowned = (byId.get(undefined) ?? []).filter(({ isStray }) => !isStray);
  const stray = handIns.filter(({ isStray }) => isStray).map(({ name }) => name);
  const problems = [
    ...marked.flatMap(({ row, problem, faulty }) =>
      [...faulty.map(described), ...(problem ? [problem] : [])].map((one) => `${named(row)}: ${one}.`),
    ),
    ...unowned.map((one) => `${described(one)}.`),
    ...noteOn(stray, (list) => `Left out ${plural(stray.length, 'other file')}: ${list}.`),
  ];
  const columns = tasks.map(({ task, points }) => ({ task, points }));
  return { version: 1, assignment, tasks: columns, students: marked.map(({ row }) => row), problems };
}

export function marksSummary({ tasks, students }: Marks): string {
  const totals = students.filter(({ status }) => status === 'marked').map(({ total }) => total!);
  const most = rounded(sum(tasks.map(({ points }) => points)));
  const mean =
    totals.length > 0 ? ` Their mean is ${Number((sum(totals) / totals.length).toFixed(1))} of ${most}.` : '';
  return `Marked the answers of ${totals.length} of ${plural(students.length, 'student')}.${mean}`;
}

export const marksCsv = ({ tasks, students }: Marks): string =>
  csvText([
    ['id', 'name', ...tasks.map(({ task }) => task), 'total', 'feedback'],
    ...students.map(({ id, name, points, total, feedback }) => [id, name, ...points, total, feedback]),
  ]);
