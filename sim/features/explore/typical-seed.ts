// A point of a sweep shows means over its seeds, but the Lab plays one seed.
import { groups, sort, sum } from 'd3-array';
import type { Metric } from '../../run/metrics.ts';
import { byLane } from '../sweep/grouping.ts';
import { bestOf } from '../sweep/ranking.ts';
import type { SweepRow } from '../sweep/row.ts';
import { meanOf } from '../sweep/statistics.ts';

/**
 * Of the seeds in one point's rows, the one whose figures lie nearest to the means. A seed that has the same best lane
 * as the means is preferred to any that has not, and `agrees` says whether there was one. Undefined without rows.
 */
export function typicalSeed(rows: SweepRow[], metric: Metric): { seed: number; agrees: boolean } | undefined {
  const means = new Map([...byLane(rows)].map(([label, own]) => [label, meanOf(own, metric.id)?.mean]));
  const best = (some: SweepRow[]) => (metric.better === null ? '' : bestOf(some, metric).labels.join());
  const bestOnAverage = best(rows);
  function deviation({ label, metrics }: SweepRow): number {
    const mean = means.get(label);
    return mean ? Math.abs((metrics[metric.id] ?? 0) / mean - 1) : 0;
  }
  const seeds = groups(rows, ({ seed }) => seed).map(([seed, own]) => ({
    seed,
    agrees: best(own) === bestOnAverage,
    distance: sum(own, deviation),
  }));
  return sort(
    seeds,
    ({ agrees }) => !agrees,
    ({ distance }) => distance,
  )[0];
}
