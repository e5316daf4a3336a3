import { least, sort, sum } from 'd3-array';
import { number } from '../base/wording.ts';
import type { Histogram } from '../engine/histogram.ts';
import { InputError } from '../base/input-error.ts';
import type { Ns } from '../engine/time.ts';
import { Lane, STEPS, type LaneState } from './lane.ts';
import type { TraceEvent, Observer, Sending } from './trace-events.ts';
import type { Result } from './result.ts';
import type { Setup } from './setup.ts';
import { resultOf } from './summarize.ts';

const STEPS_PER_CHECKPOINT = 5;
/** The most events that may be pending in a thread's lanes, at about 200 bytes each. Their number is not known in advance. */
const MOST_PENDING = 3_000_000;
const EVENTS_BETWEEN_CHECKS = 2000;

export interface RunSettings {
  /** Keep checkpoints, so that `rewind` need not start from time zero. */
  seekable?: boolean;
  observe?: (lane: number, seen: TraceEvent | Sending) => void;
  /** The state of each lane, if the run does not start at time zero. The run modifies them. */
  from?: LaneState[];
}

/** Whether a seekable run keeps a lane's state once this many steps are complete. */
export const isCheckpoint = ({ plan }: Setup, steps: number): boolean =>
  steps % (plan.stepsPerCheckpoint ?? STEPS_PER_CHECKPOINT) === 0;

const eventsOf = ({ clock }: LaneState): number => clock.scheduled - clock.pending;

/** All the lanes of a scenario, advancing together in slices. */
export class Run {
  private readonly lanes: Lane[];
  private readonly checkpoints: LaneState[][];
  /** The lanes that this thread advances, in order. Each of the others is complete, or on another thread. */
  private active: number[];

  constructor(
    readonly setup: Setup,
    readonly options: RunSettings = {},
  ) {
    const { observe, from } = options;
    this.lanes = setup.lanes.map(
      (lane, i) => new Lane(setup, lane, observe && ((seen) => observe(i, seen)), from?.[i]),
    );
    this.active = [...this.lanes.keys()];
    this.checkpoints = setup.lanes.map(() => []);
  }

  /** The share of the run that every lane has completed. */
  get progress(): number {
    return Math.min(...this.lanes.map(({ steps }) => steps)) / STEPS;
  }

  /** The number of events handled so far, in all lanes. */
  get events(): number {
    return sum(this.lanes, ({ state }) => eventsOf(state));
  }

  /** The lanes that this thread has yet to finish, those with the fewest events first. */
  get unfinished(): number[] {
    return sort(this.active, (lane) => eventsOf(this.stateOf(lane)));
  }

  stateOf(lane: number): LaneState {
    return this.lanes[lane]!.state;
  }

  /** Advances the lane that is furthest behind, by at most `most` events. Returns false if none is left here. */
  advance(most = Infinity): boolean {
    const index = least(this.active, (one) => this.lanes[one]!.steps);
    if (index === undefined) return false;
    const lane = this.lanes[index]!;
    const before = lane.steps;
    let left = Math.min(most, EVENTS_BETWEEN_CHECKS);
    const { inSlice } = lane.of.scheme;
    if (inSlice)
      inSlice(() => {
        lane.advance(1);
        return --left > 0 && lane.steps === before;
      });
    else lane.advance(left);
    if (sum(this.lanes, ({ state }) => state.clock.pending) > MOST_PENDING)
      throw new InputError(
        `at ${lane.now / 1e9} s the run has more than the limit of ${number(MOST_PENDING)} frames and timers under way; lower its rates, sizes or delays`,
      );
    if (this.options.seekable && lane.steps > before && isCheckpoint(this.setup, lane.steps))
      this.checkpoints[index]!.push(structuredClone(lane.state));
    if (lane.steps === STEPS) this.suspend(index);
    return true;
  }

  /** Stops advancing a lane, so that another thread can. */
  suspend(lane: number): void {
    this.active = this.active.filter((one) => one !== lane);
  }

  /** Takes the state that a suspended lane has reached on another thread. */
  update(lane: number, state: LaneState): void {
    this.lanes[lane] = new Lane(this.setup, this.setup.lanes[lane]!, undefined, state);
    if (this.options.seekable) this.checkpoints[lane]!.push(state);
  }

  /** Goes on with a suspended lane from its last known state. */
  resume(lane: number): void {
    const { steps, state, of } = this.lanes[lane]!;
    if (steps === STEPS) return;
    // That state may also be a checkpoint.
    this.lanes[lane] = new Lane(this.setup, of, undefined, structuredClone(state));
    this.active = sort([...this.active, lane]);
  }

  /** Advances every lane to the end of the run. */
  finish(): this {
    while (this.advance());
    return this;
  }

  /** The time from which `rewind` would start. */
  checkpointBefore(lane: number, time: Ns): Ns {
    return this.checkpoints[lane]!.findLast(({ clock }) => clock.now <= time)?.clock.now ?? 0;
  }

  /** A separate copy of a lane, as it was at its last checkpoint no later than `time`. */
  rewind(lane: number, time: Ns, observe?: Observer): Lane {
    const checkpoint = this.checkpoints[lane]!.findLast(({ clock }) => clock.now <= time);
    return new Lane(this.setup, this.setup.lanes[lane]!, observe, checkpoint && structuredClone(checkpoint));
  }

  /** The latencies of the deliveries that a lane has verified so far. */
  latencies(lane: number): Histogram {
    return this.lanes[lane]!.state.ledger.tally.latency;
  }

  /** The result so far. */
  result(): Result {
    return resultOf(this.setup, this.lanes);
  }
}
