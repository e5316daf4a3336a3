// What this browser keeps for its user: one entry of storage for each item, so that saving one never touches another.
// An embedded view keeps nothing and reads nothing, so it is the same for everyone and cannot overwrite their work.
import { EMBEDDED } from './embedding.ts';

function orNone<T>(read: () => T[]): T[] {
  try {
    return EMBEDDED ? [] : read();
  } catch {
    return [];
  }
}

/** Storage may be forbidden. An item that this version cannot read stays there for one that can. */
export const keptItems = <Item>(prefix: string, read: (value: unknown) => Item): Item[] =>
  orNone(() => Object.keys(localStorage).sort())
    .filter((key) => key.startsWith(prefix))
    .flatMap((key) => orNone(() => [read(JSON.parse(localStorage.getItem(key)!))]));

/** Without a value it removes the item. Returns false if the change will last only as long as the page. */
export function keep(key: string, value?: object): boolean {
  if (EMBEDDED) return false;
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

/**
 * Saves what `current` returns when this tab's page is unloaded, and returns what was saved the last time. The value
 * must be JSON. Only the build that saved a value reads it, so it needs no schema.
 */
export function keptOverReload<Value>(name: string, current: () => Value): Value | undefined {
  if (EMBEDDED) return undefined;
  const key = `sigscope.${name} ${import.meta.url}`;
  addEventListener('pagehide', () => {
    try {
      sessionStorage.setItem(key, JSON.stringify(current()));
    } catch {
      // Storage is full or forbidden, and the page that could have said so is going away.
    }
  });
  return orNone(() => [JSON.parse(sessionStorage.getItem(key) ?? '') as Value])[0];
}
