// The numbers of a lane's result that sweeps record, conditions compare and reports show. Each kind adds its own.
import type { Unit } from '../base/units.ts';
import { OUTCOMES, PHASES } from '../engine/delivery.ts';
import { onTimeRatio } from './misses.ts';
import type { LaneResult } from './result.ts';

export interface Metric {
  /** The dotted path of the number in a lane's result, and the name of its column in results.csv. */
  id: string;
  title: string;
  unit: Unit;
  /** Null if neither direction is better, as for the number of messages sent. */
  better: 'lower' | 'higher' | null;
}

export interface LaneMetric<Results = object> extends Metric {
  /** Computes the value of a metric that the result does not store as a number under its id. */
  compute?(lane: LaneResult & Results): number | null;
}

export function metric(id: string, title: string, unit: Unit = '', better: Metric['better'] = null): Metric {
  return { id, title, unit, better };
}

const STATISTICS = {
  mean: 'Mean',
  p50: 'Median',
  p95: '95th percentile',
  p99: '99th percentile',
  max: 'Worst',
};

/** The five metrics of a `LatencySummary`. */
export const latencyMetrics = (id: string, what: string): Metric[] =>
  Object.entries(STATISTICS).map(([key, word]) => metric(`${id}.${key}`, `${word} ${what}`, 'µs', 'lower'));

/** In the order of their columns in results.csv. */
export const COMMON_METRICS: LaneMetric[] = [
  { ...metric('onTimeRatio', 'Deliveries on time', 'share', 'higher'), compute: onTimeRatio },
  // A lane that may win never runs dry, so this metric cannot pick a winner.
  metric('runsDryAtS', 'Time until a reserve runs dry', 's'),
  metric('reserve.perMessage', 'Reserve used per message'),
  metric('reserve.neededPerS', 'Reserve needed', 'per s', 'lower'),
  metric('reserve.suppliedPerS', 'Reserve supplied', 'per s', 'higher'),
  metric('sent', 'Messages sent'),
  metric('expected', 'Deliveries due'),
  metric('outcomes.onTime', 'Count of deliveries on time', '', 'higher'),
  ...OUTCOMES.slice(1).map((key) => metric(`outcomes.${key}`, `Count of ${key} deliveries`, '', 'lower')),
  metric('altered.deliveries', 'Altered deliveries'),
  metric('altered.onTime', 'Altered deliveries accepted on time', '', 'lower'),
  metric('longFormMisses', 'Misses in the long form'),
  metric('deliveryRatio', 'Deliveries verified', 'share', 'higher'),
  metric('goodputMbps', 'Goodput', 'Mbit/s', 'higher'),
  ...latencyMetrics('latencyUs', 'latency'),
  ...PHASES.map((phase) => metric(`phasesUs.${phase}`, `Mean ${phase} phase`, 'µs', 'lower')),
  metric('shortFormRatio', 'Messages in the short form', 'share'),
  metric('payloadBytesPerMessage', 'Payload per message', 'bytes'),
  metric('authBytesPerMessage', 'Authenticator size', 'bytes', 'lower'),
  metric('controlBytesPerMessage', 'Control traffic per message', 'bytes', 'lower'),
  metric('wireBytesPerMessage', 'Wire size per message', 'bytes', 'lower'),
  metric('framesPerMessage', 'Frames per message', '', 'lower'),
  metric('forged.sent', 'Forgeries sent'),
  metric('forged.accepted', 'Forgeries accepted', '', 'lower'),
  metric('tampered.sent', 'Tampered messages sent'),
  metric('tampered.accepted', 'Tampered messages accepted', '', 'lower'),
  { ...metric('userSupplied', 'User-supplied scheme'), compute: (lane) => Number(lane.userSupplied) },
];

/** Null where the lane has no such value, such as the mean latency of a lane that verified nothing. */
export function readMetric(declared: LaneMetric, lane: LaneResult): number | null {
  const step = (group: unknown, key: string) => (group as Record<string, unknown> | undefined)?.[key];
  const value = declared.compute ? declared.compute(lane) : declared.id.split('.').reduce(step, lane);
  return Number.isFinite(value) ? (value as number) : null;
}
