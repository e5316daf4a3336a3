// The metrics that a sweep records for each lane.
import { byId } from '../../base/validate.ts';
import type { Kind } from '../../run/kind.ts';
import { COMMON_METRICS, readMetric, type LaneMetric, type Metric } from '../../run/metrics.ts';
import type { LaneResult } from '../../run/result.ts';
import { metricNamed } from '../../scenarios/metrics.ts';
import type { SweepRow } from './row.ts';

export const USUAL_METRIC = 'latencyUs.p99';

/** The percentiles that a row keeps of its latency distribution. */
export const CDF_PERCENTS = [0, 1, ...Array.from({ length: 19 }, (_, i) => 5 * (i + 1)), 98, 99, 99.9, 100];
export const cdfColumn = (percent: number): string => `cdfUs.${percent}`;

/** The main metrics are listed first, and a summary gives the differences between schemes for them. */
export const isMain = (id: string): boolean =>
  ['onTimeRatio', 'deliveryRatio', 'goodputMbps', 'wireBytesPerMessage'].includes(id) ||
  id.startsWith('latencyUs.');

/** In results.csv, the minor metrics that are computed follow those that a result stores. */
const columnGroup = (one: LaneMetric) => Number('compute' in one && !isMain(one.id));

export const measure = ({ metrics }: Kind, lane: LaneResult): SweepRow['metrics'] =>
  Object.fromEntries(
    [...COMMON_METRICS, ...metrics]
      .sort((a, b) => columnGroup(a) - columnGroup(b))
      .map((one) => [one.id, readMetric(one, lane)]),
  );

/** Whether a column holds one point of a curve, and not a figure for the whole lane. */
const isOfCurve = (id: string) => /^(cdfUs|byDistance)\./.test(id);

/** The metrics that these rows have, with the main ones first. */
export function metricsIn(rows: SweepRow[]): Metric[] {
  const ids = new Set<string>();
  for (const { metrics } of rows) for (const id in metrics) if (!isOfCurve(id)) ids.add(id);
  return [...ids].toSorted((a, b) => Number(isMain(b)) - Number(isMain(a))).map(metricNamed);
}

/** Throws an error that lists the rows' metrics, if they lack this one. */
export const metricIn = (rows: SweepRow[], id: string): Metric => byId(metricsIn(rows), id, 'metric');
