import { InputError } from '../../sim/base/input-error.ts';

export interface NumberLimits {
  min?: number;
  max?: number;
  whole?: boolean;
}

/** The page writes thousands like this, so they are read back the same way. */
const GROUPED = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Reads a number as people type it, with a decimal point or a decimal comma. */
export function readNumber(
  typed: string,
  { min = -Infinity, max = Infinity, whole }: NumberLimits = {},
): number {
  const text = typed.trim();
  if (text === '') throw new InputError('a number is needed');
  const plain = GROUPED.test(text) ? text.replaceAll(',', '') : text.replace(',', '.');
  const value = Number(plain);
  if (!DECIMAL.test(plain) || !Number.isFinite(value)) throw new InputError(`“${text}” is not a number`);
  if (whole && !Number.isInteger(value)) throw new InputError(`${value} is not a whole number`);
  if (value >= min && value <= max) return value;
  const range =
    max === Infinity ? `${min} or more` : min === -Infinity ? `${max} or less` : `${min} to ${max}`;
  throw new InputError(`${value} is out of range (${range})`);
}
