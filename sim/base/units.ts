// The units in which results are given.
import { duration, number, percent, plural } from './wording.ts';

/** A `share` runs from 0 to 1, and a count has the empty unit. */
export type Unit = '' | 'share' | 'µs' | 'ms' | 's' | 'per s' | 'm' | 'bytes' | 'KB/s' | 'Mbit/s';

/** The microseconds in each unit of time. A user may type `us` for `µs`. */
export const MICROSECONDS: Partial<Record<string, number>> = { us: 1, µs: 1, ms: 1e3, s: 1e6 };

/** A time is shown in whichever unit suits its size. A missing value is a dash. */
export function valueInUnit(value: number | null, unit: Unit): string {
  if (value === null) return '–';
  const us = MICROSECONDS[unit];
  if (us) return duration(us * value);
  if (unit === 'share') return percent(value, 1);
  if (unit === 'bytes') return plural(value, 'byte');
  return `${number(value, unit === 'm' ? 2 : 3)} ${unit}`.trimEnd();
}
