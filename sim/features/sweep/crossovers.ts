// Where along an axis two lanes change places.
import { pairs } from 'd3-array';
import { scaleLinear, scaleLog } from 'd3-scale';
import type { Metric } from '../../run/metrics.ts';
import type { Axis } from './axis.ts';
import { disqualificationAt } from './disqualification.ts';
import { ascending, byLane, byPoint } from './grouping.ts';
import { comparable } from './ranking.ts';
import type { Results } from './row.ts';
import { differenceOf, isClear, meanOf, scaleFor } from './statistics.ts';

interface Crossover {
  /** The labels of the better lane below the crossover, and above it. */
  before: string;
  after: string;
  /** Where the lines through their means cross, as a figure draws them. */
  at: number;
  /** The nearest values at which the order is clear. */
  between: [number, number];
  /** Whether `after` may win at the higher of those two values. */
  mayWin: boolean;
}

const scaleOf = (scale: Axis['scale']) => (scale === 'log' ? scaleLog() : scaleLinear());

/** Finds where, along the one numeric axis of `results`, a clear lead passes from one lane to another. */
export function crossoversOf({ axes: [axis], rows }: Results, metric: Metric): Crossover[] {
  if (!axis || axis.scale === 'category') return [];
  const points = byPoint(rows);
  const stops = ascending(axis).map((point) => ({
    value: Number(axis.values[point]),
    // An unsigned lane is only a baseline.
    lanes: byLane((points.get(point) ?? []).filter(({ cannotWin }) => cannotWin?.id !== 'unsigned')),
  }));
  const lanes = [...points.values()].flatMap((own) => [...byLane(own).values()]);
  const means = lanes.flatMap((lane) => meanOf(lane, metric.id)?.mean ?? []);
  const height = scaleOf(scaleFor(means, metric.unit));

  function crossings(one: string, other: string): Crossover[] {
    const leads = stops.flatMap(({ value, lanes: here }) => {
      const [own = [], theirs = []] = [here.get(one), here.get(other)];
      const difference = differenceOf(own, theirs, metric.id);
      if (!difference || comparable([own, theirs], metric).length < 2) return [];
      const { mean } = meanOf(own, metric.id)!;
      const gap = height(mean) - height(meanOf(theirs, metric.id)!.mean);
      return { value, lanes: here, gap, clear: isClear(difference) && gap * difference.mean > 0 };
    });
    return pairs(leads.filter(({ clear }) => clear)).flatMap(([first, last]): Crossover | [] => {
      if (first.gap > 0 === last.gap > 0) return [];
      const turns = pairs(leads.slice(leads.indexOf(first), leads.indexOf(last) + 1)).filter(
        ([left, right]) => left.gap > 0 !== right.gap > 0,
      );
      // Noise may make the means cross several times.
      const [left, right] = turns[turns.length >> 1]!;
      const at = scaleOf(axis!.scale)
        .domain([left.value, right.value])
        .invert(left.gap / (left.gap - right.gap));
      const [before, after] = first.gap > 0 === (metric.better === 'higher') ? [one, other] : [other, one];
      const mayWin = !disqualificationAt(last.lanes.get(after)!);
      return { before, after, at, between: [first.value, last.value], mayWin };
    });
  }

  const labels = [...byLane(rows).keys()];
  return labels
    .flatMap((one, i) => labels.slice(i + 1).flatMap((other) => crossings(one, other)))
    .sort((a, b) => a.at - b.at);
}
