// Sweeps' results may be opened under any view. This is all of Explore that the page loads beforehand.
import { createStore } from 'zustand';
import { textIn } from '../../../sim/formats/text/text.ts';
import { go } from '../../platform/router.ts';

export const OPENED = 'opened';

export const handedOver = createStore<File[]>(() => []);

const HEAD_BYTES = 256;
const RESULTS = /^"?point"?,|^\s*\{\s*"version":\s*\d+,\s*"study":/;

export async function holdResults(files: File[]): Promise<boolean> {
  const heads = await Promise.allSettled(files.map((file) => textIn(file.slice(0, HEAD_BYTES))));
  return heads.some((head) => head.status === 'fulfilled' && RESULTS.test(head.value));
}

export function openInExplore(files: File[]): void {
  handedOver.setState(files, true);
  go('explore', OPENED);
}
