// The results that only ad hoc networks have, with their metrics and tables.
import { numberOrDash } from '../../base/wording.ts';
import { newHistogram, record, summarizeUs, type LatencySummary } from '../../engine/histogram.ts';
import { ratioOrNull, sum } from '../../base/math.ts';
import { toUs, type Ns } from '../../engine/time.ts';
import type { LaneTable } from '../../run/kind.ts';
import { latencyMetrics, metric, type LaneMetric } from '../../run/metrics.ts';
import type { ChannelResult } from '../wireless/channel-monitor.ts';
import { CHANNEL_METRICS } from '../wireless/metrics.ts';
import type { FlowMessage } from './plan.ts';
import type { JoinsResult } from './joining.ts';

export interface AdhocResult extends ChannelResult {
  /** The mean difference in latency between one delivery of a flow and the next. */
  jitterUs: number | null;
  roundTripUs: LatencySummary;
  /** Payload delivered over all flows, in thousands of bytes. */
  throughputKBps: number;
  confirmations: FlowMeasuresState['confirmations'];
  /** Over the whole run: searches that succeeded, routes that broke, and what AODV sent. */
  routing: FlowMeasuresState['routes'] & { messages: number; bytes: number };
  joins: JoinsResult;
}

export const newMeasuresState = () => ({
  /** By flow. */
  lastLatency: new Map<number, Ns>(),
  jitter: { count: 0, sumNs: 0 },
  roundTrips: newHistogram(),
  payloadBytes: 0,
  confirmations: { sent: 0, verified: 0 },
  routes: { found: 0, broken: 0 },
});
export type FlowMeasuresState = ReturnType<typeof newMeasuresState>;

export function measureDelivery(
  state: FlowMeasuresState,
  { flow, createdAt, askedAt, payload }: FlowMessage,
  now: Ns,
): void {
  const latency = now - createdAt;
  const last = state.lastLatency.get(flow);
  state.lastLatency.set(flow, latency);
  state.payloadBytes += payload.length;
  if (askedAt !== undefined) record(state.roundTrips, now - askedAt);
  if (last === undefined) return;
  state.jitter.count++;
  state.jitter.sumNs += Math.abs(latency - last);
}

export const measuresResult = (
  { jitter, roundTrips, payloadBytes, confirmations }: FlowMeasuresState,
  durationS: number,
) => ({
  jitterUs: jitter.count > 0 ? toUs(jitter.sumNs / jitter.count) : null,
  roundTripUs: summarizeUs(roundTrips),
  throughputKBps: payloadBytes / durationS / 1000,
  confirmations: { ...confirmations },
});

export const metrics: LaneMetric<AdhocResult>[] = [
  ...CHANNEL_METRICS,
  metric('jitterUs', 'Jitter', 'µs', 'lower'),
  ...latencyMetrics('roundTripUs', 'round trip'),
  metric('throughputKBps', 'Throughput', 'KB/s', 'higher'),
  metric('confirmations.sent', 'Confirmations sent'),
  metric('confirmations.verified', 'Confirmations verified', '', 'higher'),
  metric('routing.found', 'Routes found'),
  metric('routing.broken', 'Routes broken', '', 'lower'),
  metric('routing.messages', 'Routing messages'),
  metric('routing.bytes', 'Routing traffic', 'bytes', 'lower'),
  metric('joins.joined', 'Nodes that joined'),
  metric('joins.messages', 'Messages for joining'),
  metric('joins.bytes', 'Traffic for joining', 'bytes', 'lower'),
  metric('joins.keysSetUp', 'Keys set up'),
  metric('joins.keysInNetwork', 'Keys in the network'),
];

const TRAFFIC: LaneTable<AdhocResult> = {
  caption: 'Traffic',
  columns: {
    throughput: 'throughputKBps',
    jitter: 'jitterUs',
    'round trip': 'roundTripUs.mean',
    'mean relays': ({ relays }) =>
      numberOrDash(ratioOrNull(sum(relays.map((packets, count) => packets * count)), sum(relays))),
    'CPU per node': 'cpuMs.mean',
    'channel load': 'channelLoad',
    'routes broken': 'routing.broken',
  },
};

const JOINING: LaneTable<AdhocResult> = {
  caption: 'Joining',
  columns: {
    nodes: 'joins.joined',
    messages: 'joins.messages',
    bytes: ({ joins }) => numberOrDash(joins.bytes),
    'keys set up': 'joins.keysSetUp',
    'keys in the network': 'joins.keysInNetwork',
  },
};

export const tables = ([lane]: AdhocResult[]) => (lane!.joins.joined > 0 ? [TRAFFIC, JOINING] : [TRAFFIC]);
