// A set is an assignment as it was given to a class. It holds the lecturer's secret, and each student's worksheet.
import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import Papa from 'papaparse';
import { z } from 'zod';
import { csvText } from '../../base/csv.ts';
import { InputError } from '../../base/input-error.ts';
import { sum } from '../../base/math.ts';
import { formatVersion, validate } from '../../base/validate.ts';
import { noteOn, number, percent, plural, quoted } from '../../base/wording.ts';
import { readDocument } from '../../formats/document/document.ts';
import { inFile } from '../../formats/open-file.ts';
import type { Student } from '../../formats/table/roster.ts';
import { strictTextIn } from '../../formats/text/text.ts';
import { readAssignment, type Assignment } from './assignment.ts';
import { ASSIGNMENT_LIMITS } from './format.ts';
import { isWithin, type Solved } from './tasks.ts';
import { worksheetAddress, worksheetSchema } from './worksheet.ts';

const entrySchema = z.strictObject({
  /** Which draw of the student's numbers could be solved, counted from 0. */
  draw: z.int().min(0),
  /** The digest that each run had. */
  digests: z.record(z.string(), z.string()),
  worksheet: worksheetSchema,
});
export type SetEntry = z.output<typeof entrySchema>;

const setSchema = z.strictObject({
  version: formatVersion,
  secret: z.string().regex(/^[0-9a-f]{64}$/, 'expected 64 hexadecimal digits'),
  file: z.strictObject({ name: z.string(), text: z.string().max(ASSIGNMENT_LIMITS.bytes) }),
  students: z.array(entrySchema).min(1).max(ASSIGNMENT_LIMITS.students),
});
export type AssignmentSet = z.output<typeof setSchema>;

/** All that a worker needs of a set, besides one student. */
export type SetSource = Pick<AssignmentSet, 'secret' | 'file'>;

export type SetStudent = (
  source: SetSource,
  student: Student,
) => Promise<{ entry: SetEntry; solved: Solved[] } | { fault: string }>;

async function textWithin(file: File, limit: number, what: string): Promise<string> {
  if (file.size > limit)
    throw new InputError(`the file is over the limit of ${number(limit)} bytes for ${what}`);
  return strictTextIn(file);
}

export const openAssignment = (file: File): Promise<Assignment> =>
  inFile(file.name, async () =>
    readAssignment({
      name: file.name,
      text: await textWithin(file, ASSIGNMENT_LIMITS.bytes, 'an assignment'),
    }),
  );

export const openSet = (file: File): Promise<AssignmentSet> =>
  inFile(file.name, async () => {
    const document = readDocument(file.name, await textWithin(file, ASSIGNMENT_LIMITS.setBytes, 'a set'));
    if (!('secret' in Object(document.value)))
      throw new InputError('it is not a set; give the one that was saved when the assignment was set');
    const set = document.read((value) => validate(setSchema, value));
    readAssignment(set.file);
    return set;
  });

/** Above this share of the pairs of students, the lecturer is told that one's answer would do for the other. */
const TOO_ALIKE = 0.25;

function notesOnCopying({ tasks }: Assignment, solved: Solved[][]): string[] {
  const pairs = solved.length * (solved.length - 1);
  const serves = (copied: Solved, own: Solved) =>
    typeof copied === 'object' && typeof own === 'object' ? isWithin(copied.value, own) : copied === own;
  return tasks.flatMap(({ task }, i) => {
    const all = solved.map((one) => one[i]).filter((one) => one !== undefined);
    const alike = sum(all.map((copied) => all.filter((own) => serves(copied, own)).length - 1));
    return alike > TOO_ALIKE * pairs
      ? [
          `In the task ${task}, a classmate’s answer is right for ${percent(alike, pairs)} of the pairs of students.`,
        ]
      : [];
  });
}

/**
 * A spreadsheet drops the zeros before an id, and a roster that lacks one id is read from another column. Students
 * whose ids changed in such a way would be added to the set a second time, and that cannot be taken back.
 */
function refuseChangedIds(known: Student[], roster: Student[], added: Student[]): void {
  const names = new Map(roster.map(({ id, name }) => [id, name]));
  const lacking = new Map(
    known.filter(({ id, name }) => names.get(id) !== name).map(({ id, name }) => [name, id]),
  );
  const twice = added.find(({ name }) => lacking.has(name));
  if (twice)
    throw new InputError(
      `${quoted(twice.name)} has the id ${quoted(lacking.get(twice.name)!)} in the set, but ${quoted(twice.id)} in this roster; use the set’s ids, or list both if they are two students`,
    );
}

/**
 * Sets an assignment for a roster. With an `earlier` set, its secret and its students stay, and so do their links.
 * The file may then differ only in what no student has seen, such as which choice is right.
 */
export async function setAssignment(
  assignment: Assignment,
  roster: Student[],
  earlier: AssignmentSet | undefined,
  setStudent: SetStudent,
  onProgress: (done: number, total: number) => void,
): Promise<{ set: AssignmentSet; notes: string[] }> {
  const source = { secret: earlier?.secret ?? bytesToHex(randomBytes(32)), file: assignment.file };
  const known = new Map(earlier?.students.map((entry) => [entry.worksheet.student.id, entry]));
  const added = roster.filter(({ id }) => !known.has(id));
  const inSet = [...known.values()].map(({ worksheet }) => worksheet.student);
  refuseChangedIds(inSet, roster, added);
  if (known.size + added.length > ASSIGNMENT_LIMITS.students)
    throw new InputError(`a set may have at most ${number(ASSIGNMENT_LIMITS.students)} students`);
  const again = earlier?.file.text === source.file.text ? [] : inSet;
  const students = [...again, ...added];

  let done = 0;
  const made = await Promise.all(
    students.map(async (student) => {
      const one = await setStudent(source, student);
      if ('fault' in one) throw new InputError(one.fault);
      const before = known.get(student.id)?.worksheet;
      if (before && worksheetAddress(before) !== worksheetAddress(one.entry.worksheet))
        throw new InputError(
          `the set already holds other tasks, from ${quoted(earlier!.file.name)}, and their links may have been handed out; make a new set instead`,
        );
      onProgress(++done, students.length);
      return one;
    }),
  );

  const dropped = known.size + added.length - roster.length;
  const redrawn = made.filter(({ entry }) => entry.draw > 0).length;
  const renamed = roster.flatMap(({ id, name }) => {
    const before = known.get(id)?.worksheet.student.name ?? name;
    return before === name ? [] : [`${quoted(before)} for ${quoted(name)}`];
  });
  const notes = [
    earlier && `The set already had ${plural(known.size, 'student')}, whose tasks stay the same.`,
    dropped > 0 && `It keeps ${plural(dropped, 'student')} whom this roster lacks.`,
    ...noteOn(renamed, (list) => `An id keeps the name that it first had, so the set has ${list}.`),
    redrawn > 0 &&
      `The first numbers of ${plural(redrawn, 'student')} made a task unsolvable, and were drawn again.`,
    ...notesOnCopying(
      assignment,
      made.map(({ solved }) => solved),
    ),
  ].filter((note) => typeof note === 'string');
  // A student who was set again keeps the digests of the runs that they have worked on.
  const entries = made.map(({ entry }) => ({
    ...entry,
    digests: { ...entry.digests, ...known.get(entry.worksheet.student.id)?.digests },
  }));
  const kept = again.length > 0 ? [] : [...known.values()];
  return { set: { version: 1, ...source, students: [...kept, ...entries] }, notes };
}

/** Reads the address at which students reach Sigscope. */
export function readSite(text: string): string {
  const [, site] = /^(https?:\/\/[^\s/?#]+[^\s?#]*)([?#].*)?$/i.exec(text.trim()) ?? [];
  if (!site) throw new InputError('expected an address that starts with https:// or http://');
  return site;
}

/** The site that the links in an earlier table open. */
export function siteOfLinks(csv: string): string | undefined {
  const [first] = Papa.parse<{ link?: string }>(csv, { header: true, preview: 1 }).data;
  return /^https?:\/\/[^\s#]+(?=#)/i.exec(first?.link ?? '')?.[0];
}

export const linksOf = ({ students }: AssignmentSet, site: string): (Student & { link: string })[] =>
  students.map(({ worksheet }) => ({ ...worksheet.student, link: site + worksheetAddress(worksheet) }));

export const linksCsv = (set: AssignmentSet, site: string): string =>
  csvText([['id', 'name', 'link'], ...linksOf(set, site).map(({ id, name, link }) => [id, name, link])]);
