// Writes CSV in which a user's text stays text when a spreadsheet or pandas reads it.
import Papa from 'papaparse';
import { plainText } from './plain-text.ts';

export type CsvCell = string | number | boolean | null | undefined;

/** Text that a spreadsheet would run as a formula, or that pandas would read as a missing value. */
const MISREAD = /^\s*[=+\-@]|^'|^(None|NA|N\/A|n\/a|NULL|null|NaN|nan|<NA>|#N\/A|#NA)$/;

/** Puts an apostrophe before such text. Papa's own guard would also put the cell in quotation marks. */
function guarded(cell: CsvCell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = plainText(cell);
  return MISREAD.test(text) ? `'${text}` : text;
}

/** The text of a cell that is read back. An older or edited table may hold any characters. */
export const unguarded = (cell: string): string => plainText(cell.replace(/^'/, ''));

export function csvText(rows: CsvCell[][]): string {
  const cells = rows.map((row) => row.map(guarded));
  return rows.length > 0 ? `${Papa.unparse(cells, { newline: '\n' })}\n` : '';
}
