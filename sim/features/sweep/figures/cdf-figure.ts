import { bisectRight, mean, median } from 'd3-array';
import { disqualificationAt } from '../disqualification.ts';
import { CDF_PERCENTS, cdfColumn } from '../metrics.ts';
import { byLane } from '../grouping.ts';
import type { SweepRow } from '../row.ts';
import type { LineFigure, Series } from '../../../charts/figure.ts';
import { titled } from '../../../charts/table.ts';
import { scaleFor } from '../statistics.ts';
import { deadlineLimit, lanesOf, notesOn, timeUnit, type FigureContext } from './describe.ts';

/** The percentage of a run's deliveries that were verified within `us`, interpolated between its stored percentiles. */
function shareWithin({ metrics }: SweepRow, us: number, justBefore: boolean): number {
  const stops = CDF_PERCENTS.flatMap((percent) => metrics[cdfColumn(percent)] ?? []);
  const above = justBefore ? stops.filter((stop) => stop < us).length : bisectRight(stops, us);
  if (above === 0) return 0;
  const [from, to] = [CDF_PERCENTS[above - 1]!, CDF_PERCENTS[above] ?? 100];
  const part = above < stops.length ? (us - stops[above - 1]!) / (stops[above]! - stops[above - 1]!) : 0;
  return (from + part * (to - from)) * (metrics.deliveryRatio ?? 0);
}

/**
 * Builds the distribution of latency from the rows of one point. A curve ends below 100% by the share of deliveries
 * that were never verified.
 */
export function cdfFigure(rows: SweepRow[], context: FigureContext = {}): LineFigure {
  const latencies = (own: SweepRow[], percents = CDF_PERCENTS) =>
    own.flatMap(({ metrics }) => percents.flatMap((percent) => metrics[cdfColumn(percent)] ?? []));
  const ends = latencies(rows, [0, 100]);
  const time = timeUnit(median(ends) ?? 0);
  const series = lanesOf(rows).map(({ label, color, rows: own }): Series => {
    const ran = own.filter(({ status, metrics }) => status === 'ok' && metrics.expected !== 0);
    const all = [...new Set(latencies(ran))].sort((a, b) => a - b);
    const every = Math.ceil(all.length / 200);
    const points = all
      .filter((_, i) => i % every === 0 || i === all.length - 1)
      .flatMap((us) =>
        [true, false].map((justBefore) => ({
          x: us / time.us,
          y: mean(ran, (row) => shareWithin(row, us, justBefore))!,
        })),
      );
    return { label, color, cannotWin: disqualificationAt(own)?.reason, points };
  });
  const silent = series.filter(
    ({ label, points }) => points.length === 0 && byLane(rows).get(label)![0]!.status === 'ok',
  );
  const scale = scaleFor(ends);
  return {
    type: 'cdf',
    title: 'Distribution of latency',
    x: {
      title: titled('Latency', time.name),
      scale,
      reach: scale === 'log' ? [] : [0],
      limit: deadlineLimit(context, time.us),
    },
    y: { title: 'Verified by then (%)', scale: 'linear', reach: [0, 100] },
    series,
    notes: notesOn(
      { axes: [], rows },
      context,
      'the mean of their distributions',
      ...(silent.length > 0
        ? [`Nothing was verified with ${silent.map(({ label }) => label).join(', ')}.`]
        : []),
    ),
  };
}
