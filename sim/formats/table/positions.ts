// A table of positions. A node is on the map from its first row, moves straight to each next one, and stays at its last.
import { plural, quoted } from '../../base/wording.ts';
import type { FileNote } from '../file-notes.ts';
import type { MovementFile } from '../movement/movement-file.ts';
import { NodeNames, packWaypoints } from '../movement/records.ts';
import { unusedColumnNotes, type TableHeader } from './header.ts';
import { Numbers } from './numbers.ts';
import { faultIn, nameOf, type TableRow } from './rows.ts';
import { timesOf } from './times.ts';

export function readPositions(header: TableHeader, all: TableRow[]): MovementFile {
  // SUMO's xml2csv gives an empty timestep a row that has only its time.
  const rows = all.filter(({ id = '', x = '', y = '' }) => id + x + y !== '');
  if (rows.length === 0) throw faultIn(all[0]!, 'neither it nor any later row has an id, x or y');
  const numbers = new Numbers(header, rows, ['time', 'x', 'y']);
  const timed = header.columns.time !== undefined;
  const { startS, atNs } = timed ? timesOf(rows, numbers) : { startS: 0, atNs: rows.map(() => 0) };
  const names = new NodeNames();
  const paths: { row: TableRow; at: number; x: number; y: number }[][] = [];
  rows.forEach((row, i) => {
    const node = names.numberOf(nameOf(row, 'id'), row.number);
    (paths[node] ??= []).push({ row, at: atNs[i]!, x: numbers.read(row, 'x'), y: numbers.read(row, 'y') });
  });
  for (const path of paths) {
    path.sort((a, b) => a.at - b.at);
    path.forEach(({ row, at, x, y }, i) => {
      const before = path[i - 1];
      if (before?.at !== at || (before.x === x && before.y === y)) return;
      const advice = timed ? ' at the same time' : '; add a time column if it moves';
      throw faultIn(row, `row ${before.row.number} puts ${quoted(row.id!)} in another place${advice}`);
    });
  }
  const packed = packWaypoints(names.count, (node, add) => {
    for (const { at, x, y } of paths[node]!) add(at, x, y, true);
  });
  const notes: FileNote[] = [
    { about: 'taken', text: `Read ${plural(rows.length, 'position')} of ${plural(names.count, 'node')}.` },
    {
      about: 'assumed',
      text: timed
        ? 'A node appears at its first row, moves straight to each next one, and stays at its last.'
        : 'There is no time column, so the nodes stand still.',
    },
    ...numbers.notes,
    ...unusedColumnNotes(header, 'positions'),
  ];
  if (rows.length < all.length) {
    const text = `Skipped ${plural(all.length - rows.length, 'row')} with no id, x or y.`;
    notes.push({ about: 'leftOut', text, isWarning: true });
  }
  const { left, right, bottom, top } = packed.bounds;
  if (names.count > 1 && right - left < 1 && top - bottom < 1) {
    const text =
      'Read x and y as metres, which puts every node within a metre of the others. If they are degrees, convert them.';
    notes.push({ about: 'assumed', text, isWarning: true });
  }
  return {
    format: 'positions',
    geographic: false,
    ids: names.all,
    persons: new Uint8Array(names.count),
    startS,
    durationS: atNs.reduce((a, b) => Math.max(a, b)) / 1e9,
    notes,
    ...packed,
  };
}
