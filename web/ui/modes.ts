// Switches that the whole page follows. Style sheets see each as an attribute of the root element.
import { useSyncExternalStore } from 'react';
import { observable } from './observable.ts';

function mode(attribute: string) {
  const on = observable(false);
  on.subscribe(() => document.documentElement.toggleAttribute(attribute, on.get()));
  return { ...on, toggle: () => on.set(!on.get()) };
}

export const presenting = mode('data-present');

/** Hides whatever has the class `spoiler`, for a class vote. */
export const resultsHidden = mode('data-results-hidden');

export const useMode = ({ subscribe, get }: typeof presenting): boolean =>
  useSyncExternalStore(subscribe, get);

/** How much larger than usual a chart or a canvas draws its text and marks. */
export const useMagnification = (): number => (useMode(presenting) ? 1.35 : 1);
