// How a UtcTime is shared between a template and a code.
import type { CodeField } from '../../auth/coverage/layout.ts';

/** The code has this many low bits of the seconds, so a template serves for 64 s. */
const SECOND_BITS = 6;
const FRACTION_BITS = 24;

/** The template for the next 64 s is prepared this long before they begin. */
export const CLOCK_LEAD_S = 12;

/** The time starts at byte `start` of the record. Its last byte, the quality, stays in the template. */
export const timeField = (name: string, start: number): CodeField => ({
  name,
  at: 8 * (start + 4) - SECOND_BITS,
  bits: SECOND_BITS + FRACTION_BITS,
  text: (value) => `${(value / 2 ** FRACTION_BITS).toFixed(7)} s`,
});
