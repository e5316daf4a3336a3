// Detail for one stretch of time or one message, recomputed from a checkpoint whenever it is wanted.
import type { Bytes } from '../auth/bytes.ts';
import type { Delivery } from '../engine/delivery.ts';
import type { Ns } from '../engine/time.ts';
import { stepEnd, STEPS } from './lane.ts';
import type { About, Mark } from './marks.ts';
import type { Run } from './run.ts';
import type { Setup } from './setup.ts';

const MOST_MARKS = 3000;
const MOST_STEPS = 10;
const EVENTS_AT_A_TIME = 50;

/** The same run with sizes and costs alone, which has the same digest. */
export const modelled = (setup: Setup): Setup => ({
  ...setup,
  scenario: { ...setup.scenario, crypto: 'modelled' },
  lanes: setup.lanes.map((lane) => ({ ...lane, auth: { ...lane.auth, real: false } })),
});

export interface Stretch {
  from: Ns;
  until: Ns;
  /** In order of their starts. */
  marks: Mark[];
}

/** What happens from `from` on, for as long as a bounded number of marks lasts, and in the `recentNs` before. */
export function watch(run: Run, laneIndex: number, from: Ns, recentNs: Ns): Stretch {
  let marks: Mark[] = [];
  const lane = run.rewind(laneIndex, from - stepEnd(run.setup, 1), (seen) => {
    if (seen.type !== 'sent' && seen.until >= from - recentNs) marks.push(seen);
  });
  while (lane.now < from && lane.steps < STEPS) lane.advance(Infinity, from);
  marks = [...marks.filter(({ type }) => type !== 'flag').slice(-MOST_MARKS), ...lane.world.standingMarks()];

  const most = marks.length + MOST_MARKS;
  const lastStep = Math.min(STEPS, lane.steps + MOST_STEPS);
  while (lane.steps < lastStep && (marks.length < most || lane.now === from)) lane.advance(EVENTS_AT_A_TIME);
  return { from, until: lane.now, marks: marks.sort((a, b) => a.from - b.from) };
}

export interface Timeline {
  about: About;
  deliveries: Delivery[];
  /** Absent if the message never left its sender. */
  sent?: { payload: Bytes; authenticator: Bytes };
}

/** One message from its creation to its last outcome, really signed and really verified. */
export function timeline(run: Run, laneIndex: number, about: About): Timeline {
  const found: Timeline = { about, deliveries: [] };
  const lane = run.rewind(laneIndex, about.createdAt, (seen) => {
    if (seen.type === 'delivery' && seen.about.id === about.id) {
      found.about = seen.about;
      found.deliveries.push(seen.delivery);
    }
    if (seen.type !== 'sent' || !('message' in seen.sent) || seen.sent.message.id !== about.id) return;
    // Once the packet has real bytes, its receivers check them.
    const authenticator = (seen.sent.authenticator.bytes = lane.auth.realBytes(seen.sent));
    found.sent ??= { payload: seen.sent.message.payload, authenticator };
  });
  const { ledger } = lane.state;
  while (lane.steps < STEPS && (ledger.nextId <= about.id || ledger.flights.has(about.id))) {
    lane.advance(EVENTS_AT_A_TIME);
  }
  return found;
}
