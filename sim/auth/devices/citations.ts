// A user may edit a price in a saved profile and leave its origin and source as they were. If Sigscope wrote the
// source, it can check whether the source still supports the price.
import { group } from 'd3-array';
import type { WorkParams } from '../work.ts';
import { DEVICES, HAA_GPU_MEANS } from './built-in.ts';
import type { Price } from './price.ts';

const BUILT_IN_BY_SOURCE = group(
  [...DEVICES.flatMap(({ prices }) => prices), ...Object.values(HAA_GPU_MEANS).flat()],
  ({ source }) => source,
);

/** The end of the source of a time that Sigscope measured, or read from a benchmark's output. */
const TIMED_AT = /; (?:timed by Sigscope at|read as) (\S+) µs$/;

/** A price that Sigscope has just measured. Its source repeats the figure, so that an edit can be recognised. */
export function measuredPrice(op: string, when: WorkParams, exactUs: number, where: string): Price {
  const us = Number(exactUs.toPrecision(4));
  return { op, when, us, fixedUs: 0, origin: 'measured', source: `${where}; timed by Sigscope at ${us} µs` };
}

const sameConditions = (a: WorkParams, b: WorkParams) =>
  Object.keys({ ...a, ...b }).every((key) => a[key] === b[key]);

function contradictsSource({ op, when, us, fixedUs, origin, source }: Price): boolean {
  const timed = TIMED_AT.exec(source);
  if (timed) return us !== Number(timed[1]) || fixedUs !== 0;
  const cited = BUILT_IN_BY_SOURCE.get(source.trim());
  if (!cited) return false;
  return !cited.some(
    (one) =>
      one.op === op &&
      sameConditions(one.when, when) &&
      one.us === us &&
      one.fixedUs === fixedUs &&
      (one.origin === origin || origin === 'user-supplied'),
  );
}

/** Relabels a price as user-supplied if the source that it cites gives a different figure. */
export const withTrueOrigin = (price: Price): Price =>
  contradictsSource(price)
    ? {
        ...price,
        origin: 'user-supplied',
        source: 'Edited: the source that it cited does not give this price',
      }
    : price;
