// Reads an ns-2 movement script line by line. As in ns-2, every node is on the map from time zero, and
// start positions and timed orders may come in any order.
import { InputError } from '../../base/input-error.ts';
import { plainText } from '../../base/plain-text.ts';
import { plural, quoted, shortList } from '../../base/wording.ts';
import type { FileNote } from '../file-notes.ts';
import { checkedId, heightNotes } from './fields.ts';
import { Lines } from './lines.ts';
import type { MovementFile } from './movement-file.ts';
import { parseCommand, statementsOf, type Ns2Command } from './ns2-command.ts';
import { followOrders, JUMP_X, JUMP_Y } from './ns2-path.ts';
import type { Coordinates } from './projection.ts';
import { NodeNames, packWaypoints, Records, type MovementRecord } from './records.ts';

/** The hop counts that CMU's setdest tool writes for ns-2's "god" object. */
const GOD = /\bgod_/;

const idOf = (name: string): string => /^node_?\((\w+)\)$/.exec(name)?.[1] ?? plainText(name);
const indexOf = (name: string): number => Number(/\d+/.exec(name)?.[0].slice(0, 15) ?? 0);

export class Ns2Reader {
  private readonly lines = new Lines((text) => {
    this.readLine(text);
  });
  private readonly names = new NodeNames();
  private readonly starts: Partial<Coordinates>[] = [];
  private readonly orders = new Records();
  private latestS = 0;
  private godLines = 0;
  /** The nodes with a Z_ other than 0. */
  private readonly raised = new Set<number>();
  private readonly others = { count: 0, first: '' };
  private readonly replaced = { count: 0, first: '' };

  get line(): number {
    return this.lines.number;
  }

  get waypoints(): number {
    return this.orders.count;
  }

  write(text: string): void {
    this.lines.write(text);
  }

  /** `truncated` says that more text should have come, so a last number may have lost digits. */
  end(truncated: boolean): MovementFile {
    const cut = truncated || !this.readLastLine();
    const ending = `The file is cut off at line ${this.line}`;
    const names = this.names.all;
    const rows = this.orders.byNode(names.length);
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
    for (const own of rows) own.sort((a, b) => this.orders.get(a).timeS - this.orders.get(b).timeS || a - b);

    const packed = packWaypoints(nodes.length, (i, add) => {
      const { x = 0, y = 0 } = this.starts[nodes[i]!]!;
      followOrders({ x, y }, this.ordersIn(rows[nodes[i]!]!), add);
    });
    const taken = `Read ${plural(nodes.length, 'node')} and ${plural(this.orders.count, 'timed order')}.`;
    const notes: FileNote[] = [{ about: 'taken', text: taken }];
    if (cut) {
      const text = `${ending}. Used the lines before it, whose latest order is at ${this.latestS} s.`;
      notes.push({ about: 'leftOut', text, isWarning: true });
    }
    notes.push(...this.notes(nodes.filter((node) => !isPlaced(node)).map((node) => idOf(names[node]!))));
    return {
      format: 'ns2',
      geographic: false,
      ids: nodes.map((node) => idOf(names[node]!)),
      persons: new Uint8Array(nodes.length),
      startS: 0,
      durationS: packed.waypoints.at.reduce((latest, at) => Math.max(latest, at)) / 1e9,
      notes,
      ...packed,
    };
  }

  private *ordersIn(rows: Uint32Array): Generator<MovementRecord> {
    for (const row of rows) yield this.orders.get(row);
  }

  private notes(unplaced: string[]): FileNote[] {
    const { others, replaced, godLines, raised } = this;
    const notes: FileNote[] = [];
    if (unplaced.length > 0) {
      const which = `${plural(unplaced.length, 'node')} (${shortList(unplaced)})`;
      const text = `The start position lacks X_ or Y_ for ${which}. Used 0, as ns-2 does.`;
      notes.push({ about: 'assumed', text, isWarning: true });
    }
    if (replaced.count > 0) {
      const which = `${plural(replaced.count, 'start coordinate')} (first, ${replaced.first})`;
      const text = `A later line changes ${which}. Used the later value, as ns-2 does.`;
      notes.push({ about: 'assumed', text, isWarning: true });
    }
    if (others.count > 0) {
      const text = `Skipped ${plural(others.count, 'command')} not about movement (first, ${others.first}).`;
      notes.push({ about: 'leftOut', text, isWarning: true });
    }
    if (godLines > 0) {
      const text = `Skipped ${plural(godLines, '$god_ line')}, since the radio decides who is in range.`;
      notes.push({ about: 'leftOut', text });
    }
    return [...notes, ...heightNotes(raised.size)];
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

  private readLine(text: string): void {
    for (const statement of statementsOf(text)) {
      const command = parseCommand(statement, this.line);
      if (command) this.obey(command);
      else if (GOD.test(statement)) this.godLines++;
      else if (this.others.count++ === 0) this.others.first = `line ${this.line}: ${quoted(statement)}`;
    }
  }

  private obey(command: Ns2Command): void {
    const { line } = this;
    const node = this.names.numberOf(checkedId(command.node, line), line);
    const start = (this.starts[node] ??= {});
    const { timeS = 0 } = command;
    this.latestS = Math.max(this.latestS, timeS);
    if (command.kind === 'setdest') {
      this.orders.add({ node, timeS, x: command.x, y: command.y, detail: command.speedMps, line });
    } else if (command.axis === 'Z_') {
      if (command.value !== 0) this.raised.add(node);
    } else {
      const { value } = command;
      const axis = command.axis === 'X_' ? 'x' : 'y';
      if (timeS > 0) {
        this.orders.add({ node, timeS, x: value, y: value, detail: axis === 'x' ? JUMP_X : JUMP_Y, line });
      } else {
        if ((start[axis] ?? value) !== value && this.replaced.count++ === 0)
          this.replaced.first = `line ${line}`;
        start[axis] = value;
      }
    }
  }
}
