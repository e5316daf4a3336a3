// A lesson's slide may have a headline, which takes the place of the heading of whichever view it shows.
import type { ReactNode } from 'react';
import { createStore, useStore } from 'zustand';
import { Quantities } from './Quantities.tsx';

export const slideHeadline = createStore<{ text?: string; isQuestion?: boolean }>(() => ({}));

/** Undefined while the view should show its own heading. */
export function useSlideHeadline(): ReactNode {
  const { text, isQuestion } = useStore(slideHeadline);
  if (text === undefined) return undefined;
  return (
    <h1 className={isQuestion ? 'slide-headline' : 'slide-headline spoiler'}>
      <Quantities {...{ text }} />
    </h1>
  );
}
