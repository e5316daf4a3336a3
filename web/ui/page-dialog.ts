import { createStore } from 'zustand';

export type PageDialog = 'report' | 'share' | 'keys' | 'files';

/** The dialog of the page's shell that is open. A view may open one too. */
export const pageDialog = createStore<PageDialog | undefined>(() => undefined);
