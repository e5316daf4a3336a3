// The files of a sweep that the user has opened.
import { createStore } from 'zustand';
import { go } from '../../platform/router.ts';

export const OPENED = 'opened';

export const handedOver = createStore<File[]>(() => []);

export function openInExplore(files: File[]): void {
  handedOver.setState(files, true);
  go('explore', OPENED);
}
