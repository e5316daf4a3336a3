// Numbers and times as spreadsheets write them. One decimal mark holds for the whole table.
import { InputError } from '../../base/input-error.ts';
import { quoted } from '../../base/wording.ts';
import { assumed, warnAssumed, type FileNote } from '../file-notes.ts';
import { MOVEMENT_LIMITS } from '../movement/limits.ts';
import type { TableColumn, TableHeader } from './header.ts';
import { cellOf, faultIn, type TableRow } from './rows.ts';

type Mark = '.' | ',';

/** A number may have a sign, marks between thousands, and an exponent. */
const numberWith = (mark: string, other: string) =>
  new RegExp(
    `^[-+]?(?:(?:\\d+|[1-9]\\d{0,2}(?:[${other}'’\\s]\\d{3})+)(?:[${mark}]\\d*)?|[${mark}]\\d+)(?:e[-+]?\\d+)?$`,
    'i',
  );
const NUMBER = { '.': numberWith('.', ','), ',': numberWith(',', '.') };
const LONGEST_NUMBER = 60;

const SECONDS = { s: 1, sec: 1, seconds: 1, utc: 1, ms: 1e-3, us: 1e-6, µs: 1e-6, μs: 1e-6, ns: 1e-9 };
const METRES = { m: 1, metres: 1, meters: 1, km: 1000 };
const UNITS = { time: SECONDS, x: METRES, y: METRES, size: { b: 1, byte: 1, bytes: 1, bits: 1 / 8 } };
type Numeric = keyof typeof UNITS;
const USUAL_UNITS = { time: 'seconds', x: 'metres', y: 'metres', size: 'bytes' };

const plain = (cell: string) => cell.slice(0, LONGEST_NUMBER).replace('−', '-');

export class Numbers {
  readonly notes: FileNote[] = [];
  private readonly mark: Mark;

  constructor(
    private readonly header: TableHeader,
    rows: TableRow[],
    columns: Numeric[],
  ) {
    this.mark = this.markOf(rows, columns);
    const bare = columns.filter(
      (column) =>
        header.columns[column]?.unit === '' &&
        rows.some((row) => NUMBER[this.mark].test(plain(row[column] ?? ''))),
    );
    if (bare.length > 0) {
      const units = bare.map((column) => `${column} in ${USUAL_UNITS[column]}`).join(', ');
      this.notes.push(assumed(`Where the header names no unit, read ${units}.`));
    }
  }

  /** In seconds, metres or bytes. */
  read(row: TableRow, column: Numeric): number {
    const cell = cellOf(row, column);
    const text = plain(cell);
    if (cell.length > LONGEST_NUMBER || !NUMBER[this.mark].test(text)) {
      const wanted =
        column === 'time'
          ? 'a number, a time like 12:00:01.5 or a date like 2026-01-31 12:00:01'
          : 'a number';
      throw faultIn(row, `the ${column} is ${quoted(cell)}, which is not ${wanted}`);
    }
    const digits = text.replace(this.mark === '.' ? /[,'’\s]/g : /[.'’\s]/g, '').replace(',', '.');
    const value = Number(digits) * this.scaleOf(column);
    if (Math.abs(value) <= MOVEMENT_LIMITS.magnitude) return value;
    const advice = column === 'time' ? '; if it is not in seconds, name the unit, as in "time (ms)"' : '';
    throw faultIn(row, `the ${column} is ${quoted(cell)}, which is too large${advice}`);
  }

  private scaleOf(column: Numeric): number {
    const { unit } = this.header.columns[column]!;
    const units: Record<string, number> = UNITS[column];
    if (unit === '' || Object.hasOwn(units, unit)) return units[unit] ?? 1;
    const known = Object.keys(units).join(', ');
    throw new InputError(
      `row ${this.header.row}: the ${column} is in ${quoted(unit)}; its unit must be one of ${known}`,
    );
  }

  /** A cell such as 0,5 or 1,234.5 settles the mark. One such as 1,234 fits both. */
  private markOf(rows: TableRow[], columns: TableColumn[]): Mark {
    const first: Partial<Record<Mark | 'both', { row: TableRow; cell: string }>> = {};
    for (const row of rows) {
      for (const column of columns) {
        const cell = plain(row[column] ?? '');
        if (!/[.,]/.test(cell)) continue;
        const [point, comma] = [NUMBER['.'].test(cell), NUMBER[','].test(cell)];
        if (point || comma) first[point && comma ? 'both' : point ? '.' : ','] ??= { row, cell };
      }
    }
    const { '.': point, ',': comma, both } = first;
    if (point && comma) {
      const other = `row ${point.row.number} has a decimal point in ${quoted(point.cell)}`;
      throw faultIn(
        comma.row,
        `${quoted(comma.cell)} has a decimal comma, but ${other}; use one of them throughout`,
      );
    }
    if (point ?? comma ?? !both) return comma ? ',' : '.';
    const { row, cell } = both;
    const { delimiter } = this.header;
    // Semicolons are usual in countries that write a point between thousands.
    if (cell.includes(',') || delimiter === ';') {
      const [whole, fraction] = [cell.replace(/[.,]/, ''), `${cell}0`];
      throw faultIn(
        row,
        `${quoted(cell)} could have a decimal mark or one between thousands; write ${whole} or ${fraction}`,
      );
    }
    if (delimiter !== ',')
      this.notes.push(warnAssumed(`The point in numbers such as ${cell} is taken for a decimal point.`));
    return '.';
  }
}
