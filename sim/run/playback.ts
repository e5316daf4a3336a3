// Recomputes the details of one stretch of time, or of one message, from a checkpoint.
import type { Bytes } from '../base/bytes.ts';
import type { Delivery } from '../engine/delivery.ts';
import type { Ns } from '../engine/time.ts';
import { stepEnd, STEPS, type Lane } from './lane.ts';
import { about as traced, describesState, type TracedMessage, type TraceEvent } from './trace-events.ts';
import type { Run } from './run.ts';
import type { Setup } from './setup.ts';

const MOST_TRACE_EVENTS = 3000;
const MOST_STEPS = 10;
/** A map moves its nodes in straight lines during a stretch, so its stretches last no longer than this. */
const STRAIGHT_MOTION_NS = 200e6;
const EVENTS_AT_A_TIME = 50;

/** The same run with modelled cryptography, which has the same digest. */
export const modelled = (setup: Setup): Setup => ({
  ...setup,
  scenario: { ...setup.scenario, crypto: 'modelled' },
  lanes: setup.lanes.map((lane) => ({ ...lane, auth: { ...lane.auth, real: false } })),
});

export interface Stretch {
  from: Ns;
  until: Ns;
  /** Sorted by their start times. */
  events: TraceEvent[];
}

/** Follows one lane. The stretch after the last one continues from there, and any other rewinds to a checkpoint. */
export class Watcher {
  private lane?: Lane;
  private events: TraceEvent[] = [];
  private keepFrom: Ns = 0;

  constructor(
    readonly run: Run,
    readonly laneIndex: number,
  ) {}

  /** The trace events of the `recentNs` before `from`, and a bounded number of those that follow it. */
  watch(from: Ns, recentNs: Ns): Stretch {
    this.keepFrom = from - recentNs;
    const lane = this.laneBefore(from);
    while (lane.now < from && lane.steps < STEPS) lane.advance(Infinity, from);
    const recent = this.events
      .filter((event) => !describesState(event) && event.until >= this.keepFrom)
      .slice(-MOST_TRACE_EVENTS);
    this.events = [...recent, ...lane.world.stateEvents()];

    const most = this.events.length + MOST_TRACE_EVENTS;
    const { setup } = this.run;
    const until = from + (setup.plan.crowded ? STRAIGHT_MOTION_NS : stepEnd(setup, MOST_STEPS));
    while (lane.steps < STEPS && lane.now < until && (this.events.length < most || lane.now === from)) {
      lane.advance(EVENTS_AT_A_TIME, until);
    }
    return { from, until: lane.now, events: this.events.toSorted((a, b) => a.from - b.from) };
  }

  private laneBefore(time: Ns): Lane {
    const { run, laneIndex, lane } = this;
    // Starting a step early catches the beginning of whatever is under way.
    const early = time - stepEnd(run.setup, 1);
    if (lane && lane.now <= time && lane.now >= run.checkpointBefore(laneIndex, early)) return lane;
    this.events = [];
    const hidden = ['sent', ...(run.setup.plan.crowded ? ['work', 'delivery'] : [])];
    return (this.lane = run.rewind(laneIndex, early, (seen) => {
      if (seen.until >= this.keepFrom && !hidden.includes(seen.type)) this.events.push(seen as TraceEvent);
    }));
  }
}

export interface Timeline {
  about: TracedMessage;
  deliveries: Delivery[];
  /** Absent if the message never left its sender. */
  sent?: { payload: Bytes; authenticator: Bytes };
}

/** One message from its creation to its last outcome, really signed and really verified. */
export function timeline(run: Run, laneIndex: number, about: TracedMessage): Timeline {
  const found: Timeline = { about, deliveries: [] };
  const lane = run.rewind(laneIndex, about.createdAt, (seen) => {
    if (seen.type === 'delivery' && seen.about.id === about.id) {
      found.about = seen.about;
      found.deliveries.push(seen.delivery);
    }
    if (seen.type !== 'sent' || !('message' in seen.sent) || seen.sent.message.id !== about.id) return;
    found.sent = {
      payload: seen.sent.message.payload,
      authenticator: seen.sent.authenticator.bytes ?? new Uint8Array(),
    };
  });
  follow(lane, about.id);
  return found;
}

/** Runs a lane until a message has had its last outcome, with real bytes for that message. */
export function follow(lane: Lane, id: number): void {
  lane.auth.opened = id;
  const { ledger } = lane.state;
  while (lane.steps < STEPS && (ledger.nextId <= id || ledger.flights.has(id)))
    lane.advance(EVENTS_AT_A_TIME);
}

/** The first `most` messages that are created at or after `from`, whether or not they ever leave their sender. */
export function messagesFrom(run: Run, laneIndex: number, from: Ns, most: number): TracedMessage[] {
  const lane = run.rewind(laneIndex, from - 1);
  while (lane.now < from - 1 && lane.steps < STEPS) lane.advance(Infinity, from - 1);
  const { ledger } = lane.state;
  const found: TracedMessage[] = [];
  for (let id = ledger.nextId; lane.steps < STEPS && found.length < most;) {
    lane.advance(1);
    for (; id < ledger.nextId; id++) {
      const flight = ledger.flights.get(id);
      if (flight) found.push(traced(flight.message));
    }
  }
  return found.slice(0, most);
}
