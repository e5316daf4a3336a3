// A lane's figures by name. A name is the figure's dotted path in a result, as `--require` takes it.
import { sum } from '../../base/math.ts';
import { byId } from '../../base/validate.ts';
import { missesOf } from '../../run/misses.ts';
import { figures } from '../../run/requirement.ts';
import type { LaneResult } from '../../run/result.ts';
import type { SweepRow } from './row.ts';

export interface Metric {
  id: string;
  title: string;
  /** `share` runs from 0 to 1. Empty for a count. */
  unit: string;
  /** Null where neither is, as for the number of messages sent. */
  better: 'lower' | 'higher' | null;
}

export const USUAL_METRIC = 'latencyUs.p99';

/** The percentiles that a row keeps of its latency distribution. */
export const CDF_PERCENTS = [0, 1, ...Array.from({ length: 19 }, (_, i) => 5 * (i + 1)), 98, 99, 99.9, 100];
export const cdfColumn = (percent: number): string => `cdfUs.${percent}`;

type Entry = [title: string, unit: string, better: Metric['better']];

/** Those for which a summary also gives the differences between schemes. */
const MAIN: Record<string, Entry> = {
  onTimeRatio: ['Deliveries on time', 'share', 'higher'],
  deliveryRatio: ['Deliveries verified', 'share', 'higher'],
  goodputMbps: ['Goodput', 'Mbit/s', 'higher'],
  'latencyUs.mean': ['Mean latency', 'µs', 'lower'],
  'latencyUs.p50': ['Median latency', 'µs', 'lower'],
  'latencyUs.p95': ['95th percentile latency', 'µs', 'lower'],
  'latencyUs.p99': ['99th percentile latency', 'µs', 'lower'],
  'latencyUs.max': ['Worst latency', 'µs', 'lower'],
  wireBytesPerMessage: ['Wire size per message', 'bytes', 'lower'],
};

const NAMED: Record<string, Entry> = {
  ...MAIN,
  sent: ['Messages sent', '', null],
  expected: ['Deliveries due', '', null],
  payloadBytesPerMessage: ['Payload per message', 'bytes', null],
  authBytesPerMessage: ['Authenticator size', 'bytes', 'lower'],
  controlBytesPerMessage: ['Control traffic per message', 'bytes', 'lower'],
  framesPerMessage: ['Frames per message', '', 'lower'],
  shortFormRatio: ['Messages in the short form', 'share', null],
  // A lane that may win has no such time, so there is no winner by it.
  runsDryAtS: ['Time until a reserve runs dry', 's', null],
  'altered.onTime': ['Altered deliveries accepted on time', '', 'lower'],
  channelLoad: ['Channel load', 'share', 'lower'],
  'cpuMs.mean': ['Processor time per node', 'ms', 'lower'],
  peakBacklog: ['Peak backlog of unverified updates', '', 'lower'],
  'hijack.routers': ['Routers hijacked', '', 'lower'],
  converged: ['Runs that converged', 'share', 'higher'],
  throughputKBps: ['Throughput', 'KB/s', 'higher'],
};

/** Units end names, so a kind's own figures describe themselves. */
const ENDINGS: [RegExp, unit: string, better: Metric['better']][] = [
  [/(?<=[a-z])Us(?=$|[.A-Z])/, 'µs', 'lower'],
  [/(?<=[a-z])Ms(?=$|[.A-Z])/, 'ms', 'lower'],
  [/(?<=[a-z])S(?=$|\.)/, 's', 'lower'],
  [/(?<=[a-z])M(?=$|\.)/, 'm', 'lower'],
  [/(?<=[a-z])Bytes/, 'bytes', 'lower'],
  [/(?<=[a-z])PerS$/, 'per s', null],
  [/(?<=[a-z])(Ratio|Share)$/, 'share', null],
  [/(?<=\.bytes)$/, 'bytes', 'lower'],
  [/(?<=\.(onTime|verified))$/, '', 'higher'],
  [/(?<=\.(late|lost|rejected|unverified|accepted|abandoned|broken))$/, '', 'lower'],
];

export function metricNamed(id: string): Metric {
  if (Object.hasOwn(NAMED, id)) {
    const [title, unit, better] = NAMED[id]!;
    return { id, title, unit, better };
  }
  const [ending, unit, better] = ENDINGS.find(([pattern]) => pattern.test(id)) ?? [/$/, '', null];
  const words = id
    .replace(ending, '')
    .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replaceAll('.', ', ');
  return { id, title: words.charAt(0).toUpperCase() + words.slice(1), unit, better };
}

export const isMain = (id: string): boolean => Object.hasOwn(MAIN, id);

/** Those that have a column of their own, or are not numbers when they are not null. */
const NOT_METRICS = /^(notices\.|(coveredBits|securityBits|dominantPhase|caution|forgeableBy|cannotWin)$)/;

/** A share or a mean of nothing is null, so that means over seeds leave it out. */
export function measure(lane: LaneResult): SweepRow['metrics'] {
  const { missed, settled } = missesOf(lane);
  const metrics: SweepRow['metrics'] = { onTimeRatio: settled > 0 ? (settled - missed) / settled : null };
  for (const [id, value] of figures(lane, '')) {
    if (!NOT_METRICS.test(id)) metrics[id] = Number.isFinite(value) ? value : null;
  }
  for (const [id, value] of Object.entries(lane)) if (typeof value === 'boolean') metrics[id] = Number(value);
  const cpuMs = lane.cpuMs as number[] | undefined;
  if (Array.isArray(cpuMs)) metrics['cpuMs.mean'] = cpuMs.length > 0 ? sum(cpuMs) / cpuMs.length : null;
  return metrics;
}

/** What can be plotted from these rows, the main ones first. */
export function metricsIn(rows: SweepRow[]): Metric[] {
  const ids = new Set<string>();
  for (const { metrics } of rows) for (const id in metrics) if (!id.startsWith('cdfUs.')) ids.add(id);
  return [...ids].toSorted((a, b) => Number(isMain(b)) - Number(isMain(a))).map(metricNamed);
}

/** Says which there are, if the rows lack this one. */
export const metricIn = (rows: SweepRow[], id: string): Metric => byId(metricsIn(rows), id, 'metric');
