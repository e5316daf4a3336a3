// Math.log, exp and sin may differ in their last bit between JavaScript engines. These use only
// +, −, × and ÷, which IEEE 754 fixes, so a run is the same everywhere.

/** The natural logarithm of a positive number. */
export function ln(x: number): number {
  // For these arguments, one of the loops below would never end.
  if (x <= 0 || x === Infinity) throw new RangeError(`${x} has no finite logarithm`);
  let exponent = 0;
  for (; x < Math.SQRT1_2; x *= 2) exponent--;
  for (; x > Math.SQRT2; x /= 2) exponent++;
  // ln x = 2 (z + z³/3 + z⁵/5 + …) with z = (x − 1)/(x + 1); |z| < 0.172, so ten terms fill a double.
  const z = (x - 1) / (x + 1);
  let sum = 0;
  for (let k = 19; k > 0; k -= 2) sum = sum * z * z + 1 / k;
  return 2 * z * sum + exponent * Math.LN2;
}

/** The base-2 logarithm, which is exact at powers of two. */
export function log2(x: number): number {
  const whole = Math.round(ln(x) / Math.LN2);
  return whole + ln(x / 2 ** whole) / Math.LN2;
}

export function exp(x: number): number {
  let halvings = 0;
  for (; Math.abs(x) > 0.5; x /= 2) halvings++;
  let sum = 1;
  for (let k = 14; k > 0; k--) sum = 1 + (sum * x) / k;
  for (; halvings > 0; halvings--) sum *= sum;
  return sum;
}

/** Raises `base` to a whole exponent that is not negative. */
export const power = (base: number, exponent: number): number =>
  exponent === 0 ? 1 : (exponent % 2 ? base : 1) * power(base * base, Math.floor(exponent / 2));

/** The sine of an angle given in whole turns. */
export function sinTurns(turns: number): number {
  const x = 2 * Math.PI * (turns - Math.round(turns));
  let sum = 1;
  for (let k = 28; k > 0; k -= 2) sum = 1 - (sum * x * x) / (k * (k + 1));
  return x * sum;
}

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Zero when there is nothing to divide by. */
export const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

/** For a figure that is shown: null when there is nothing to divide by. */
export const ratioOrNull = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);
