// Which scheme is best at a point, by a metric.
import { groups, max } from 'd3-array';
import { listed, percent } from '../../base/wording.ts';
import { isSound } from '../../run/eligibility.ts';
import type { Metric } from '../../run/metrics.ts';
import { disqualificationAt } from './disqualification.ts';
import { byLane, byPoint } from './grouping.ts';
import { whereInWords } from './in-words.ts';
import type { Results, SweepRow } from './row.ts';
import { differenceOf, isClear, meanOf } from './statistics.ts';

/** A lane that drops its slowest messages would otherwise lead on the latency of the rest. */
const LEAST_DELIVERY_SHARE = 0.95;

/** Routes that have yet to converge when the run ends give times that are too short as well. */
const delivered = (lane: SweepRow[]) =>
  (meanOf(lane, 'deliveryRatio')?.mean ?? 0) * (meanOf(lane, 'converged')?.mean ?? 1);

/** The lanes at one point whose values can fairly be compared. A lane that may win is always among them. */
export function comparable(lanes: SweepRow[][], { id, better }: Metric): SweepRow[][] {
  const measured = lanes.filter((lane) => meanOf(lane, id));
  const most = max(measured, delivered) ?? 0;
  // A lane with nothing on time does not lead, even in a tie.
  const counts = (lane: SweepRow[]) =>
    better === 'lower' ? delivered(lane) >= LEAST_DELIVERY_SHARE * most : meanOf(lane, id)!.mean !== 0;
  return measured.filter((lane) => counts(lane) || !disqualificationAt(lane));
}

/** The lanes of one point that may win. If there are none, the sound lanes, which all miss the deadline. */
function candidates(rows: SweepRow[]): { lanes: SweepRow[][]; missDeadline: boolean } {
  const ran = [...byLane(rows.filter(({ status }) => status === 'ok')).values()];
  const sound = ran.filter((lane) => isSound(disqualificationAt(lane)?.id));
  const inTime = sound.filter((lane) => !disqualificationAt(lane));
  return inTime.length > 0 ? { lanes: inTime, missDeadline: false } : { lanes: sound, missDeadline: true };
}

export interface Best {
  /** The lanes with the best mean. There are several if they tie, and none if no sound lane has a value. */
  labels: string[];
  /** Whether their lead over every other lane in the comparison is beyond its 95% interval. */
  clear: boolean;
  /** If they miss the deadline, no lane wins, and they are only the best of the sound lanes. */
  missDeadline: boolean;
}

/** The best lanes among the rows of one point. */
export function bestOf(rows: SweepRow[], metric: Metric): Best {
  const sign = metric.better === 'higher' ? 1 : -1;
  const score = (lane: SweepRow[]) => sign * meanOf(lane, metric.id)!.mean;
  const { lanes: all, missDeadline } = candidates(rows);
  const lanes = comparable(all, metric);
  const top = max(lanes, score);
  const best = lanes.filter((lane) => score(lane) === top);
  const clear = lanes.every((lane) => {
    const difference = differenceOf(lane, best[0]!, metric.id);
    return best.includes(lane) || (difference !== undefined && isClear(difference));
  });
  return { labels: best.map(([row]) => row!.label), clear, missDeadline: missDeadline && best.length > 0 };
}

/** The sound lanes at one point that `bestOf` passes over because they verify too few deliveries. */
function passedOver(rows: SweepRow[], metric: Metric): SweepRow[][] {
  if (metric.better !== 'lower') return [];
  const { lanes } = candidates(rows);
  const kept = comparable(lanes, metric);
  return lanes.filter((lane) => meanOf(lane, metric.id) && !kept.includes(lane));
}

/** Given the rows of one point, maps the label of each lane that cannot win there to the reason. */
export function reasonsAt(rows: SweepRow[], metric: Metric): Map<string, string> {
  const passed = passedOver(rows, metric).map(([row]) => row!.label);
  return new Map(
    [...byLane(rows)].flatMap(([label, lane]): [string, string][] => {
      const { id, reason } = disqualificationAt(lane) ?? {};
      if (reason === undefined) return [];
      if (!passed.includes(label)) {
        // Lost deliveries miss the deadline too, and no latency shows them.
        const onTime = id === 'misses-deadline' && metric.id !== 'onTimeRatio' && meanOf(lane, 'onTimeRatio');
        return [[label, onTime ? `${reason}, with ${percent(onTime.mean, 1)} on time` : reason]];
      }
      const shortfall =
        (meanOf(lane, 'converged')?.mean ?? 1) < 1
          ? 'does not converge'
          : `verifies only ${percent(delivered(lane), 1)}`;
      return [[label, `${reason}, and ${shortfall}`]];
    }),
  );
}

/** A sentence that says which lanes are passed over, and where. */
export function passedOverInWords(results: Results, metric: Metric): string[] {
  const passed = [...byPoint(results.rows).values()].flatMap((own) =>
    passedOver(own, metric).map(([row]) => row!),
  );
  const places = groups(passed, ({ label }) => label).map(([label, rows]) => {
    const points = rows.map(({ point }) => point);
    return `${label} ${whereInWords(results, points)}`;
  });
  return places.length > 0 ? [`Too few deliveries are verified to compare ${listed(places)}.`] : [];
}
