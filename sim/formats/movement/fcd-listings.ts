// Turns the timesteps of an FCD file into a trace. A listing puts a node on the map for one step: it moves
// to where the next timestep lists it, or else stands and then leaves or jumps.
import { InputError } from '../../base/input-error.ts';
import { plainText } from '../../base/plain-text.ts';
import { plural, quoted, shortList } from '../../base/wording.ts';
import { fromS } from '../../engine/time.ts';
import { between } from '../../net/movement/fixed.ts';
import { faultAt, pastLimit } from '../text/faults.ts';
import { assumed, notesOf, taken, warnAssumed, type FileNote } from '../file-notes.ts';
import { FcdRiders, type Listing } from './fcd-riders.ts';
import { FcdUnits } from './fcd-units.ts';
import { MOVEMENT_LIMITS } from './limits.ts';
import { localProjection, type Coordinates } from './projection.ts';
import { NodeNames, packWaypoints, Records, type MovementFile } from './records.ts';

/** SUMO's own, for a file with one timestep. */
const DEFAULT_STEP_S = 1;
/** A record's detail where the timestep before did not list its node. */
const ARRIVES = -1;

/** Nothing on a road or on rails is faster. */
const TOP_SPEED_MPS = 150;
const TOP_ACCELERATION_MPS2 = 10;
/** SUMO changes lanes, parks and may cross a junction in no time. */
const INSTANT_MOVE_M = 30;

/**
 * How far a node can get between two listings. Its speeds count twice, because a lane may be drawn longer than
 * it is, and it may have sped up and braked again in between.
 */
function reachM(seconds: number, fromMps = TOP_SPEED_MPS / 2, toMps = TOP_SPEED_MPS / 2): number {
  const gainedMps = Math.min((TOP_ACCELERATION_MPS2 * seconds) / 4, TOP_SPEED_MPS);
  return INSTANT_MOVE_M + (2 * Math.max(fromMps, toMps) + gainedMps) * seconds;
}

export class FcdListings {
  readonly units = new FcdUnits();
  /** A record's detail is how far its node can have come since the timestep before, in metres. */
  readonly records = new Records();
  /** How many timesteps have been closed, and the time of the last. */
  readonly closed = { timesteps: 0, timeS: -Infinity };
  private readonly riders = new FcdRiders();
  /** Persons and vehicles have separate ids in SUMO, so a name is the kind's initial and then the id. */
  private readonly names = new NodeNames();
  private readonly latest: (Coordinates & {
    timestep: number;
    timeS: number;
    speedMps: number | undefined;
  })[] = [];
  private timeS = -Infinity;
  private startS: number | undefined;
  /** The shortest time between two timesteps, and how often it occurs. */
  private step = { seconds: Infinity, count: 0 };
  /** These count only once their timestep is closed, or the nodes missing from a cut-off one would seem to have left. */
  private listed: Listing[] = [];

  openTimestep(timeS: number, line: number): void {
    if (timeS < this.timeS) throw faultAt(line, `time runs backwards, from ${this.timeS} s to ${timeS} s`);
    const seconds = timeS - this.timeS;
    this.timeS = timeS;
    if (seconds === 0 || seconds === Infinity) return;
    if (seconds < 0.99 * this.step.seconds) this.step.count = 0;
    this.step.seconds = Math.min(this.step.seconds, seconds);
    if (seconds < 1.01 * this.step.seconds) this.step.count++;
  }

  list(listing: Listing): void {
    const { nodes } = MOVEMENT_LIMITS;
    if (this.listed.push(listing) > nodes) throw pastLimit(listing.line, nodes, 'nodes');
  }

  closeTimestep(): void {
    if (this.timeS > this.closed.timeS) this.closed.timesteps++;
    this.closed.timeS = this.timeS;
    for (const listing of this.riders.radiosAmong(this.listed)) this.record(listing);
    this.listed = [];
  }

  private record(listing: Listing): void {
    const { kind, id, x, y, speedMps, line } = listing;
    const { timeS, timesteps: timestep } = this.closed;
    const { durationS } = MOVEMENT_LIMITS;
    if (timeS - (this.startS ??= timeS) > durationS) throw pastLimit(line, durationS, 'seconds of movement');

    const node = this.names.numberOf(kind.charAt(0) + id, line);
    const before = this.latest[node];
    if (before?.timestep === timestep) {
      if (before.x === x && before.y === y) return;
      throw faultAt(line, `${kind} ${quoted(id)} is listed in two places at ${timeS} s`);
    }
    this.units.position(listing);
    let detail = ARRIVES;
    if (before?.timestep === timestep - 1) {
      const seconds = timeS - before.timeS;
      detail = reachM(seconds, before.speedMps, speedMps);
      // A step from a standstill may be a teleport, which would say nothing about the units.
      if (speedMps !== undefined && before.speedMps !== 0)
        this.units.travel(before, listing, speedMps * seconds);
    }
    this.records.add({ node, timeS, x, y, detail, line });
    this.latest[node] = { timestep, timeS, x, y, speedMps };
  }

  /** The numbers of the nodes that are radios. */
  private radios(): number[] {
    const riding = new Set(this.riders.alwaysLeftOut.map((id) => `p${id}`));
    return this.names.all.flatMap((name, node) => (riding.has(name) ? [] : [node]));
  }

  /** Refuses a file that has no radio. `subject` opens the sentence, and `skipped` is what else the file holds. */
  checkRadios(subject: string, cut: boolean, skipped: string[] = []): void {
    if (this.radios().length > 0) return;
    const held = shortList([plural(this.closed.timesteps, cut ? 'whole timestep' : 'timestep'), ...skipped]);
    const reasons = this.riders.notes().map(({ text }) => text);
    throw new InputError(
      [`${subject} lists no vehicles or persons on foot; it holds ${held}`, ...reasons].join('. '),
    );
  }

  /** Needs at least one radio. `degreesAdvice` says how a file of this form can show that it is in degrees. */
  trace(readerNotes: FileNote[], degreesAdvice: string): MovementFile {
    const { records, closed, step } = this;
    const nodes = this.radios();
    const [allNames, allRows] = [this.names.all, records.byNode(this.names.count)];
    const names = nodes.map((node) => allNames[node]!);
    const rows = nodes.map((node) => allRows[node]!);
    const origin = records.get(rows[0]![0]!);
    const startS = origin.timeS;
    const units = this.units.decide(degreesAdvice);
    const project = units.geographic ? localProjection(origin) : (place: Coordinates) => place;
    const stepS = step.count > 0 ? Math.min(step.seconds, MOVEMENT_LIMITS.durationS) : DEFAULT_STEP_S;
    // SUMO's steps are all alike, so among such steps a longer one stands for empty timesteps that it did not write.
    const longestStepS = step.count > (closed.timesteps - 1) / 2 ? 1.5 * stepS : Infinity;
    const sinceStart = (timeS: number) => fromS(timeS - startS);
    const [teleported, interrupted] = [new Set<number>(), new Set<number>()];

    const packed = packWaypoints(nodes.length, (node, add) => {
      let before: (Coordinates & { timeS: number }) | undefined;
      for (const row of rows[node]!) {
        const record = records.get(row);
        const { timeS, detail } = record;
        const { x, y } = project(record);
        if (before && (detail === ARRIVES || timeS - before.timeS > longestStepS)) {
          if (detail !== ARRIVES) interrupted.add(node);
          add(sinceStart(before.timeS + stepS), before.x, before.y, false);
        } else if (before && between(before, { x, y }) > detail) {
          teleported.add(node);
          add(sinceStart(timeS), before.x, before.y, true);
        }
        add(sinceStart(timeS), x, y, true);
        before = { timeS, x, y };
      }
      add(sinceStart(before!.timeS + stepS), before!.x, before!.y, false);
    });

    const persons = Uint8Array.from(names, (name) => Number(name.startsWith('p')));
    const walkers = persons.reduce((count, isPerson) => count + isPerson, 0);
    const onFoot = walkers > 0 ? ` and ${plural(walkers, 'person')} on foot` : '';
    const notes = notesOf(
      taken(
        `Read ${plural(names.length - walkers, 'vehicle')}${onFoot} in ${plural(closed.timesteps, 'timestep')}.`,
      ),
      ...readerNotes,
      ...units.notes,
      teleported.size > 0 &&
        assumed(
          `Took ${plural(teleported.size, 'node')} to be teleported: where speed cannot explain a step, the node stands and then jumps.`,
        ),
      interrupted.size > 0 &&
        warnAssumed(
          `Took missing timesteps to be empty, as with --fcd-output.skip-empty, so they interrupt ${plural(interrupted.size, 'node')}.`,
        ),
      ...this.riders.notes(),
    );
    const endS = rows.reduce((latest, own) => Math.max(latest, records.get(own.at(-1)!).timeS), startS);
    return {
      format: 'fcd',
      geographic: units.geographic,
      ids: names.map((name) => plainText(name.slice(1))),
      persons,
      startS,
      durationS: sinceStart(endS) / 1e9,
      notes,
      ...packed,
    };
  }
}
