// Turns the timesteps of an FCD file into a trace. A listing puts a node on the map for one step: it moves
// to where the next timestep lists it, or else stands and then leaves.
import { plainText } from '../../engine/plain-text.ts';
import { fromS } from '../../engine/time.ts';
import { faultAt, pastLimit } from '../faults.ts';
import type { FileNote } from '../file-notes.ts';
import { counted, quoted } from '../phrases.ts';
import { FcdUnits } from './fcd-units.ts';
import { MOVEMENT_LIMITS } from './limits.ts';
import type { MovementFile } from './movement-file.ts';
import { localProjection, type Place } from './projection.ts';
import { NodeNames, packWaypoints, Records, type MovementRecord } from './records.ts';

/** SUMO's own, for a file with one timestep. */
const DEFAULT_STEP_S = 1;

export interface Listing extends Place {
  kind: 'vehicle' | 'person';
  id: string;
  speedMps: number | undefined;
}

export class FcdListings {
  readonly units = new FcdUnits();
  /** As far as the last timestep that was closed. */
  whole = { timesteps: 0, timeS: 0, records: 0, nodes: 0 };
  private timesteps = 0;
  private timeS = -Infinity;
  private startS: number | undefined;
  private shortestStepS = Infinity;
  /** Persons and vehicles have separate ids in SUMO, so a name is the kind's initial and then the id. */
  private readonly names = new NodeNames();
  /** A record's detail is the number of its timestep. */
  readonly records = new Records();
  private readonly latest: MovementRecord[] = [];

  openTimestep(timeS: number, line: number): void {
    if (timeS < this.timeS) throw faultAt(line, `time runs backwards, from ${this.timeS} s to ${timeS} s`);
    if (timeS === this.timeS) return;
    this.shortestStepS = Math.min(this.shortestStepS, timeS - this.timeS);
    this.timeS = timeS;
    this.timesteps++;
  }

  list(listing: Listing, line: number): void {
    const { kind, id, x, y, speedMps } = listing;
    const { timeS, timesteps } = this;
    const { durationS } = MOVEMENT_LIMITS;
    if (timeS - (this.startS ??= timeS) > durationS) throw pastLimit(line, durationS, 'seconds of movement');

    const node = this.names.numberOf(kind.charAt(0) + id, line);
    const before = this.latest[node];
    if (before?.detail === timesteps) {
      if (before.x === x && before.y === y) return;
      throw faultAt(line, `${kind} ${quoted(id)} is listed in two places at ${timeS} s`);
    }
    this.units.position(listing);
    if (before?.detail === timesteps - 1 && speedMps !== undefined) {
      this.units.travel(before, listing, speedMps * (timeS - before.timeS));
    }
    const record = { node, timeS, x, y, detail: timesteps, line };
    this.records.add(record);
    this.latest[node] = record;
  }

  closeTimestep(): void {
    const { timesteps, timeS, records, names } = this;
    this.whole = { timesteps, timeS, records: records.count, nodes: names.count };
  }

  /** Leaves out a timestep that is still open: whoever it had yet to list would seem to have left. */
  trace(notes: FileNote[]): MovementFile {
    const { records, whole } = this;
    records.count = whole.records;
    const names = this.names.all.slice(0, whole.nodes);
    const rows = records.byNode(whole.nodes);
    const origin = records.get(0);
    const startS = origin.timeS;
    const units = this.units.decide();
    const project = units.geographic ? localProjection(origin) : (place: Place) => place;
    const stepS =
      this.timesteps > 1 ? Math.min(this.shortestStepS, MOVEMENT_LIMITS.durationS) : DEFAULT_STEP_S;
    const sinceStart = (timeS: number) => fromS(timeS - startS);

    const packed = packWaypoints(whole.nodes, (node, add) => {
      const own = rows[node]!;
      for (let i = 0; i < own.length; i++) {
        const record = records.get(own[i]!);
        const next = i + 1 < own.length ? records.get(own[i + 1]!) : undefined;
        const { x, y } = project(record);
        add(sinceStart(record.timeS), x, y, true);
        if (next?.detail === record.detail + 1) continue;
        add(sinceStart(record.timeS + stepS), x, y, false);
      }
    });
    const persons = names.filter((name) => name.startsWith('p')).length;
    const taken = `Read ${counted(names.length - persons, 'vehicle')} and ${counted(persons, 'person')} in ${counted(whole.timesteps, 'timestep')}.`;
    return {
      format: 'fcd',
      geographic: units.geographic,
      ids: names.map((name) => plainText(name.slice(1))),
      persons: Uint8Array.from(names, (name) => Number(name.startsWith('p'))),
      startS,
      durationS: sinceStart(records.get(records.count - 1).timeS) / 1e9,
      notes: [{ about: 'taken', text: taken }, ...notes, ...units.notes],
      ...packed,
    };
  }
}
