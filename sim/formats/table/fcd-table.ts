// SUMO's floating car data as CSV. Its xml2csv tool gives vehicles, persons and containers their own columns.
// SUMO itself puts them all in the same columns, and names those after whatever it happened to list first.
import { plural } from '../../base/wording.ts';
import { assumed, notesOf, warnLeftOut } from '../file-notes.ts';
import { FcdListings } from '../movement/fcd-listings.ts';
import { LISTED_KINDS, type ListedKind, type Listing } from '../movement/fcd-riders.ts';
import { clockSeconds, heightNote, speedOf } from '../movement/fields.ts';
import type { MovementFile } from '../movement/records.ts';
import type { TableHeader } from './header.ts';
import { Numbers } from './numbers.ts';
import { faultIn, nameOf, rowsOf, type TableRow } from './rows.ts';

const ATTRIBUTES = ['id', 'x', 'y', 'z', 'speed', 'type', 'lane', 'edge', 'vehicle', 'tag'] as const;
type Attribute = (typeof ATTRIBUTES)[number];
type Key = 'time' | Attribute | `${ListedKind} ${Attribute}`;

/** The cells of one vehicle, person or container. `named` is the kind that their columns are named after. */
type Entry = TableRow<Attribute | 'time'> & { named: ListedKind | undefined; nested: boolean };

/** The types that SUMO gives to whatever has none of its own. */
const DEFAULT_TYPE = /^DEFAULT_(VEH|BIKE|TAXI|RAIL|PED|CONTAINER)TYPE$/;

/** With --output.column-header plain, only SUMO's own attributes tell its table from any other of positions. */
export function isFcdTable({ names, columns: { time, id, x, y } }: TableHeader): boolean {
  const has = (name: string) => names.includes(name);
  const isPlain = has('angle') && has('pos') && (has('lane') || has('edge'));
  return Boolean(time && id && x && y) && (has('timestep time') || isPlain);
}

function entriesOf(
  text: string,
  header: TableHeader,
): { rows: TableRow<Key>[]; entries: Entry[]; isMixed: boolean } {
  const { names } = header;
  const named = LISTED_KINDS.filter((kind) => names.includes(`${kind} id`) || names.includes(`${kind} x`));
  const nameless = named.find((kind) => !names.includes(`${kind} id`));
  if (nameless)
    throw faultIn({ number: header.row }, `there is a column ${nameless}_x, but no ${nameless}_id`);
  const kinds = named.length > 0 ? named : [undefined];
  const nameFor = (kind: ListedKind | undefined, attribute: Attribute): Key =>
    kind ? `${kind} ${attribute}` : attribute;
  const columns: Partial<Record<Key, { at: number }>> = { time: header.columns.time! };
  for (const name of kinds.flatMap((kind) => ATTRIBUTES.map((attribute) => nameFor(kind, attribute)))) {
    const at = names.indexOf(name);
    if (at < 0) continue;
    if (names.lastIndexOf(name) > at && /\b(id|x|y)$/.test(name))
      throw faultIn({ number: header.row }, `two columns give the ${name}; rename or remove one`);
    columns[name] = { at };
  }

  const rows = rowsOf(text, { ...header, columns });
  const entries = rows.flatMap((row) => {
    const listed = kinds.filter((kind) => (['id', 'x', 'y'] as const).some((key) => row[nameFor(kind, key)]));
    return listed.map((kind) => {
      // xml2csv puts what lies inside a vehicle's element on that vehicle's row.
      const nested = kind !== 'vehicle' && listed.includes('vehicle');
      const entry: Entry = { number: row.number, time: row.time, named: kind, nested };
      for (const attribute of ATTRIBUTES) entry[attribute] = row[nameFor(kind, attribute)];
      return entry;
    });
  });
  return { rows, entries, isMixed: kinds.length === 1 };
}

/** The kind that an entry's own cells show. Only vehicles have a lane. */
function shownKind({ tag, lane, type = '' }: Entry): ListedKind | undefined {
  const tagged = LISTED_KINDS.find((kind) => kind === tag);
  if (tagged) return tagged;
  if (lane) return 'vehicle';
  const usual = DEFAULT_TYPE.exec(type)?.[1];
  if (usual === undefined) return undefined;
  return usual === 'PED' ? 'person' : usual === 'CONTAINER' ? 'container' : 'vehicle';
}

/** The kinds of entries that share their columns, and the ids whose kind nothing shows. */
function kindsOf(
  entries: Entry[],
  header: TableHeader,
): { kinds: ListedKind[]; doubtful: Set<string | undefined> } {
  const [first] = entries;
  const hasLanes = entries.some(({ lane }) => lane);
  // xml2csv sorts its columns by name, and the rows of its tables of one kind are all of that kind.
  const { x, id } = header.columns;
  const isFromSumo = x!.at === id!.at + 1;
  // A rider is listed right after its vehicle, with the same position and speed.
  const riders = new Set<string | undefined>();
  entries.forEach((entry, i) => {
    const follows = (['time', 'x', 'y', 'speed'] as const).every(
      (key) => entry[key] === entries[i - 1]?.[key],
    );
    if (isFromSumo && follows && entry.id !== entries[i - 1]!.id && /[1-9]/.test(entry.speed ?? ''))
      riders.add(entry.id);
  });

  const doubtful = new Set<string | undefined>();
  const kinds = entries.map((entry): ListedKind => {
    const shown = shownKind(entry);
    if (shown) return shown;
    if (entry.named && entry.type && entry.type === first!.type) return entry.named;
    if (hasLanes && entry.edge) return 'person';
    if (!isFromSumo && entry.named) return entry.named;
    if (riders.has(entry.id)) return 'person';
    doubtful.add(entry.id);
    return 'vehicle';
  });
  return { kinds, doubtful };
}

/** SUMO ends every row, so a last row that is short and has no line end was still being written. */
function endsInsideRow(text: string, { delimiter, cells }: TableHeader): boolean {
  const last = text.slice(Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1);
  return last.trim() !== '' && last.split(delimiter).length < cells.length;
}

/** `truncated` says that more text should have come. */
export function readFcdTable(whole: string, header: TableHeader, truncated: boolean): MovementFile {
  const cut = truncated || endsInsideRow(whole, header);
  const text = cut ? whole.slice(0, Math.max(whole.lastIndexOf('\n'), whole.lastIndexOf('\r')) + 1) : whole;
  const { rows, entries, isMixed } = entriesOf(text, header);
  const numbers = new Numbers(header, entries, ['time', 'x', 'y']);
  const { kinds, doubtful } = isMixed
    ? kindsOf(entries, header)
    : { kinds: entries.map(({ named }) => named!), doubtful: new Set() };

  // A spreadsheet may have sorted the rows by another column. An empty timestep has a row with only its time.
  const timesteps = new Map<number, { line: number; listed: Listing[] }>();
  function timestepOf(row: TableRow<'time'>) {
    const timeS = clockSeconds(row.time ?? '') ?? numbers.read(row, 'time');
    if (!timesteps.has(timeS)) timesteps.set(timeS, { line: row.number, listed: [] });
    return timesteps.get(timeS)!;
  }
  for (const row of rows) timestepOf(row);
  const raised = new Set<string>();
  entries.forEach((entry, i) => {
    const [kind, id] = [kinds[i]!, nameOf(entry, 'id')];
    const rides = entry.nested || (entry.vehicle === undefined ? undefined : entry.vehicle !== '');
    const [x, y] = entry.nested ? [0, 0] : [numbers.read(entry, 'x'), numbers.read(entry, 'y')];
    const speedMps = speedOf(entry.speed?.replace(',', '.'));
    if (kind === 'vehicle' && /[1-9]/.test(entry.z ?? '')) raised.add(id);
    timestepOf(entry).listed.push({ kind, id, x, y, speedMps, rides, line: entry.number });
  });

  const listings = new FcdListings();
  const inOrder = [...timesteps].sort(([a], [b]) => a - b);
  for (const [timeS, { line, listed }] of cut ? inOrder.slice(0, -1) : inOrder) {
    listings.openTimestep(timeS, line);
    for (const listing of listed) listings.list(listing);
    listings.closeTimestep();
  }
  listings.checkRadios('the file', cut);

  const ending = `The file is cut off after row ${rows.at(-1)!.number}.`;
  const notes = notesOf(
    cut && warnLeftOut(`${ending} Used it up to its last whole timestep, at ${listings.closed.timeS} s.`),
    doubtful.size > 0 &&
      assumed(
        `Took ${plural(doubtful.size, 'id')} for vehicles, since no lane, type or tag tells them from persons.`,
      ),
    heightNote(raised.size),
  );
  const advice = 'add "speed" to SUMO’s --fcd-output.attributes, or give the XML';
  return listings.trace(notes, advice);
}
