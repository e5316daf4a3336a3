// A table of positions. A node is on the map from its first row, moves straight to each next one, and stays at its last.
import { plural, quoted } from '../../base/wording.ts';
import { assumed, notesOf, taken, warnAssumed, warnLeftOut } from '../file-notes.ts';
import { NodeNames, plainTrace, type MovementFile } from '../movement/records.ts';
import { unusedColumnNote, type TableHeader } from './header.ts';
import { Numbers } from './numbers.ts';
import { faultIn, nameOf, type TableRow } from './rows.ts';
import { timesOf } from './times.ts';

const MAY_BE_DEGREES =
  'Read x and y as metres, which puts every node within a metre of the others. If they are degrees, convert them.';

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
  const trace = plainTrace('positions', names.all, (node, add) => {
    for (const { at, x, y } of paths[node]!) add(at, x, y, true);
  });
  const { left, right, bottom, top } = trace.bounds;
  const isTiny = names.count > 1 && right - left < 1 && top - bottom < 1;
  const skipped = all.length - rows.length;
  const notes = notesOf(
    taken(`Read ${plural(rows.length, 'position')} of ${plural(names.count, 'node')}.`),
    assumed(
      timed
        ? 'A node appears at its first row, moves straight to each next one, and stays at its last.'
        : 'There is no time column, so the nodes stand still.',
    ),
    ...numbers.notes,
    unusedColumnNote(header, 'positions'),
    skipped > 0 && warnLeftOut(`Skipped ${plural(skipped, 'row')} with no id, x or y.`),
    isTiny && warnAssumed(MAY_BE_DEGREES),
  );
  return { ...trace, startS, notes };
}
