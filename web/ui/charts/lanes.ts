import type { LaneResult, Result } from '../../../sim/run/result.ts';

/** The lanes, with the keys that their kind of scenario adds. */
export const lanesOf = <Own>({ lanes }: Result) => lanes as (LaneResult & Own)[];

export const eachLane = <Lane extends LaneResult>(lanes: Lane[], figure: (lane: Lane) => string): string =>
  lanes.map((lane) => `${lane.label} ${figure(lane)}`).join('; ');
