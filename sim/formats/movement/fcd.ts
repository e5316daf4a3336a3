// Reads the XML of SUMO's floating car data: <fcd-export> holds <timestep time>, and each of those holds
// <vehicle> and <person> with id, x and y.
import { SaxesParser, type SaxesTagPlain } from 'saxes';
import { InputError } from '../../engine/input-error.ts';
import { faultAt, pastLimit } from '../faults.ts';
import type { FileNote } from '../file-notes.ts';
import { counted, quoted, shortList } from '../phrases.ts';
import { brokenXml, localName } from '../xml.ts';
import { FcdListings } from './fcd-listings.ts';
import { checkedId, decimal } from './fields.ts';
import { MOVEMENT_LIMITS } from './limits.ts';
import type { MovementFile } from './movement-file.ts';

/** With --human-readable-time, SUMO writes [days:]hours:minutes:seconds. */
const CLOCK_TIME = /^(?:(\d{1,4}):)?(\d{1,4}):(\d\d):(\d\d(?:\.\d+)?)$/;
const MOST_KINDS_NOTED = 20;

export class FcdReader {
  private readonly parser = new SaxesParser();
  private readonly listings = new FcdListings();
  /** How often each element that is not a node was met in a timestep or beside one. */
  private readonly skipped = new Map<string, number>();
  private depth = 0;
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
    parser.on('opentag', (tag) => {
      this.open(tag);
    });
    parser.on('closetag', () => {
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
    const { timesteps, timeS, nodes } = this.listings.whole;
    const cut = !this.begun || this.depth > 0;
    const ending = `The file is cut off at line ${this.line - Number(this.endsLine)}`;
    const skipped = [...this.skipped].map(([name, count]) => `${count} <${name}>`);
    if (nodes === 0) {
      const held = shortList([counted(timesteps, cut ? 'whole timestep' : 'timestep'), ...skipped]);
      const opening = cut ? `${ending.toLowerCase()}, and up to there it` : 'the file';
      throw new InputError(`${opening} lists no vehicles or persons; it holds ${held}`);
    }
    const warnings = [];
    if (cut) warnings.push(`${ending}. Used it up to its last whole timestep, at ${timeS} s.`);
    if (skipped.length > 0)
      warnings.push(`Skipped what is neither vehicle nor person: ${shortList(skipped)}.`);
    return this.listings.trace(
      warnings.map((text): FileNote => ({ about: 'leftOut', text, isWarning: true })),
    );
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
    if (name === 'vehicle' || name === 'person') {
      if (!this.inTimestep) throw faultAt(line, `<${name}> is outside any <timestep>`);
      const id = checkedId(this.attribute(tag, 'id'), line);
      const x = decimal(this.attribute(tag, 'x'), 'x', line);
      const y = decimal(this.attribute(tag, 'y'), 'y', line);
      const speed = Math.abs(parseFloat(tag.attributes.speed ?? ''));
      listings.list({ kind: name, id, x, y, speedMps: Number.isFinite(speed) ? speed : undefined }, line);
    } else if (name === 'timestep') {
      if (this.depth !== 2) throw faultAt(line, '<timestep> must lie directly inside <fcd-export>');
      listings.openTimestep(this.time(this.attribute(tag, 'time')), line);
      this.inTimestep = true;
    } else if (name === 'fcd-output.geo') {
      listings.units.option(this.attribute(tag, 'value'));
    } else if (this.depth === (this.inTimestep ? 3 : 2) && name !== 'metadata') {
      this.skip(name.slice(0, 40));
    }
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

  private time(text: string): number {
    const clock = CLOCK_TIME.exec(text);
    if (!clock) return decimal(text, 'time', this.line);
    const [, days = 0, hours, minutes, seconds] = clock;
    return ((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds);
  }
}
