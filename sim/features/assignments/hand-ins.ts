// Reads the files that students handed in, as course systems download them, and finds whose each one is.
import { unzipSync } from 'fflate';
import { InputError } from '../../base/input-error.ts';
import { messageOf } from '../../base/message-of.ts';
import { validate } from '../../base/validate.ts';
import { number, quoted } from '../../base/wording.ts';
import { readDocument } from '../../formats/document/document.ts';
import { inFile } from '../../formats/open-file.ts';
import type { Student } from '../../formats/table/roster.ts';
import { textIn } from '../../formats/text/text.ts';
import { ASSIGNMENT_LIMITS } from './format.ts';
import type { AssignmentSet } from './set.ts';
import { answerFile, type AnswerFile } from './worksheet.ts';

/** A file under its path. Its content is read only if its size is within the limit. */
export interface HandedFile {
  name: string;
  size: number;
  content(): Promise<Blob>;
}

/** A file that counts has `answers`, and any other a `fault`. Without an `id`, it is not known whose it is. */
export interface HandIn {
  name: string;
  id?: string;
  answers?: AnswerFile['answers'];
  fault?: string;
  /** Nothing suggests that it was meant as an answer file. Course systems add such files, as receipts. */
  isStray?: boolean;
}

const { answerBytes, zipBytes, students: mostStudents } = ASSIGNMENT_LIMITS;
const MOST_ZIPPED = 10 * mostStudents;

/** What operating systems leave in folders and archives. */
const SYSTEM_FILE = /(^|[/\\])(\.DS_Store|\._[^/\\]*|Thumbs\.db|desktop\.ini)$/i;

/** An entry is unpacked only if it declares a size within the limit, and never beyond that size. */
async function unzipped(zip: HandedFile): Promise<HandedFile[]> {
  if (zip.size > zipBytes)
    throw new InputError(`it is over the limit of ${zipBytes / 2 ** 20} MB; unpack it`);
  const sizes = new Map<string, number>();
  let unpackedBytes = 0;
  const contents = unzipSync(new Uint8Array(await (await zip.content()).arrayBuffer()), {
    filter({ name, size: packedSize, originalSize }) {
      const size = Math.max(packedSize, originalSize);
      if (!name.endsWith('/')) sizes.set(name, size);
      const isRead = size <= answerBytes;
      if ((unpackedBytes += isRead ? size : 0) > zipBytes || sizes.size > MOST_ZIPPED)
        throw new InputError('it holds too much; unpack it');
      return isRead;
    },
  });
  return [...sizes].map(([name, size]) => ({
    name: `${zip.name}/${name}`,
    size,
    content: () => Promise.resolve(new File([contents[name] as Uint8Array<ArrayBuffer>], name)),
  }));
}

const wordsIn = (text: string) =>
  ` ${text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `;

/** Finds the one student whose id or name is in a path. A path never earns a student a mark. */
function ownerFinder(
  students: Student[],
  isTelling: (id: string) => boolean = () => true,
): (path: string) => string | undefined {
  const spelt = students.map(({ id, name }) => ({ id, ofId: wordsIn(id), ofName: wordsIn(name) }));
  return (path) => {
    const words = wordsIn(path);
    const byId = spelt.filter(({ id, ofId }) => isTelling(id) && words.includes(ofId));
    const byName = spelt.filter(({ ofName }) => words.includes(ofName));
    return [byName, byId].find((found) => found.length === 1)?.[0]!.id;
  };
}

const FROM_ANOTHER_LINK = 'was made from another student’s link';

function judge(
  { assignment, student, ticket, answers }: AnswerFile,
  { students }: AssignmentSet,
): Omit<HandIn, 'name'> {
  const own = students.find(({ worksheet }) => worksheet.student.id === student)?.worksheet;
  const id = own?.student.id;
  if (own?.ticket === ticket) return { id, answers };
  if (students.some(({ worksheet }) => worksheet.ticket === ticket)) return { id, fault: FROM_ANOTHER_LINK };
  if (assignment !== students[0]!.worksheet.assignment)
    return { id, fault: `answers another assignment, ${quoted(assignment)}` };
  return {
    id,
    fault: own ? 'was not made from a link of this set' : `names ${quoted(student)}, who is not in this set`,
  };
}

/** Reads one answer file that its student saved. */
export const answersIn = (file: File): Promise<AnswerFile> =>
  inFile(file.name, async () => {
    if (file.size > answerBytes) throw new InputError('it is too large to be an answer file');
    return readDocument(file.name, await textIn(file)).read((value) => validate(answerFile, value));
  });

async function readOne(file: HandedFile, set: AssignmentSet): Promise<Omit<HandIn, 'name'>> {
  const isJson = /\.json$/i.test(file.name);
  if (file.size > answerBytes)
    return {
      fault: `is oversized, with ${number(file.size)} bytes against the limit of ${number(answerBytes)}`,
      isStray: !isJson,
    };
  let text = '';
  try {
    text = await textIn(await file.content());
    return judge(validate(answerFile, readDocument('', text).value), set);
  } catch (error) {
    if (!isJson && !text.includes('"ticket"')) return { fault: 'is not an answer file', isStray: true };
    return {
      id: set.students.find(({ worksheet }) => text.includes(worksheet.ticket))?.worksheet.student.id,
      fault: `is damaged (${messageOf(error)
        .replace(/^:(\d+:)? /, '')
        .slice(0, 200)})`,
    };
  }
}

/**
 * A student may hand in a classmate's file, or an early draft of it, with the classmate's id still in it. Where the path
 * shows that, and the classmate has a file of their own, the copy must not put the classmate's marks in doubt.
 */
function withCopiesRefused(handIns: HandIn[], students: Student[]): HandIn[] {
  // The 2 in "answers (2).json" is no evidence against the student whose id is 2.
  const ownerOf = ownerFinder(students, (id) => !/^\d\d?$/.test(id));
  const valid = handIns.filter(({ answers }) => answers);
  const misplaced = new Set(valid.filter(({ name, id }) => (ownerOf(name) ?? id) !== id));
  const haveTheirOwn = new Set(valid.filter((one) => !misplaced.has(one)).map(({ id }) => id));
  return handIns.map((one) =>
    misplaced.has(one) && haveTheirOwn.has(one.id)
      ? { name: one.name, id: ownerOf(one.name), fault: FROM_ANOTHER_LINK }
      : one,
  );
}

/** A zip archive counts as a folder, unless it lies in another. */
export async function readHandIns(files: HandedFile[], set: AssignmentSet): Promise<HandIn[]> {
  const students = set.students.map(({ worksheet }) => worksheet.student);
  const ownerOf = ownerFinder(students);
  const handIns: HandIn[] = [];
  const add = (name: string, read: Omit<HandIn, 'name'>) =>
    handIns.push({ name, ...read, id: read.id ?? ownerOf(name) });
  for (const file of files.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    let inside = [file];
    if (/\.zip$/i.test(file.name))
      inside = await unzipped(file).catch((error: unknown) => {
        add(file.name, { fault: `cannot be unpacked (${messageOf(error)})` });
        return [];
      });
    for (const one of inside) if (!SYSTEM_FILE.test(one.name)) add(one.name, await readOne(one, set));
  }
  return withCopiesRefused(handIns, students);
}
