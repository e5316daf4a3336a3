// Each seed gives one independent sample, so intervals are Student's, over seeds.
import { max } from 'd3-array';
import { sum } from '../../base/math.ts';
import type { Unit } from '../../base/units.ts';
import type { SweepRow } from './row.ts';

export interface Estimate {
  seeds: number;
  mean: number;
  /** The 95% interval of the mean. One seed gives none. */
  low: number | null;
  high: number | null;
}

const FEW_DEGREES = [
  12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157,
];
const Z = 1.959963984540054;

/** The 97.5th percentile of Student's t. Past the table, its series in 1/degrees is within 2e-5. */
export function student(degrees: number): number {
  const z2 = Z * Z;
  const terms = [
    1,
    (z2 + 1) / 4,
    ((5 * z2 + 16) * z2 + 3) / 96,
    (((3 * z2 + 19) * z2 + 17) * z2 - 15) / 384,
    ((((79 * z2 + 776) * z2 + 1482) * z2 - 1920) * z2 - 945) / 92_160,
  ];
  return FEW_DEGREES[degrees - 1] ?? Z * terms.reduceRight((later, term) => term + later / degrees, 0);
}

export function estimate(samples: number[]): Estimate | undefined {
  const seeds = samples.length;
  if (seeds === 0) return undefined;
  // Subtracting the first sample makes equal samples give exactly their value, and an interval of zero width.
  const first = samples[0]!;
  const mean = first + sum(samples.map((sample) => sample - first)) / seeds;
  if (seeds === 1) return { seeds, mean, low: null, high: null };
  const variance = sum(samples.map((sample) => (sample - mean) ** 2)) / (seeds - 1);
  const reach = student(seeds - 1) * Math.sqrt(variance / seeds);
  return { seeds, mean, low: mean - reach, high: mean + reach };
}

/** The mean over one lane's rows at one point. A seed that gave no value is left out. */
export const meanOf = (rows: SweepRow[], metric: string): Estimate | undefined =>
  estimate(rows.flatMap(({ metrics }) => metrics[metric] ?? []));

/** The difference between two lanes, seed by seed. Both had the same traffic, so its noise cancels. */
export function differenceOf(rows: SweepRow[], versus: SweepRow[], metric: string): Estimate | undefined {
  const others = new Map(versus.map(({ seed, metrics }) => [seed, metrics[metric]]));
  return estimate(
    rows.flatMap(({ seed, metrics }) => {
      const [own, other] = [metrics[metric], others.get(seed)];
      return typeof own === 'number' && typeof other === 'number' ? own - other : [];
    }),
  );
}

/** Whether a difference's interval excludes zero. With one seed, any difference counts. */
export const isClear = ({ mean, low, high }: Estimate): boolean => (low ?? mean) > 0 || (high ?? mean) < 0;

/** Data that span more than this ratio get a log scale. */
const WIDE = 30;

/** Whether values are drawn, and therefore interpolated, by ratio or by difference. */
export function scaleFor(values: number[], unit?: Unit): 'log' | 'linear' {
  const most = max(values) ?? 0;
  const wide = values.every((value) => value > 0) && values.some((value) => value * WIDE < most);
  return wide && unit !== 'share' ? 'log' : 'linear';
}
