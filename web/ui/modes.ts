// Switches that the whole page follows. Style sheets see each as an attribute of the root element.
import { useSyncExternalStore } from 'react';
import { observable } from '../platform/observable.ts';

function mode(attribute: string) {
  const on = observable(false);
  on.subscribe(() => document.documentElement.toggleAttribute(attribute, on.get()));
  return { ...on, toggle: () => on.set(!on.get()) };
}

export const presenting = mode('data-present');

/** Hides whatever has the class `spoiler`, for a class vote. */
export const resultsHidden = mode('data-results-hidden');

const NARROW = matchMedia('(width < 960px)');

/** Whether the page is one long column, as in the style sheets. */
export const narrow = observable(NARROW.matches);
NARROW.addEventListener('change', () => narrow.set(NARROW.matches));

export const useMode = ({ subscribe, get }: typeof narrow): boolean => useSyncExternalStore(subscribe, get);

/** How much larger than usual a chart or a canvas draws its text and marks. */
export const useMagnification = (): number => (useMode(presenting) ? 1.35 : 1);
