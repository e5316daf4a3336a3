// A class's roster, as spreadsheets and course systems save it.
import { InputError } from '../../base/input-error.ts';
import { plainText } from '../../base/plain-text.ts';
import { listed, plural, quoted, shortList } from '../../base/wording.ts';
import { inFile, refuseArchive } from '../open-file.ts';
import { decoderFor } from '../text/text.ts';
import { findColumns, findHeader, type TableHeader } from './header.ts';
import { faultIn, rowsOf, type TableRow } from './rows.ts';

export interface Student {
  id: string;
  name: string;
}

export interface Roster {
  students: Student[];
  /** Which columns were used, and which rows were left out. */
  notes: string[];
}

const MOST_BYTES = 16 * 2 ** 20;
const LONGEST_CELL = 200;

/** Each column's names, the likeliest first. The first column of `IDS` that every student has gives the ids. */
const IDS = {
  id: [
    'id',
    'student id',
    'id number',
    'student number',
    'student no',
    'student no.',
    'matriculation number',
    'matrikelnummer',
    'id nummer',
    'org defined id',
    'user id',
    'number',
  ],
  identifier: ['sis user id', 'identifier'],
  login: ['username', 'user name', 'sis login id', 'login', 'login id'],
  email: ['email', 'email address', 'e mail', 'e mail address', 'e mail adresse'],
};
const COLUMNS = {
  ...IDS,
  full: ['full name', 'student name', 'display name', 'student'],
  name: ['name'],
  first: ['first name', 'firstname', 'given name', 'given names', 'forename', 'first', 'vorname'],
  last: ['last name', 'lastname', 'surname', 'family name', 'last', 'nachname'],
};
type Column = keyof typeof COLUMNS;
type Row = TableRow<Column>;

/** Canvas puts these among the students. */
const NO_STUDENT = /^(points possible|student, test)$/i;

const columnsIn = (header: TableHeader) => findColumns(header, COLUMNS);

function nameColumns({ full, name, first, last }: ReturnType<typeof columnsIn>): Column[] {
  if (full) return ['full'];
  // Beside only one part of a name, "Name" is the other part.
  if (first ?? last) return [first ? 'first' : 'name', last ? 'last' : 'name'];
  return name ? ['name'] : [];
}

function plain(row: Row, cell: string, what: string): string {
  if (cell.includes('\ufffd'))
    throw faultIn(row, `the ${what} ${quoted(cell)} is not UTF-8; save the table as "CSV UTF-8"`);
  if (cell.length > LONGEST_CELL)
    throw faultIn(row, `more than the limit of ${LONGEST_CELL} characters in the ${what}`);
  return plainText(cell.normalize().replace(/\s+/g, ' ').trim());
}

function idIn(row: Row, cell: string): string {
  if (/^\d[.,]\d+E\+\d+$/i.test(cell))
    throw faultIn(
      row,
      `a spreadsheet has rounded the id to ${cell}; format the column as text, and fill it again`,
    );
  // Exports write ="007" to keep the zeros from a spreadsheet.
  return plain(row, cell.replace(/^="(.*)"$/, '$1'), 'id');
}

export function readRoster(text: string): Roster {
  const header = findHeader(text.slice(0, 2 ** 16), (one) => Object.keys(columnsIn(one)).length);
  const columns = header ? columnsIn(header) : {};
  const idColumns = (Object.keys(IDS) as Column[]).filter((column) => columns[column]);
  const names = nameColumns(columns).filter((column) => columns[column]);
  if (!header || idColumns.length === 0 || names.length === 0)
    throw new InputError(
      `it starts ${quoted(text.trim().split(/[\r\n]/, 1)[0]!)}, but a roster names its columns: id, and name or first name and last name`,
    );
  const title = (column: Column) => quoted(header.cells[columns[column]!.at]!.trim());
  const nameOf = (row: Row) =>
    names
      .map((column) => row[column] ?? '')
      .join(' ')
      .trim();

  const all = rowsOf(text, { ...header, columns });
  const rows = all.filter(
    (row) => !NO_STUDENT.test(nameOf(row)) && [...names, ...idColumns].some((column) => row[column]),
  );
  if (rows.length === 0) throw new InputError('the roster has no students');
  const idColumn = idColumns.find((column) => rows.every((row) => row[column]));
  if (!idColumn) {
    const fullest = idColumns.find((column) => rows.some((row) => row[column])) ?? idColumns[0]!;
    const lacking = rows.find((row) => !row[fullest])!;
    throw faultIn(lacking, `${quoted(nameOf(lacking))} has nothing in the column ${title(fullest)}`);
  }
  const twice = [idColumn, ...names].find((column) => columns[column]!.twice);
  if (twice)
    throw faultIn({ number: header.row }, `two columns are called ${title(twice)}; rename or remove one`);

  const students = new Map<string, Student>();
  for (const row of rows) {
    const [id, name] = [idIn(row, row[idColumn]!), plain(row, nameOf(row), 'name')];
    if (!name) throw faultIn(row, `the student ${quoted(id)} has no name`);
    // A student in two sections is listed twice.
    const other = students.get(id)?.name ?? name;
    if (other !== name)
      throw faultIn(row, `${quoted(other)} and ${quoted(name)} have the same id, ${quoted(id)}`);
    students.set(id, { id, name });
  }
  const skipped = all.filter((row) => !rows.includes(row)).map(({ number }) => String(number));
  const notes = [
    `Read ${plural(students.size, 'student')}, with ids from ${title(idColumn)} and names from ${listed(names.map(title))}.`,
    ...(skipped.length > 0 ? [`Left out the rows that name no student: ${shortList(skipped)}.`] : []),
  ];
  return { students: [...students.values()], notes };
}

export const openRoster = (file: File): Promise<Roster> =>
  inFile(file.name, async () => {
    if (file.size > MOST_BYTES)
      throw new InputError(`the file is over the limit of ${MOST_BYTES / 2 ** 20} MB for a roster`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    refuseArchive(bytes);
    return readRoster(decoderFor(bytes).decode(bytes));
  });
