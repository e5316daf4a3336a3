// Reads a sweep's results.csv.
import Papa from 'papaparse';
import { unguarded } from '../../base/csv.ts';
import { InputError } from '../../base/input-error.ts';
import { plainText } from '../../base/plain-text.ts';
import { formatVersion } from '../../base/validate.ts';
import { withPlainLineEnds } from '../../formats/text/text.ts';
import { DISQUALIFICATIONS } from '../../run/eligibility.ts';
import { resolveAxis, type Axis, type AxisValue } from './axis.ts';
import { upToDate } from './older-rows.ts';
import { pointAt } from './points.ts';
import { CANNOT_WIN_COLUMNS, LANE_COLUMNS, STATUSES, type Results, type SweepRow } from './row.ts';

/** Working out the axes takes time in proportion to the square of their columns. */
const MOST_SETTINGS = 100;

function valueOf(cell: string): AxisValue {
  if (/^(true|false)$/i.test(cell)) return cell.toLowerCase() === 'true';
  return cell.trim() !== '' && Number.isFinite(Number(cell)) ? Number(cell) : unguarded(cell);
}

/** A column that changes exactly when an earlier one does was set by that one's axis. */
function axesIn(rows: SweepRow[], keys: string[]): Axis[] {
  const distinct = (...some: string[]) =>
    new Set(rows.map(({ settings }) => JSON.stringify(some.map((key) => settings[key])))).size;
  return keys
    .filter((key, i) => i === 0 || distinct(...keys.slice(0, i + 1)) > distinct(...keys.slice(0, i)))
    .map((key) => resolveAxis({ key, values: [...new Set(rows.map(({ settings }) => settings[key]!))] }));
}

/** Without the study's `axes`, they are worked out from the columns. */
export function readResults(name: string, text: string, axes?: Axis[]): Results {
  const fault = (row: number, cause: string) => new InputError(`${name}:${row + 1}: ${cause}`);
  let header: string[] = [];
  let keys: string[] = [];
  function rowOf(cells: string[], at: number): SweepRow | undefined {
    if (at === 0) {
      header = cells.map(unguarded);
      keys = header.slice(1, header.indexOf('scheme'));
      return undefined;
    }
    if (cells.every((cell) => cell === '')) return undefined;
    // A later version may have other columns, so the version is checked first.
    const version = cells[header.indexOf('version')];
    const refusal = formatVersion.safeParse(version && valueOf(version)).error;
    if (refusal) throw fault(at, `version: ${refusal.issues[0]!.message}`);
    if (header[0] !== 'point' || LANE_COLUMNS.some((column, i) => header[1 + keys.length + i] !== column))
      throw fault(0, 'these are not the columns of a sweep’s results.csv');
    if (keys.length > MOST_SETTINGS)
      throw fault(0, `more than the limit of ${MOST_SETTINGS} columns of settings`);
    if (cells.length !== header.length)
      throw fault(at, `expected ${header.length} cells, found ${cells.length}`);
    const numberAt = (column: number) => {
      const cell = cells[column]!;
      if (Number.isFinite(Number(cell))) return cell === '' ? null : Number(cell);
      throw fault(at, `${header[column]!} is not a number`);
    };
    const place = (column: (typeof LANE_COLUMNS)[number]) => 1 + keys.length + LANE_COLUMNS.indexOf(column);
    const textOf = (column: (typeof LANE_COLUMNS)[number]) => unguarded(cells[place(column)]!);
    const status = STATUSES.find((one) => one === textOf('status'));
    if (!status) throw fault(at, `status is not one of ${STATUSES.join(', ')}`);
    const next = place('digest') + 1;
    const isJudged = CANNOT_WIN_COLUMNS.every((column, i) => header[next + i] === column);
    function cannotWin(): SweepRow['cannotWin'] {
      if (cells[next] === '') return null;
      const id = DISQUALIFICATIONS.find((one) => one === cells[next]);
      if (!id) throw fault(at, `cannotWin is not empty, or one of ${DISQUALIFICATIONS.join(', ')}`);
      return { id, reason: unguarded(cells[next + 1]!) };
    }
    const metrics: SweepRow['metrics'] = {};
    const firstMetric = next + (isJudged ? CANNOT_WIN_COLUMNS.length : 0);
    for (let column = firstMetric; status === 'ok' && column < cells.length; column++)
      if (header[column] !== 'version') metrics[header[column]!] = numberAt(column);
    return upToDate({
      point: 0,
      settings: Object.fromEntries(keys.map((key, i) => [key, valueOf(cells[1 + i]!)])),
      scheme: textOf('scheme'),
      label: textOf('label'),
      seed: numberAt(place('seed')) ?? 0,
      status,
      cause: textOf('cause'),
      securityBits: numberAt(place('securityBits')),
      coveredBits: textOf('coveredBits') === 'all' ? 'all' : numberAt(place('coveredBits')),
      timings: textOf('timings'),
      digest: textOf('digest'),
      ...(isJudged && { cannotWin: cannotWin() }),
      metrics,
    });
  }
  const rows: SweepRow[] = [];
  let line = 0;
  Papa.parse<string[]>(withPlainLineEnds(text), {
    delimiter: ',',
    newline: '\n',
    step({ data }) {
      const row = rowOf(data, line++);
      if (row) rows.push(row);
    },
  });
  if (rows.length === 0) throw new InputError(`${name}: it holds no results`);

  const known = axes ?? axesIn(rows, keys);
  const places = known.map(({ values }) => new Map(values.map((value, at) => [valueOf(String(value)), at])));
  rows.forEach((row, i) => {
    const coordinates = known.map(({ key }, axis) => {
      const at = places[axis]!.get(row.settings[plainText(key)]!);
      if (at === undefined) throw fault(i + 1, `the study has no point with this ${key}`);
      return at;
    });
    row.point = pointAt(known, coordinates);
  });
  return { axes: known, rows };
}
