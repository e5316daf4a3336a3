// Wording that the readers' warnings and faults share.
import { plainText } from './plain-text.ts';

const MAX_LISTED = 5;

export const quoted = (text: string): string =>
  plainText(JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text));

/** With commas between thousands, whatever the locale. */
export const grouped = (whole: number): string => String(whole).replace(/\B(?=(\d{3})+$)/g, ',');

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function shortList(items: readonly string[]): string {
  const rest = items.length - MAX_LISTED;
  return plainText(items.slice(0, MAX_LISTED).join(', ')) + (rest > 0 ? ` and ${rest} more` : '');
}

/** A note about some items, or none if there are none. */
export const noteOn = (items: readonly string[], note: (list: string) => string): string[] =>
  items.length > 0 ? [note(shortList(items))] : [];
