import type { Axis } from '../../../sim/features/sweep/axis.ts';

/** A point of the chart, as the number of its value on each of the axes drawn. */
export interface Pointer {
  axes: Axis[];
  at: number[];
  onHover: (at: number[] | undefined) => void;
  onPick: (at: number[]) => void;
}
