// Reads an ns-2 movement script line by line. As in ns-2, every node is on the map from time zero, and
// start positions and timed orders may come in any order.
import { InputError } from '../../base/input-error.ts';
import { plainText } from '../../base/plain-text.ts';
import { plural, quoted, shortList } from '../../base/wording.ts';
import { fromS } from '../../engine/time.ts';
import { leftOut, notesOf, taken, warnAssumed, warnLeftOut, type FileNote } from '../file-notes.ts';
import { checkedId, heightNote } from './fields.ts';
import { MOVEMENT_LIMITS } from './limits.ts';
import { parseCommand, statementsOf, type Ns2Command } from './ns2-command.ts';
import type { Coordinates } from './projection.ts';
import {
  LineReader,
  NodeNames,
  plainTrace,
  type AddWaypoint,
  type MovementRecord,
  type MovementFile,
} from './records.ts';

/** The hop counts that CMU's setdest tool writes for ns-2's "god" object. */
const GOD = /\bgod_/;

const idOf = (name: string): string => /^node_?\((\w+)\)$/.exec(name)?.[1] ?? plainText(name);
const indexOf = (name: string): number => Number(/\d+/.exec(name)?.[0].slice(0, 15) ?? 0);

/** An order's detail is the speed of a setdest, or one of these for a timed `set`. */
const JUMP_X = -1;
const JUMP_Y = -2;

/**
 * Follows one node's orders, given in time order. It heads straight for each destination and stops there;
 * a later order takes over from wherever it has got to.
 */
function followOrders(start: Coordinates, orders: Iterable<MovementRecord>, add: AddWaypoint): void {
  let here = { timeS: 0, ...start };
  let trip: (Coordinates & { timeS: number }) | undefined;

  function reach(timeS: number, x: number, y: number): void {
    if (timeS === here.timeS && x === here.x && y === here.y) return;
    here = { timeS, x, y };
    add(fromS(timeS), x, y, true);
  }

  /** Ends the current trip at its destination, or at `timeS` if that comes first. */
  function stopBy(timeS: number): void {
    if (!trip) return;
    if (trip.timeS <= timeS) {
      reach(trip.timeS, trip.x, trip.y);
    } else {
      const share = (timeS - here.timeS) / (trip.timeS - here.timeS);
      reach(timeS, here.x + (trip.x - here.x) * share, here.y + (trip.y - here.y) * share);
    }
    trip = undefined;
  }

  add(0, start.x, start.y, true);
  for (const { timeS, x, y, detail } of orders) {
    stopBy(timeS);
    reach(timeS, here.x, here.y);
    if (detail === JUMP_X) reach(timeS, x, here.y);
    else if (detail === JUMP_Y) reach(timeS, here.x, y);
    else if (detail > 0) {
      const [dx, dy] = [x - here.x, y - here.y];
      trip = { timeS: timeS + Math.sqrt(dx * dx + dy * dy) / detail, x, y };
    }
  }
  // A random speed near zero can make a trip last for years.
  stopBy(MOVEMENT_LIMITS.durationS);
}

export class Ns2Reader extends LineReader {
  private readonly names = new NodeNames();
  private readonly starts: Partial<Coordinates>[] = [];
  private latestS = 0;
  private godLines = 0;
  /** The nodes with a Z_ other than 0. */
  private readonly raised = new Set<number>();
  private readonly others = { count: 0, first: '' };
  private readonly replaced = { count: 0, first: '' };

  end(truncated: boolean): MovementFile {
    const cut = truncated || !this.readLastLine();
    const ending = `The file is cut off at line ${this.line}`;
    const names = this.names.all;
    const rows = this.records.byNode(names.length);
    const isPlaced = (node: number) =>
      this.starts[node]!.x !== undefined && this.starts[node]!.y !== undefined;
    const nodes = [...names.keys()].filter((node) => !cut || isPlaced(node) || rows[node]!.length > 0);
    if (nodes.length === 0) {
      const held = `${plural(this.godLines, '$god_ line')} and ${plural(this.others.count, 'other command')}`;
      const opening = cut ? `${ending.toLowerCase()}, and up to there it` : 'the file';
      throw new InputError(`${opening} places no nodes; it holds ${held}`);
    }
    const indices = names.map(indexOf);
    nodes.sort((a, b) => indices[a]! - indices[b]!);
    for (const own of rows)
      own.sort((a, b) => this.records.get(a).timeS - this.records.get(b).timeS || a - b);

    const ids = nodes.map((node) => idOf(names[node]!));
    const trace = plainTrace('ns2', ids, (i, add) => {
      const { x = 0, y = 0 } = this.starts[nodes[i]!]!;
      followOrders({ x, y }, this.ordersIn(rows[nodes[i]!]!), add);
    });
    const notes = notesOf(
      taken(`Read ${plural(nodes.length, 'node')} and ${plural(this.records.count, 'timed order')}.`),
      cut && warnLeftOut(`${ending}. Used the lines before it, whose latest order is at ${this.latestS} s.`),
      ...this.notes(ids.filter((_, i) => !isPlaced(nodes[i]!))),
    );
    return { ...trace, notes };
  }

  private *ordersIn(rows: Uint32Array): Generator<MovementRecord> {
    for (const row of rows) yield this.records.get(row);
  }

  private notes(unplaced: string[]): FileNote[] {
    const { others, replaced, godLines, raised } = this;
    const lacking = `${plural(unplaced.length, 'node')} (${shortList(unplaced)})`;
    const changed = `${plural(replaced.count, 'start coordinate')} (first, ${replaced.first})`;
    const skipped = `${plural(others.count, 'command')} not about movement (first, ${others.first})`;
    return notesOf(
      unplaced.length > 0 &&
        warnAssumed(`The start position lacks X_ or Y_ for ${lacking}. Used 0, as ns-2 does.`),
      replaced.count > 0 &&
        warnAssumed(`A later line changes ${changed}. Used the later value, as ns-2 does.`),
      others.count > 0 && warnLeftOut(`Skipped ${skipped}.`),
      godLines > 0 &&
        leftOut(`Skipped ${plural(godLines, '$god_ line')}, since the radio decides who is in range.`),
      heightNote(raised.size),
    );
  }

  /** Typed files often lack the last line end, so that line is cut only if it stops inside a command. */
  private readLastLine(): boolean {
    const last = statementsOf(this.lines.partial).at(-1) ?? '';
    const opensQuote = last.split('"').length % 2 === 0 || last.lastIndexOf('{') > last.lastIndexOf('}');
    const lacksValue = /^\$\S*(?:\s+(?:a|at(?:\s+\S+)?|se?|set(?:\s+[XYZ]_?(?:\s+-)?)?))?$/.test(last);
    if (opensQuote || lacksValue) return false;
    this.readLine(this.lines.partial);
    return true;
  }

  protected readLine(text: string): void {
    for (const statement of statementsOf(text)) {
      const command = parseCommand(statement, this.line);
      if (command) this.apply(command);
      else if (GOD.test(statement)) this.godLines++;
      else if (this.others.count++ === 0) this.others.first = `line ${this.line}: ${quoted(statement)}`;
    }
  }

  private apply(command: Ns2Command): void {
    const { line } = this;
    const node = this.names.numberOf(checkedId(command.node, line), line);
    const start = (this.starts[node] ??= {});
    const { timeS = 0 } = command;
    this.latestS = Math.max(this.latestS, timeS);
    if (command.kind === 'setdest') {
      this.records.add({ node, timeS, x: command.x, y: command.y, detail: command.speedMps, line });
    } else if (command.axis === 'Z_') {
      if (command.value !== 0) this.raised.add(node);
    } else {
      const { value } = command;
      const axis = command.axis === 'X_' ? 'x' : 'y';
      if (timeS > 0) {
        this.records.add({ node, timeS, x: value, y: value, detail: axis === 'x' ? JUMP_X : JUMP_Y, line });
      } else {
        if ((start[axis] ?? value) !== value && this.replaced.count++ === 0)
          this.replaced.first = `line ${line}`;
        start[axis] = value;
      }
    }
  }
}
