import { range, ticks } from 'd3-array';
import type { Parameter } from '../../../sim/base/parameter.ts';

const ROUND = [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8];

/** The values that a slider stops at: evenly spaced over a short range, and round numbers over a long one. */
export function stopsOf(
  { minimum = 0, maximum = 1, type, default: initial }: Parameter,
  current: number,
): number[] {
  const whole = type === 'integer';
  const lowest = minimum || (whole ? 1 : maximum / 10_000);
  const round = range(Math.floor(Math.log10(lowest)), Math.log10(maximum)).flatMap((power) =>
    ROUND.map((digits) => Number(`${digits}e${power}`)),
  );
  const stops =
    whole && maximum - minimum <= 256
      ? range(minimum, maximum)
      : maximum / lowest < 100
        ? ticks(minimum, maximum, 50)
        : round;
  const all = [minimum, maximum, Number(initial), current, ...stops];
  const allowed = all.filter(
    (value) => value >= minimum && value <= maximum && (!whole || Number.isInteger(value)),
  );
  return [...new Set(allowed)].sort((a, b) => a - b);
}
