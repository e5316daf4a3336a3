// Finds a table's row of column names, and with it the delimiter and what the table is of.
import Papa from 'papaparse';
import { InputError } from '../../base/input-error.ts';
import { plural, quoted, shortList } from '../../base/wording.ts';
import { leftOut, type FileNote } from '../file-notes.ts';
import { withPlainLineEnds } from '../text/text.ts';

/** Each column's names, the likeliest first, in lower case with single spaces. */
const NAMES = {
  time: ['time', 'timestamp', 'time stamp', 'timestep time', 'date time', 'datetime', 't'],
  date: ['date'],
  source: ['source', 'src', 'source id', 'sender', 'publisher', 'stream', 'from'],
  size: ['size', 'bytes', 'payload size', 'payload bytes', 'payload length', 'length', 'len'],
  payload: ['payload', 'data'],
  id: ['id', 'node', 'node id', 'vehicle', 'vehicle id', 'person id', 'container id', 'name'],
  x: ['x', 'pos x', 'x pos', 'vehicle x', 'person x', 'container x'],
  y: ['y', 'pos y', 'y pos', 'vehicle y', 'person y', 'container y'],
};
export type TableColumn = keyof typeof NAMES;

export interface TableHeader {
  delimiter: string;
  /** Counted from 1, as a spreadsheet does. */
  row: number;
  cells: string[];
  /** Each cell's name and unit, in lower case with single spaces. */
  names: string[];
  units: string[];
  columns: ColumnPlaces<TableColumn>;
}

/** `twice` is set if a later cell has the same name. */
type ColumnPlaces<Key extends string> = Partial<Record<Key, { at: number; unit: string; twice: boolean }>>;

export const TABLES =
  'a table of messages has the columns time, source, and size or payload; one of positions has id, x, y and perhaps time';

const DELIMITERS = [',', ';', '\t', '|'];
const MOST_TITLE_ROWS = 50;

/** "Time (ms)", "time_ms" and "timeMs" all give time and ms. */
function nameAndUnit(cell: string): [name: string, unit: string] {
  const words = cell
    .slice(0, 60)
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[\s_#"*-]+/g, ' ')
    .trim();
  if (/^payload ?[([]?(b|bytes)[)\]]?$/.test(words)) return ['payload size', ''];
  const [, name = words, unit = ''] =
    /^(.+?) ?[([] ?(.*?) ?[)\]]$/.exec(words) ??
    /^(.+?)(?: in | ?\/ ?| )([mnuµμ]?s|sec|seconds|k?m|bytes|bits|hex|text)$/.exec(words) ??
    [];
  return [name, unit];
}

/** Finds each column under the first of its spellings that the header has. */
export function findColumns<Key extends string>(
  { names, units }: Pick<TableHeader, 'names' | 'units'>,
  spellings: Record<Key, string[]>,
): ColumnPlaces<Key> {
  const columns: ColumnPlaces<Key> = {};
  for (const column in spellings) {
    const at = spellings[column].map((name) => names.indexOf(name)).find((found) => found >= 0);
    if (at !== undefined)
      columns[column] = { at, unit: units[at]!, twice: names.lastIndexOf(names[at]!) > at };
  }
  return columns;
}

function headerOf(cells: string[], delimiter: string, row: number): TableHeader {
  const named = cells.map(nameAndUnit);
  const [names, units] = [named.map(([name]) => name), named.map(([, unit]) => unit)];
  return { delimiter, row, cells, names, units, columns: findColumns({ names, units }, NAMES) };
}

/** tshark's columns are named after its fields, as in frame.len. */
export const isTsharkField = (name: string): boolean =>
  /^(?:frame|eth|ip|vlan|ws\.col|goose|sv)\.[a-z][\w. ]*$/.test(name);

const knownColumns = ({ columns, names }: TableHeader) =>
  Object.keys(columns).length + names.filter(isTsharkField).length;

/** The earliest row that names the most columns, if it names at least two. `known` counts those of a row. */
export function findHeader(start: string, known = knownColumns): TableHeader | undefined {
  const text = withPlainLineEnds(start);
  const [best] = DELIMITERS.flatMap((delimiter) =>
    Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: MOST_TITLE_ROWS }).data.map((cells, i) =>
      headerOf(cells, delimiter, i + 1),
    ),
  ).sort((a, b) => known(b) - known(a));
  return best && known(best) >= 2 ? best : undefined;
}

const USED: Record<'messages' | 'positions', TableColumn[]> = {
  messages: ['time', 'source', 'size', 'payload'],
  positions: ['time', 'id', 'x', 'y'],
};

/** Names the columns that a table of this subject has no use for. */
export function unusedColumnNote(
  { columns, cells }: TableHeader,
  subject: keyof typeof USED,
): FileNote | false {
  const used = USED[subject].map((column) => columns[column]?.at);
  const unused = cells
    .filter((cell, at) => cell.trim() && !used.includes(at))
    .map((cell) => quoted(cell.trim()));
  return unused.length > 0 && leftOut(`Left out ${plural(unused.length, 'column')}: ${shortList(unused)}.`);
}

export function subjectOf({ columns, cells, row }: TableHeader): keyof typeof USED {
  const { time, source, size, payload, id, x, y } = columns;
  const [messages, positions] = [time && source && (size ?? payload), id && x && y];
  const fault = (cause: string) => new InputError(`row ${row}: ${cause}`);
  if (messages && positions) throw fault('it has the columns of both messages and positions; keep one set');
  if (!messages && !positions)
    throw fault(
      `the columns are ${shortList(cells.filter((cell) => cell.trim()).map(quoted))}, but ${TABLES}`,
    );
  const subject = messages ? 'messages' : 'positions';
  const twice = USED[subject].find((column) => columns[column]?.twice);
  if (twice) throw fault(`two columns give the ${twice}; rename or remove one`);
  return subject;
}
