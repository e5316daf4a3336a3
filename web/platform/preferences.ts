// The choices that this browser remembers from one visit to the next.
import { z } from 'zod';
import { createStore } from 'zustand';
import { keep, keptItems } from './kept.ts';

const KEY = 'sigscope.preferences';

const schema = z.object({
  version: z.literal(1),
  /** Until the user chooses one, the page takes the system's. */
  theme: z.enum(['light', 'dark']).optional(),
  /** Speech input types letters by accident, so their keys can be turned off (WCAG 2.1.4). */
  characterKeys: z.boolean().default(true),
});

export const preferences = createStore(
  () => keptItems(KEY, (value) => schema.parse(value))[0] ?? schema.parse({ version: 1 }),
);

preferences.subscribe((chosen) => keep(KEY, chosen));
