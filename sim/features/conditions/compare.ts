// Compares values for both spellings of a condition: `--require`, and the `if` of a lesson.
import { InputError } from '../../base/input-error.ts';
import { MICROSECONDS } from '../../base/units.ts';
import { metricNamed } from '../../scenarios/metrics.ts';

export type FieldValue = number | string | boolean | null;

export const ORDERS: Partial<Record<string, (a: number, b: number) => boolean>> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

export const isTime = (field: string): boolean => metricNamed(field).unit in MICROSECONDS;

/** Times are compared in microseconds, rounded to the nanosecond so that 1.1 ms equals 1100 µs. */
function comparable<Value extends FieldValue>(value: Value, unit: string): Value | number {
  const us = MICROSECONDS[unit];
  return us && typeof value === 'number' ? Math.round(1e3 * value * us) / 1e3 : value;
}

/** The value of a field in the unit in which it is compared. */
export const operand = (field: string, value: FieldValue): FieldValue =>
  comparable(value, metricNamed(field).unit);

/** The number with which a field is compared. Without a `unit`, it is in the field's own. */
export function boundOn(field: string, value: number, unit = metricNamed(field).unit as string): number {
  if (unit in MICROSECONDS && !isTime(field))
    throw new InputError(`${field} is not a time, so it takes no unit`);
  return unit === '%' ? value / 100 : comparable(value, unit);
}

/** Only numbers have an order, so a missing value is neither above nor below any bound. */
export function compare(a: FieldValue, operator: string, b: FieldValue): boolean {
  const inOrder = ORDERS[operator];
  if (inOrder) return typeof a === 'number' && typeof b === 'number' && inOrder(a, b);
  return (a === b) === (operator !== '!=');
}
