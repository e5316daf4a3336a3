import { clamp } from '../base/math.ts';
import { toUs, type Ns } from './time.ts';

// Values below 2 × STEPS have a bucket each. Above, each octave has STEPS buckets, so the middle of a
// bucket is within 1/128 of any value in it. 2^44 ns is longer than any run.
const STEPS = 64;
const BUCKETS = STEPS * (44 - 5);

export interface Histogram {
  buckets: Uint32Array;
  count: number;
  sum: Ns;
  min: Ns;
  max: Ns;
}

/** Every figure is null when nothing was recorded. */
export type LatencySummary = Record<'mean' | 'p50' | 'p95' | 'p99' | 'max', number | null>;

export const newHistogram = (): Histogram => ({
  buckets: new Uint32Array(BUCKETS),
  count: 0,
  sum: 0,
  min: Infinity,
  max: 0,
});

/** A value is shifted right until seven bits are left. A value that does not fit 31 bits is first divided by 2^20. */
function bucketOf(value: Ns): number {
  const coarse = value >= 2 ** 31 ? 20 : 0;
  const word = coarse ? Math.floor(value / 2 ** 20) : value;
  const shift = Math.max(0, 25 - Math.clz32(word));
  return (coarse + shift) * STEPS + (word >> shift);
}

export function record(histogram: Histogram, value: Ns): void {
  histogram.buckets[bucketOf(value)]!++;
  histogram.count++;
  histogram.sum += value;
  if (value < histogram.min) histogram.min = value;
  if (value > histogram.max) histogram.max = value;
}

export function clear(histogram: Histogram): void {
  histogram.buckets.fill(0);
  histogram.count = histogram.sum = histogram.max = 0;
  histogram.min = Infinity;
}

/** The nearest-rank percentile of a histogram that is not empty. */
export function percentile({ buckets, count, min, max }: Histogram, percent: number): Ns {
  let bucket = bucketOf(min) - 1;
  for (let left = Math.max(1, Math.ceil((count * percent) / 100)); left > 0;) left -= buckets[++bucket]!;
  let width = 1;
  for (; bucket >= 2 * STEPS; bucket -= STEPS) width *= 2;
  return clamp(bucket * width + (width - 1) / 2, min, max);
}

export function summarizeUs(histogram: Histogram): LatencySummary {
  if (histogram.count === 0) return { mean: null, p50: null, p95: null, p99: null, max: null };
  return {
    mean: toUs(histogram.sum / histogram.count),
    p50: toUs(percentile(histogram, 50)),
    p95: toUs(percentile(histogram, 95)),
    p99: toUs(percentile(histogram, 99)),
    max: toUs(histogram.max),
  };
}
