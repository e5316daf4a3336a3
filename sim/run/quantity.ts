import { number } from './wording.ts';

/** Such as "2 ms", "0.1×" or "1 hop". */
export function quantity(value: number, unit = ''): string {
  if (!/^[a-zµ]/i.test(unit)) return `${number(value, 4)}${unit}`;
  // A unit of more than two letters that ends in s is a plural.
  return `${number(value, 4)} ${value === 1 ? unit.replace(/(?<=^[a-z]{3,})s$/, '') : unit}`;
}
