import { median } from 'd3-array';
import type { Metric } from '../../../run/metrics.ts';
import { disqualificationAt, reasonEverywhere } from '../disqualification.ts';
import { midSentence } from '../in-words.ts';
import { ascending, byPoint } from '../grouping.ts';
import { passedOverInWords } from '../ranking.ts';
import type { Results } from '../row.ts';
import { meanOf, scaleFor } from '../statistics.ts';
import type { LineFigure } from '../../../charts/figure.ts';
import { titled } from '../../../charts/table.ts';
import {
  deadlineLimit,
  lanesOf,
  namesOf,
  notesOn,
  plotted,
  shownUnit,
  type FigureContext,
} from './describe.ts';

/** Builds a line for each lane. The results must have exactly one axis. */
export function lineFigure({ axes, rows }: Results, metric: Metric, context: FigureContext = {}): LineFigure {
  const axis = axes[0]!;
  const lanes = lanesOf(rows).map((lane) => {
    const points = byPoint(lane.rows);
    // A point that has yet to be run is skipped. One that gave no value breaks the line.
    const stops = ascending(axis).filter((point) => points.has(point));
    return {
      ...lane,
      stops: stops.map((point) => ({
        point,
        found: meanOf(points.get(point)!, metric.id),
        cannotWin: disqualificationAt(points.get(point)!)?.reason,
      })),
    };
  });
  const means = lanes.flatMap(({ stops }) => stops.flatMap(({ found }) => found?.mean ?? []));
  const [unit, size] = shownUnit(metric, median(means));
  const series = lanes.map(({ label, color, stops, rows: own }) => ({
    label,
    color,
    cannotWin: reasonEverywhere(own),
    points: stops.map(({ point, found, cannotWin }) => ({
      x: axis.scale === 'category' ? point : Number(axis.values[point]),
      ...plotted(found, size),
      cannotWin,
    })),
  }));
  const isLatency = metric.id.startsWith('latencyUs.');
  const deadline = isLatency ? deadlineLimit(context, size) : undefined;
  const scale = scaleFor(means, metric.unit);
  return {
    type: 'lines',
    title: `${metric.title} by ${midSentence(axis.title)}`,
    x: {
      title: titled(axis.title, axis.unit),
      scale: axis.scale,
      ...(axis.scale === 'category' && { names: namesOf(axis) }),
    },
    y: {
      title: titled(metric.title, unit),
      scale,
      reach: metric.unit === 'share' ? [0, 100] : scale === 'log' ? [] : [0],
      limits: deadline && [deadline],
    },
    series,
    dots: true,
    notes: notesOn(
      { axes, rows },
      context,
      'means and 95% intervals',
      ...(isLatency ? ['Latency is of verified deliveries.'] : []),
      ...passedOverInWords({ axes, rows }, metric),
    ),
  };
}
