// Reads BonnMotion's own movement files. Each line is one node's waypoints, each a time, x and y, and also z
// if the file starts with "#3D". As in BonnMotion, a node stands at its first waypoint from time zero.
import { InputError } from '../../base/input-error.ts';
import { plural } from '../../base/wording.ts';
import { fromS } from '../../engine/time.ts';
import { faultAt, pastLimit } from '../text/faults.ts';
import { notesOf, taken, warnAssumed, warnLeftOut } from '../file-notes.ts';
import { decimal, heightNote } from './fields.ts';
import { MOVEMENT_LIMITS } from './limits.ts';
import { LineReader, plainTrace, type MovementFile } from './records.ts';

const FIELDS = ['the time', 'x', 'y', 'z'];
const HEADER_3D = /^[ \t]*#[ \t]*3D[ \t]*$/im;

/** A spreadsheet's error, such as #N/A, is no comment. */
const fieldsOf = (line: string): string[] =>
  line.replace(/#(?![A-Z/0]{3,}[!?]?(?:\s|$)).*/, '').match(/\S+/g) ?? [];

/** The numbers in each line of a file's start, but for a last number that the start may have cut. */
function numbersIn(start: string): { whole: number[][]; all: number[][] } {
  const lines = start
    .split(/\r\n?|\n/)
    .map((line) => fieldsOf(line).map((field) => Number(field.replace(',', '.'))));
  const whole = lines.slice(0, -1).filter((line) => line.length > 0);
  const last = lines.at(-1)!;
  return { whole, all: last.length > 1 ? [...whole, last.slice(0, -1)] : whole };
}

const timesRise = (line: number[], width: number): boolean =>
  line.every((value, i) => !Number.isNaN(value) && (i % width > 0 || value >= (line[i - width] ?? 0)));

/** How many numbers make a waypoint, and any doubt about that. Files for OMNeT++ give z without the header. */
function layoutOf(start: string): { width: 3 | 4; doubt?: string } {
  if (HEADER_3D.test(start)) return { width: 4 };
  const { whole, all } = numbersIn(start);
  const misfits = (width: number) =>
    whole.filter((line) => line.length % width > 0).length +
    all.filter((line) => !timesRise(line, width)).length;
  if (misfits(4) < misfits(3)) {
    const doubt =
      'Read each waypoint as a time, x, y and z: no "#3D" line says so, but the numbers fit only that.';
    return { width: 4, doubt };
  }
  const doubt =
    'Read each waypoint as a time, x and y. The numbers would also fit a z; if they have one, add the first line "#3D".';
  return { width: 3, ...(misfits(4) === 0 && { doubt }) };
}

/**
 * Other tables of numbers have three or four columns too. Those are taken for BonnMotion's only if every node
 * starts at time zero, as nodes that never move do.
 */
export function looksLikeBonnMotion(start: string): boolean {
  const { width } = layoutOf(start);
  const { all } = numbersIn(start);
  const [first] = all;
  if (!first || first.length < 2 || first.slice(0, width).some(Number.isNaN)) return false;
  if (HEADER_3D.test(start)) return true;
  if (all.every((line) => line.length <= 4)) return first.length >= 3 && all.every(([timeS]) => timeS === 0);
  return first[0] === 0 || all.every((line) => timesRise(line, width));
}

export class BonnMotionReader extends LineReader {
  private readonly width: number;
  private readonly doubt: string | undefined;
  private nodes = 0;
  private raisedNodes = 0;

  /** `start` is the start of the file's text, which must still be written. */
  constructor(start: string) {
    super();
    ({ width: this.width, doubt: this.doubt } = layoutOf(start));
  }

  end(truncated: boolean): MovementFile {
    const { records, lines } = this;
    const cut = truncated || fieldsOf(lines.partial).length % this.width > 0;
    if (!cut) this.readLine(lines.partial);
    if (this.nodes === 0)
      throw new InputError(`the file is cut off at line ${this.line}, inside its first node`);

    const rows = records.byNode(this.nodes);
    const ids = rows.map((_, node) => String(node));
    const trace = plainTrace('bonnmotion', ids, (node, add) => {
      const first = records.get(rows[node]![0]!);
      if (first.timeS > 0) add(0, first.x, first.y, true);
      for (const row of rows[node]!) {
        const { timeS, x, y } = records.get(row);
        add(fromS(timeS), x, y, true);
      }
    });
    const notes = notesOf(
      taken(`Read ${plural(this.nodes, 'node')} and ${plural(records.count, 'waypoint')}.`),
      this.doubt !== undefined && warnAssumed(this.doubt),
      cut && warnLeftOut(`The file is cut off at line ${this.line}. Used the nodes on the lines before it.`),
      heightNote(this.raisedNodes),
    );
    return { ...trace, notes };
  }

  protected readLine(text: string): void {
    const { line, width } = this;
    const values = fieldsOf(text).map((field, i) => decimal(field, FIELDS[i % width]!, line));
    if (values.length === 0) return;
    if (values.length % width > 0) {
      const waypoint = width === 4 ? 'a time, x, y and z' : 'a time, x and y';
      throw faultAt(
        line,
        `it has ${plural(values.length, 'number')}, but each of BonnMotion’s waypoints is ${waypoint}`,
      );
    }
    const { nodes, durationS } = MOVEMENT_LIMITS;
    if (this.nodes === nodes) throw pastLimit(line, nodes, 'nodes');
    for (let at = 0; at < values.length; at += width) {
      const [timeS, beforeS] = [values[at]!, values[at - width] ?? 0];
      if (timeS < beforeS) throw faultAt(line, `time runs backwards, from ${beforeS} s to ${timeS} s`);
      if (timeS > durationS) throw pastLimit(line, durationS, 'seconds of movement');
      this.records.add({ node: this.nodes, timeS, x: values[at + 1]!, y: values[at + 2]!, detail: 0, line });
    }
    if (values.some((value, i) => i % width === 3 && value !== 0)) this.raisedNodes++;
    this.nodes++;
  }
}
