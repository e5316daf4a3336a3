// The figures that only ad hoc networks have.
import { duration, durationOrDash, number, percent } from '../../base/wording.ts';
import {
  newHistogram,
  record,
  summarizeUs,
  type Histogram,
  type LatencySummary,
} from '../../engine/histogram.ts';
import { sum } from '../../base/math.ts';
import { toUs, type Ns } from '../../engine/time.ts';
import type { Kind, TextTable } from '../../run/kind.ts';
import type { AirResult } from '../wireless/channel-monitor.ts';
import type { FlowMessage } from './community.ts';
import type { JoinsResult } from './joining.ts';

export interface FlowMeasuresState {
  /** By flow. */
  lastLatency: Map<number, Ns>;
  jitter: { count: number; sumNs: Ns };
  roundTrips: Histogram;
  payloadBytes: number;
  confirmations: { sent: number; verified: number };
  routes: { found: number; broken: number };
}

export interface AdhocResult extends AirResult {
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

export const newMeasuresState = (): FlowMeasuresState => ({
  lastLatency: new Map(),
  jitter: { count: 0, sumNs: 0 },
  roundTrips: newHistogram(),
  payloadBytes: 0,
  confirmations: { sent: 0, verified: 0 },
  routes: { found: 0, broken: 0 },
});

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

export const adhocTables: Kind['tables'] = (results): TextTable[] => {
  const lanes = results as unknown as (AdhocResult & { label: string; relays: number[] })[];
  const traffic: TextTable = {
    caption: 'Traffic',
    columns: [
      'scheme',
      'throughput',
      'jitter',
      'round trip',
      'mean relays',
      'CPU per node',
      'channel load',
      'routes broken',
    ],
    rows: lanes.map(
      ({ label, throughputKBps, jitterUs, roundTripUs, relays, cpuMs, channelLoad, routing }) => [
        label,
        `${number(throughputKBps)} KB/s`,
        durationOrDash(jitterUs),
        durationOrDash(roundTripUs.mean),
        sum(relays) > 0 ? number(sum(relays.map((packets, count) => packets * count)) / sum(relays)) : '–',
        duration((1000 * sum(cpuMs)) / cpuMs.length),
        percent(channelLoad, 1),
        number(routing.broken),
      ],
    ),
  };
  const joins: TextTable = {
    caption: 'Joining',
    columns: ['scheme', 'nodes', 'messages', 'bytes', 'keys set up', 'keys in the network'],
    rows: lanes.map(({ label, joins: own }) => [
      label,
      ...[own.joined, own.messages, own.bytes, own.keysSetUp, own.keysInNetwork].map((count) =>
        number(count),
      ),
    ]),
  };
  return lanes[0]!.joins.joined > 0 ? [traffic, joins] : [traffic];
};
