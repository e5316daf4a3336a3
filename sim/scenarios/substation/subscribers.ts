// What relays do with verified messages: work their breakers, and time the first copy of each event.
// A GOOSE trip opens the subscriber's breaker, as when the faulted bay's own has failed. Overcurrent in
// samples opens the breaker of the bay that they come from.
import type { Stream } from '../../auth/protocol.ts';
import {
  newHistogram,
  record,
  summarizeUs,
  type Histogram,
  type LatencySummary,
} from '../../engine/histogram.ts';
import type { Ns } from '../../engine/time.ts';
import type { Kind, TextTable } from '../kind.ts';
import { durationOrDash, number } from '../wording.ts';
import type { StationMessage } from './publishers.ts';

export interface SubscribersState {
  /** By stream: the last event published, and the last that each subscriber has verified. */
  published: number[];
  heard: number[][];
  /** By bay: the streams whose last verified message asked for its breaker to open. */
  tripping: Set<number>[];
  expected: number;
  onTime: number;
  firstCopy: Histogram;
}

/** Each event counts once for each subscriber. */
export interface EventsResult {
  expected: number;
  verified: number;
  onTime: number;
  /** From the event to the first verified copy, which may be a repeat. */
  firstCopyUs: LatencySummary;
}

export const newSubscribersState = (streams: Stream[], bays: number): SubscribersState => ({
  published: streams.map(() => 0),
  heard: streams.map(({ receivers }) => receivers.map(() => 0)),
  tripping: Array.from({ length: bays }, () => new Set()),
  expected: 0,
  onTime: 0,
  firstCopy: newHistogram(),
});

export function notePublished(state: SubscribersState, { stream, event }: StationMessage): void {
  if (event > state.published[stream]!) state.expected += state.heard[stream]!.length;
  state.published[stream] = event;
}

export function noteVerified(
  state: SubscribersState,
  message: StationMessage,
  subscriber: number,
  now: Ns,
  deadlineNs: Ns,
): void {
  const heard = state.heard[message.stream]!;
  if (message.attack || message.event <= heard[subscriber]!) return;
  heard[subscriber] = message.event;
  record(state.firstCopy, now - message.eventAt);
  if (now - message.eventAt <= deadlineNs) state.onTime++;
}

/** Returns whether the breaker moves. */
export function workBreaker(
  { tripping }: SubscribersState,
  bay: number,
  stream: number,
  trips: boolean,
): boolean {
  const streams = tripping[bay]!;
  const wasOpen = streams.size > 0;
  if (trips) streams.add(stream);
  else streams.delete(stream);
  return wasOpen !== streams.size > 0;
}

export const eventsResult = ({ expected, onTime, firstCopy }: SubscribersState): EventsResult => ({
  expected,
  verified: firstCopy.count,
  onTime,
  firstCopyUs: summarizeUs(firstCopy),
});

export const eventsTable = (lanes: Parameters<Kind['tables']>[0]): TextTable => ({
  caption: 'First verified copy of each event',
  columns: ['scheme', 'due', 'verified', 'on time', 'median', 'worst'],
  rows: lanes.map(({ label, events }) => {
    const { expected, verified, onTime, firstCopyUs } = events as EventsResult;
    return [
      label,
      ...[expected, verified, onTime].map((count) => number(count)),
      ...[firstCopyUs.p50, firstCopyUs.max].map(durationOrDash),
    ];
  }),
});
