// What a reader keeps while it reads a file, and how that becomes a trace's waypoints.
import type { Ns } from '../../engine/time.ts';
import type { Trace } from '../../net/movement/trace.ts';
import type { FileNote } from '../file-notes.ts';
import { pastLimit } from '../text/faults.ts';
import { Lines } from '../text/lines.ts';
import { MOVEMENT_LIMITS } from './limits.ts';

export interface MovementFile extends Trace {
  notes: FileNote[];
}

export interface MovementRecord {
  node: number;
  timeS: number;
  x: number;
  y: number;
  /** One more number, which each reader uses in its own way. */
  detail: number;
  line: number;
}

const WIDTH = 6;
const PAGE_ROWS = 4096;

/** Numbers the nodes of a file in order of appearance. */
export class NodeNames {
  private readonly numbers = new Map<string, number>();

  get all(): string[] {
    return [...this.numbers.keys()];
  }

  get count(): number {
    return this.numbers.size;
  }

  numberOf(name: string, line: number): number {
    const known = this.numbers.get(name);
    if (known !== undefined) return known;
    const { nodes } = MOVEMENT_LIMITS;
    if (this.count === nodes) throw pastLimit(line, nodes, 'nodes');
    // A substring keeps alive the whole block of text that it was cut from; a copy does not.
    this.numbers.set(structuredClone(name), this.count);
    return this.count - 1;
  }
}

/** Records in the file's order, packed in pages so that growing copies nothing. */
export class Records {
  /** The number of records so far. */
  count = 0;
  private readonly pages: Float64Array[] = [];

  add({ node, timeS, x, y, detail, line }: MovementRecord): void {
    if (this.count === MOVEMENT_LIMITS.waypoints)
      throw pastLimit(line, MOVEMENT_LIMITS.waypoints, 'waypoints');
    const page = (this.pages[Math.floor(this.count / PAGE_ROWS)] ??= new Float64Array(PAGE_ROWS * WIDTH));
    const at = (this.count++ % PAGE_ROWS) * WIDTH;
    page[at] = node;
    page[at + 1] = timeS;
    page[at + 2] = x;
    page[at + 3] = y;
    page[at + 4] = detail;
    page[at + 5] = line;
  }

  get(row: number): MovementRecord {
    const page = this.pages[Math.floor(row / PAGE_ROWS)]!;
    const at = (row % PAGE_ROWS) * WIDTH;
    return {
      node: page[at]!,
      timeS: page[at + 1]!,
      x: page[at + 2]!,
      y: page[at + 3]!,
      detail: page[at + 4]!,
      line: page[at + 5]!,
    };
  }

  /** Each node's rows, in the file's order. */
  byNode(nodes: number): Uint32Array[] {
    const counts = new Uint32Array(nodes);
    for (let row = 0; row < this.count; row++) counts[this.get(row).node]!++;
    const rows = Array.from(counts, (count) => new Uint32Array(count));
    for (let row = this.count - 1; row >= 0; row--) {
      const { node } = this.get(row);
      rows[node]![--counts[node]!] = row;
    }
    return rows;
  }
}

export type AddWaypoint = (at: Ns, x: number, y: number, present: boolean) => void;

/** Calls `walk` twice for each node, first only to count, so that no array is larger than it must be. */
export function packWaypoints(
  nodes: number,
  walk: (node: number, add: AddWaypoint) => void,
): Pick<Trace, 'nodes' | 'bounds' | 'waypoints'> {
  const first = new Uint32Array(nodes + 1);
  let count = 0;
  for (let node = 0; node < nodes; node++) {
    walk(node, () => count++);
    first[node + 1] = count;
  }

  const column = () => new Float64Array(count);
  const waypoints = { first, at: column(), x: column(), y: column(), present: new Uint8Array(count) };
  const bounds = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  let filled = 0;
  const add: AddWaypoint = (at, x, y, present) => {
    waypoints.at[filled] = at;
    waypoints.x[filled] = x;
    waypoints.y[filled] = y;
    waypoints.present[filled++] = Number(present);
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x);
    bounds.bottom = Math.min(bounds.bottom, y);
    bounds.top = Math.max(bounds.top, y);
  };
  for (let node = 0; node < nodes; node++) walk(node, add);
  return { nodes, bounds, waypoints };
}

/** A trace in metres, whose nodes are no persons, and which lasts from time zero to its last waypoint. */
export function plainTrace(
  format: Trace['format'],
  ids: string[],
  walk: (node: number, add: AddWaypoint) => void,
): Trace {
  const packed = packWaypoints(ids.length, walk);
  const durationS = packed.waypoints.at.reduce((latest, at) => Math.max(latest, at)) / 1e9;
  return {
    format,
    geographic: false,
    ids,
    persons: new Uint8Array(ids.length),
    startS: 0,
    durationS,
    ...packed,
  };
}

/** The part that the readers of ns-2 and BonnMotion share. */
export abstract class LineReader {
  protected readonly lines = new Lines(MOVEMENT_LIMITS.lineLength, (text) => this.readLine(text));
  protected readonly records = new Records();

  get line(): number {
    return this.lines.number;
  }

  get waypoints(): number {
    return this.records.count;
  }

  write(text: string): void {
    this.lines.write(text);
  }

  protected abstract readLine(text: string): void;
}
