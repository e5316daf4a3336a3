import { median, range } from 'd3-array';
import type { LineFigure } from '../../../charts/figure.ts';
import { titled } from '../../../charts/table.ts';
import { BANDS, bandColumn, REACH_COLUMN, type BandMetric } from '../../../kinds/vehicular/bands.ts';
import { disqualificationAt } from '../disqualification.ts';
import type { SweepRow } from '../row.ts';
import { meanOf, scaleFor, type Estimate } from '../statistics.ts';
import { lanesOf, notesOn, plotted, shownUnit, type FigureContext } from './describe.ts';

/** A seed in which nothing was verified has no gap. The mean of the others would be too short, so there is none. */
function meanIn(rows: SweepRow[], band: number, metric: BandMetric): Estimate | undefined {
  const [found, due] = [metric, { id: 'onTimeRatio' }].map((one) => meanOf(rows, bandColumn(band, one)));
  return found?.seeds === due?.seeds ? found : undefined;
}

/** Draws a metric against the distance between two vehicles, from the rows of one point. Other kinds give no figure. */
export function distanceFigure(
  rows: SweepRow[],
  metric: BandMetric,
  context: FigureContext,
): LineFigure | undefined {
  const reachM = meanOf(rows, REACH_COLUMN)?.mean;
  if (reachM === undefined) return undefined;
  const lanes = lanesOf(rows).map((lane) => ({
    ...lane,
    bands: range(BANDS).map((band) => meanIn(lane.rows, band, metric)),
  }));
  const means = lanes.flatMap(({ bands }) => bands.flatMap((found) => found?.mean ?? []));
  const [unit, size] = shownUnit(metric, median(means));
  const scale = scaleFor(means, metric.unit);
  const silent = lanes.filter(({ bands, rows: own }) => own[0]!.status === 'ok' && !bands.some(Boolean));
  return {
    type: 'lines',
    title: `${metric.title} by distance`,
    x: { title: 'Distance (m)', scale: 'linear', reach: [0, reachM] },
    y: {
      title: titled(metric.short, unit),
      scale,
      reach: metric.unit === 'share' ? [0, 100] : scale === 'log' ? [] : [0],
    },
    series: lanes.map(({ label, color, bands, rows: own }) => ({
      label,
      color,
      cannotWin: disqualificationAt(own)?.reason,
      points: bands.map((found, band) => ({ x: ((band + 0.5) * reachM) / BANDS, ...plotted(found, size) })),
    })),
    dots: true,
    notes: notesOn(
      { axes: [], rows },
      context,
      'means and 95% intervals',
      ...(silent.length > 0
        ? [`Too little was verified to draw ${silent.map(({ label }) => label).join(', ')}.`]
        : []),
    ),
  };
}
