// Relays act on verified messages: they operate their breakers, and time the first copy of each event. A GOOSE trip
// opens the subscriber's breaker, as when the faulted bay's own has failed. Overcurrent in samples opens the breaker of
// the bay that they come from.
import { newHistogram, record, summarizeUs, type LatencySummary } from '../../engine/histogram.ts';
import type { LaneTable, LaneServices } from '../../run/kind.ts';
import { latencyMetrics, metric, type LaneMetric } from '../../run/metrics.ts';
import { about, instant } from '../../run/trace-events.ts';
import type { StationMessage } from './publishers.ts';
import { bayEvent, type Station } from './station.ts';
import type { TransferResult } from './transfer-times.ts';

/** Each event counts once for each subscriber. */
export interface EventsResult {
  expected: number;
  verified: number;
  onTime: number;
  /** From the event to the first verified copy, which may be a repeat. */
  firstCopyUs: LatencySummary;
}

export interface StationResult extends TransferResult {
  events: EventsResult;
}

export const newSubscribersState = ({ streams, scene }: Station) => ({
  /** By stream: the last event published, and the last that each subscriber has verified. */
  published: streams.map(() => 0),
  heard: streams.map(({ receivers }) => receivers.map(() => 0)),
  /** By bay: the streams whose last verified message asked for its breaker to open. */
  tripping: Array.from({ length: scene.bays }, () => new Set<number>()),
  expected: 0,
  onTime: 0,
  firstCopy: newHistogram(),
});
export type SubscribersState = ReturnType<typeof newSubscribersState>;

export class Subscribers {
  constructor(
    private readonly station: Station,
    private readonly state: SubscribersState,
    private readonly services: LaneServices<never, StationMessage>,
  ) {}

  expect({ stream, event, eventAt }: StationMessage): void {
    const { state } = this;
    if (!this.services.ledger.counts(eventAt)) return;
    if (event > state.published[stream]!) state.expected += state.heard[stream]!.length;
    state.published[stream] = event;
  }

  accept(node: number, message: StationMessage): void {
    const { clock, ledger, observe } = this.services;
    const { stream, attack } = message;
    if (!attack && ledger.counts(message.eventAt)) this.timeCopy(node, message);

    const source = this.station.sources[stream]!;
    const bay = this.station.scene.devices[node]!.bay ?? source.bay;
    // A genuine message already records whether it is a trip, which saves decoding it.
    const trips = attack ? source.payloads.trips(message.payload) : message.trips;
    const wasOpen = this.isOpen(bay);
    if (trips) this.state.tripping[bay]!.add(stream);
    else if (wasOpen) this.state.tripping[bay]!.delete(stream);
    const moves = wasOpen !== this.isOpen(bay);
    if (moves) observe?.(bayEvent('breaker-open', bay, trips, clock.now));

    const isFalseTrip = trips && attack === 'forged';
    if (!attack || !(moves || isFalseTrip)) return;
    const effect = !moves ? 'breakersHeld' : trips ? 'breakersOpened' : 'breakersClosed';
    ledger.attacks.caused(message, effect);
    observe?.({ type: 'effect', ...instant(clock.now), node, effect, about: about(message) });
  }

  isOpen(bay: number): boolean {
    return this.state.tripping[bay]!.size > 0;
  }

  report(): EventsResult {
    const { expected, onTime, firstCopy } = this.state;
    return { expected, verified: firstCopy.count, onTime, firstCopyUs: summarizeUs(firstCopy) };
  }

  private timeCopy(node: number, message: StationMessage): void {
    const { clock, ledger } = this.services;
    const heard = this.state.heard[message.stream]!;
    const subscriber = this.station.streams[message.stream]!.receivers.indexOf(node);
    if (message.event <= heard[subscriber]!) return;
    heard[subscriber] = message.event;
    const afterNs = clock.now - message.eventAt;
    record(this.state.firstCopy, afterNs);
    if (afterNs <= ledger.deadlineOf(message)) this.state.onTime++;
  }
}

export const metrics: LaneMetric<StationResult>[] = [
  metric('events.expected', 'Events due'),
  metric('events.verified', 'Events verified', '', 'higher'),
  metric('events.onTime', 'Events on time', '', 'higher'),
  ...latencyMetrics('events.firstCopyUs', 'time to an event’s first verified copy'),
];

const EVENTS: LaneTable<StationResult> = {
  caption: 'First verified copy of each event',
  columns: {
    due: 'events.expected',
    verified: 'events.verified',
    'on time': 'events.onTime',
    median: 'events.firstCopyUs.p50',
    worst: 'events.firstCopyUs.max',
  },
};

export const tables = ([lane]: StationResult[]) => (lane!.events.expected > 0 ? [EVENTS] : []);
