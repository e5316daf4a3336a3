// Whether figures are drawn, and so interpolated, by ratio or by difference.
import { max } from 'd3-array';
import type { Metric } from '../../run/metrics.ts';

/** Data that span more than this ratio get a log scale. */
const WIDE = 30;

export function scaleFor(values: number[], unit?: Metric['unit']): 'log' | 'linear' {
  const most = max(values) ?? 0;
  const wide = values.every((value) => value > 0) && values.some((value) => value * WIDE < most);
  return wide && unit !== 'share' ? 'log' : 'linear';
}
