// Numbers, units and lists in words. The page and the command line share them, whatever the user's locale.
import { plainText } from './plain-text.ts';

/** Formats are slow to make, so they are cached by their significant digits. Index 0 keeps every whole digit. */
const formats: Intl.NumberFormat[] = [];

export function number(value: number, digits = 3): string {
  const kept = Math.abs(value) >= 1000 ? 0 : digits;
  formats[kept] ??= new Intl.NumberFormat('en-US', {
    maximumSignificantDigits: kept || undefined,
    maximumFractionDigits: 0,
    signDisplay: 'negative',
  });
  return formats[kept].format(value);
}

export function duration(us: number): string {
  const size = Math.abs(us);
  if (size >= 999_500) return `${number(us / 1e6)} s`;
  return size >= 999.5 ? `${number(us / 1e3)} ms` : `${number(us)} µs`;
}

export const durationOrDash = (us: number | null): string => (us === null ? '–' : duration(us));

export const numberOrDash = (value: number | null, digits?: number): string =>
  value === null ? '–' : number(value, digits);

/** Shows 0% or 100% only when the share is exactly that. */
export function percent(part: number, whole: number): string {
  const share = whole > 0 ? (100 * part) / whole : 0;
  if (part > 0 && share < 0.1) return '<0.1%';
  if (part < whole && share > 99.9) return '>99.9%';
  return `${number(share, share > 99 ? 3 : 2)}%`;
}

/** Rounds down, so that the words "at least" are true. */
export function atLeastPercent(part: number, whole: number): string {
  return `at least ${Math.floor((1000 * part) / whole) / 10}%`;
}

export const plural = (count: number, noun: string): string =>
  `${number(count)} ${count === 1 ? noun : `${noun.replace(/(?<=[^aeiou])y$/, 'ie')}s`}`;

/** Such as "2 ms", "0.1×" or "1 hop". */
export function withUnit(value: number, unit = ''): string {
  if (!/^[a-zµ]/i.test(unit)) return `${number(value, 4)}${unit}`;
  // A unit of more than three letters that ends in s is a plural.
  return `${number(value, 4)} ${value === 1 ? unit.replace(/(?<=^[a-z]{3,})s$/, '') : unit}`;
}

/** Such as "a, b and c". */
export const listed = (items: Iterable<string>): string => new Intl.ListFormat('en-GB').format(items);

const MAX_LISTED = 5;

/** The first few of a file's names, made safe to show, and how many more there are. */
export function shortList(items: readonly string[]): string {
  const rest = items.length - MAX_LISTED;
  return plainText(items.slice(0, MAX_LISTED).join(', ')) + (rest > 0 ? ` and ${rest} more` : '');
}

/** A note about some items, or none if there are none. */
export const noteOn = (items: readonly string[], note: (list: string) => string): string[] =>
  items.length > 0 ? [note(shortList(items))] : [];

/** A piece of a user's file in quotation marks, cut short and made safe to show. */
export const quoted = (text: string): string =>
  plainText(JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text));

/** A simulated time, as the Lab's clock shows it. */
export const clockText = (ns: number): string => `${(ns / 1e9).toFixed(6)} s`;
