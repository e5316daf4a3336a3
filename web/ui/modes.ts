// Switches that the whole page follows. Style sheets see each of them as an attribute of the root element.
import { createStore, useStore } from 'zustand';
import { EMBEDDED } from '../platform/embedding.ts';
import { keptOverReload } from '../platform/kept.ts';

/** A mode survives a reload, but a new tab starts without it. */
function mode(attribute: string) {
  const store = createStore(() => false);
  store.subscribe((on) => document.documentElement.toggleAttribute(attribute, on));
  store.setState(keptOverReload(attribute, store.getState) ?? false);
  return { ...store, toggle: () => store.setState((on) => !on) };
}

export const presenting = mode('data-present');

/** Hides whatever has the class `spoiler`, for a class vote. */
export const resultsHidden = mode('data-results-hidden');

export const SYSTEM_THEME = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';

const NARROW = matchMedia(`(width < ${EMBEDDED ? 600 : 960}px)`);

/** Whether the page is one long column, as in the style sheets. */
export const narrow = createStore(() => NARROW.matches);
NARROW.addEventListener('change', () => narrow.setState(NARROW.matches));

export const useMode = (store: typeof narrow): boolean => useStore(store);

/** Whether a view must fit one screen, without its sidebar: in Present mode, or embedded in another page. */
export const useOneScreen = (): boolean => useMode(presenting) || EMBEDDED;

/** How much larger than usual a chart or a canvas draws its text and marks. */
export const useMagnification = (): number => (useMode(presenting) ? 1.35 : 1);
