// A table's rows below its header.
import Papa from 'papaparse';
import { InputError } from '../../base/input-error.ts';
import { plainText } from '../../base/plain-text.ts';
import { number as numberInWords, quoted } from '../../base/wording.ts';
import { MOVEMENT_LIMITS } from '../movement/limits.ts';
import { withPlainLineEnds } from '../text/text.ts';
import type { TableColumn, TableHeader } from './header.ts';

export const TABLE_LIMITS = {
  bytes: 64 * 2 ** 20,
  /** A spreadsheet holds no more rows than this. */
  rows: 2 ** 20,
  rowLength: 100_000,
  messageBytes: 9000,
} as const;

/** The trimmed cells of the known columns. */
export type TableRow<Key extends string = TableColumn> = { number: number } & Partial<Record<Key, string>>;

export const faultIn = ({ number }: { number: number }, cause: string): InputError =>
  new InputError(`row ${number}: ${cause}`);

function checkSize(text: string): void {
  const { rows, rowLength } = TABLE_LIMITS;
  for (let number = 1, start = 0; start < text.length; number++) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    if (number > rows) throw faultIn({ number }, `more than the limit of ${numberInWords(rows)} rows`);
    if (end - start > rowLength)
      throw faultIn({ number }, `more than the limit of ${numberInWords(rowLength)} characters in a row`);
    start = end;
  }
}

/** Blank rows and repeats of the header are left out. */
export function rowsOf<Key extends string = TableColumn>(
  whole: string,
  header: Omit<TableHeader, 'columns'> & { columns: Partial<Record<Key, { at: number }>> },
): TableRow<Key>[] {
  const { delimiter, row: headerRow, cells: names, columns } = header;
  const text = withPlainLineEnds(whole);
  checkSize(text);
  const wanted = Object.entries(columns) as [Key, { at: number }][];
  const rows: TableRow<Key>[] = [];
  let number = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data: cells, errors }) {
      const row = { number: ++number };
      if (number <= headerRow) return;
      if (errors.length > 0) throw faultIn(row, 'a quotation mark is out of place, or never closed');
      const width = cells.findLastIndex((cell) => cell.trim() !== '') + 1;
      if (width === 0 || wanted.every(([, { at }]) => cells[at] === names[at])) return;
      if (width > names.length) {
        const advice = delimiter === ',' ? '; with decimal commas, separate the cells by semicolons' : '';
        throw faultIn(row, `it has ${width} cells, and the header has ${names.length}${advice}`);
      }
      const known: Partial<Record<Key, string>> = {};
      for (const [column, { at }] of wanted) known[column] = cells[at]?.trim();
      rows.push(Object.assign(row, known));
    },
  });
  if (rows.length === 0)
    throw new InputError(`the table has its header, in row ${headerRow}, and no rows below it`);
  return rows;
}

export function cellOf(row: TableRow, column: TableColumn): string {
  const cell = row[column];
  if (!cell) throw faultIn(row, `the ${column} is empty`);
  return cell;
}

/** Decoding turns each byte that is not UTF-8 into U+FFFD, which would make different texts the same. */
export function textOf(row: TableRow, column: TableColumn): string {
  const text = cellOf(row, column);
  if (text.includes('\ufffd'))
    throw faultIn(row, `the ${column} ${quoted(text)} is not UTF-8; save the table as "CSV UTF-8"`);
  return text;
}

/** Names that look the same are the same, whatever their kind of space or accent. */
export function nameOf(row: TableRow, column: TableColumn): string {
  const { idLength } = MOVEMENT_LIMITS;
  const name = plainText(textOf(row, column).normalize().replace(/\s+/g, ' '));
  if (name.length > idLength)
    throw faultIn(row, `more than the limit of ${idLength} characters in the ${column}`);
  return name;
}
