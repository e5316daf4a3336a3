// Reads the XML of SUMO's floating car data: <fcd-export> holds <timestep time>, and each of those holds
// <vehicle>, <person> and <container> with id, x and y.
import { SaxesParser, type SaxesTagPlain } from 'saxes';
import { quoted, shortList } from '../../base/wording.ts';
import { faultAt, pastLimit } from '../text/faults.ts';
import { notesOf, warnLeftOut } from '../file-notes.ts';
import { brokenXml, localName } from '../text/xml.ts';
import { FcdListings } from './fcd-listings.ts';
import { LISTED_KINDS, type ListedKind } from './fcd-riders.ts';
import { checkedId, clockSeconds, decimal, heightNote, speedOf } from './fields.ts';
import { MOVEMENT_LIMITS } from './limits.ts';
import { NodeNames, type MovementFile } from './records.ts';

const MOST_KINDS_NOTED = 20;

export class FcdReader {
  private readonly parser = new SaxesParser();
  private readonly listings = new FcdListings();
  /** How often each element that is not a node was met in a timestep or beside one. */
  private readonly skipped = new Map<string, number>();
  /** The vehicles with a z other than 0. */
  private readonly raised = new NodeNames();
  private depth = 0;
  /** The depth of the <vehicle> that is open. */
  private vehicleDepth = Infinity;
  private begun = false;
  private inTimestep = false;
  private written = 0;
  private lastTagAt = 0;
  private endsLine = false;

  constructor() {
    const { parser } = this;
    parser.on('comment', (text) => {
      if (!this.begun) this.listings.units.comment(text);
    });
    parser.on('opentag', (tag) => this.open(tag));
    parser.on('closetag', () => {
      if (this.depth === this.vehicleDepth) this.vehicleDepth = Infinity;
      if (--this.depth === 1 && this.inTimestep) {
        this.listings.closeTimestep();
        this.inTimestep = false;
      }
    });
    parser.on('error', (error) => {
      // The header holds no movement, and a file name with "--" in it is enough to make it ill-formed.
      if (this.begun) throw brokenXml(this.line, error);
    });
  }

  get line(): number {
    return this.parser.line;
  }

  get waypoints(): number {
    return this.listings.records.count;
  }

  write(text: string): void {
    this.parser.write(text);
    this.written += text.length;
    this.checkStretch(this.written);
    if (text) this.endsLine = text.endsWith('\n');
  }

  end(): MovementFile {
    const { listings } = this;
    const cut = !this.begun || this.depth > 0;
    const ending = `The file is cut off at line ${this.line - Number(this.endsLine)}`;
    const skipped = [...this.skipped].map(([name, count]) => `${count} <${name}>`);
    listings.checkRadios(cut ? `${ending.toLowerCase()}, and up to there it` : 'the file', cut, skipped);
    const notes = notesOf(
      cut && warnLeftOut(`${ending}. Used it up to its last whole timestep, at ${listings.closed.timeS} s.`),
      skipped.length > 0 && warnLeftOut(`Skipped what is neither vehicle nor person: ${shortList(skipped)}.`),
      heightNote(this.raised.count),
    );
    const advice = 'add <!-- <fcd-output.geo value="true"/> --> before <fcd-export>';
    return listings.trace(notes, advice);
  }

  private checkStretch(position: number): void {
    const { lineLength } = MOVEMENT_LIMITS;
    if (position - this.lastTagAt > lineLength)
      throw pastLimit(this.line, lineLength, 'characters between tags');
  }

  private open(tag: SaxesTagPlain): void {
    const { line, listings } = this;
    const { xmlDepth } = MOVEMENT_LIMITS;
    if (++this.depth > xmlDepth) throw pastLimit(line, xmlDepth, 'levels of nested elements');
    this.checkStretch(this.parser.position);
    this.lastTagAt = this.parser.position;
    this.begun = true;

    const name = localName(tag.name);
    const kind = LISTED_KINDS.find((one) => one === name);
    if (kind) {
      this.list(kind, tag);
    } else if (name === 'timestep') {
      if (this.depth !== 2) throw faultAt(line, '<timestep> must lie directly inside <fcd-export>');
      const time = this.attribute(tag, 'time');
      listings.openTimestep(clockSeconds(time) ?? decimal(time, 'time', line), line);
      this.inTimestep = true;
    } else if (name === 'fcd-output.geo') {
      listings.units.option(this.attribute(tag, 'value'));
    } else if (this.depth === (this.inTimestep ? 3 : 2) && name !== 'metadata') {
      this.skip(name.slice(0, 40));
    }
  }

  private list(kind: ListedKind, tag: SaxesTagPlain): void {
    const { line } = this;
    if (!this.inTimestep) throw faultAt(line, `<${kind}> is outside any <timestep>`);
    const { vehicle, speed, z } = tag.attributes;
    const id = checkedId(this.attribute(tag, 'id'), line);
    if (kind === 'vehicle') {
      this.vehicleDepth = this.depth;
      if (Number(z)) this.raised.numberOf(id, line);
    }
    const rides = this.depth > this.vehicleDepth || (vehicle === undefined ? undefined : vehicle !== '');
    // Containers and riders need no position, and inside a vehicle's element they may have none.
    const isPlaced = kind === 'vehicle' || (kind === 'person' && !rides);
    const x = isPlaced ? decimal(this.attribute(tag, 'x'), 'x', line) : 0;
    const y = isPlaced ? decimal(this.attribute(tag, 'y'), 'y', line) : 0;
    this.listings.list({ kind, id, x, y, speedMps: speedOf(speed), rides, line });
  }

  private skip(name: string): void {
    const count = this.skipped.get(name) ?? 0;
    if (count > 0 || this.skipped.size < MOST_KINDS_NOTED) this.skipped.set(name, count + 1);
  }

  private attribute({ name, attributes }: SaxesTagPlain, key: string): string {
    const value = attributes[key];
    if (value !== undefined) return value;
    const others = Object.keys(attributes).map(quoted);
    const has = others.length > 0 ? `, only ${shortList(others)}` : '';
    throw faultAt(this.line, `<${localName(name)}> has no attribute "${key}"${has}`);
  }
}
