// How many vehicles each lane supports, beside the published figure where there is one.
import { listed, number, percent } from '../../base/wording.ts';
import { NDSS_2024 } from '../../kinds/vehicular/post-quantum.ts';
import { RADIO_TOLERANCE } from '../../kinds/wireless/channel-monitor.ts';
import { isSound } from '../../run/eligibility.ts';
import type { Metric } from '../../run/metrics.ts';
import { disqualificationAt } from '../sweep/disqualification.ts';
import { ascending, byLane, byPoint } from '../sweep/grouping.ts';
import type { Results } from '../sweep/row.ts';
import { meanOf } from '../sweep/statistics.ts';

const LEAST_SHARE = 1 - RADIO_TOLERANCE;

/** Where the share first falls below the least that passes, interpolated between the two nearest counts. */
function supported(stops: { vehicles: number; share: number }[]): string {
  const failing = stops.findIndex(({ share }) => share < LEAST_SHARE);
  if (failing < 0) return `at least ${number(stops.at(-1)!.vehicles)}`;
  const [last, next] = [stops[failing - 1], stops[failing]!];
  if (!last) return `fewer than ${number(next.vehicles)}`;
  const part = (last.share - LEAST_SHARE) / (last.share - next.share);
  return `about ${number(Math.floor(last.vehicles + part * (next.vehicles - last.vehicles)))}`;
}

/** Says nothing unless the results are the share on time along the number of vehicles. */
export function capacityInWords({ axes: [axis, ...others], rows }: Results, metric: Metric): string[] {
  if (axis?.key !== 'vehicles' || others.length > 0 || metric.id !== 'onTimeRatio') return [];
  const lanes = byLane(rows);
  // Only a study with the paper's designs is compared with it.
  const isCompared = [...NDSS_2024.keys()].every((label) => lanes.has(label));
  const counts = [...lanes].flatMap(([label, own]) => {
    const points = byPoint(own);
    const stops = ascending(axis).flatMap((point) => {
      const share = meanOf(points.get(point) ?? [], metric.id)?.mean;
      return share === undefined ? [] : { point, vehicles: Number(axis.values[point]), share };
    });
    if (stops.length === 0) return [];
    const cannotWin = disqualificationAt(points.get(stops[0]!.point)!);
    const published = isCompared && NDSS_2024.get(label);
    const remarks = [
      published && `published: ${published}`,
      !isSound(cannotWin?.id) && cannotWin!.reason,
    ].filter(Boolean);
    return `${supported(stops)} with ${label}${remarks.length > 0 ? ` (${remarks.join('; ')})` : ''}`;
  });
  if (counts.length === 0) return [];
  return [
    `Vehicles that keep ${percent(LEAST_SHARE, 1)} of deliveries on time: ${listed(counts)}.`,
    ...(isCompared
      ? [
          'The published counts (NDSS 2024) fill all the airtime at 3 Mbit/s on 802.11p, with no headers, contention or collisions.',
        ]
      : []),
  ];
}
