import { sum } from 'd3-array';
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
/** The most events that may be pending in all lanes, at about 200 bytes each. Their number is not known in advance. */
const MOST_PENDING = 3_000_000;
const EVENTS_BETWEEN_CHECKS = 2000;

export interface RunSettings {
  /** Keep checkpoints, so that `rewind` need not start from time zero. */
  seekable?: boolean;
  observe?: (lane: number, seen: TraceEvent | Sending) => void;
}

/** All the lanes of a scenario, advancing together in slices. */
export class Run {
  private readonly lanes: Lane[];
  private readonly checkpoints: LaneState[][];

  constructor(
    readonly setup: Setup,
    private readonly options: RunSettings = {},
  ) {
    const { observe } = options;
    this.lanes = setup.lanes.map((lane, i) => new Lane(setup, lane, observe && ((seen) => observe(i, seen))));
    this.checkpoints = setup.lanes.map(() => []);
  }

  /** The share of the run that every lane has completed. */
  get progress(): number {
    return Math.min(...this.lanes.map(({ steps }) => steps)) / STEPS;
  }

  /** The number of events handled so far, in all lanes. */
  get events(): number {
    return this.lanes.reduce((sum, { state: { clock } }) => sum + clock.scheduled - clock.heap.length, 0);
  }

  /** Advances the lane that is furthest behind, by at most `most` events. Returns false once the run is complete. */
  advance(most = Infinity): boolean {
    const lane = this.lanes.reduce((earliest, other) => (other.steps < earliest.steps ? other : earliest));
    const before = lane.steps;
    if (before === STEPS) return false;
    lane.advance(Math.min(most, EVENTS_BETWEEN_CHECKS));
    if (sum(this.lanes, ({ state }) => state.clock.heap.length) > MOST_PENDING)
      throw new InputError(
        `at ${lane.now / 1e9} s the run has more than the limit of ${number(MOST_PENDING)} frames and timers under way; lower its rates, sizes or delays`,
      );
    const { stepsPerCheckpoint = STEPS_PER_CHECKPOINT } = this.setup.plan;
    if (this.options.seekable && lane.steps > before && lane.steps % stepsPerCheckpoint === 0) {
      this.checkpoints[this.lanes.indexOf(lane)]!.push(structuredClone(lane.state));
    }
    return true;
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
