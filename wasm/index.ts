import { instantiateCore } from './binding/instantiate.ts';
// Inlined, so that a page, a worker and Node all load it the same way, with no file or request.
import dataUrl from './core.wasm?url&inline';
import type { Core } from './types.ts';

export type * from './rival-types.ts';
export type * from './types.ts';

function decodeDataUrl(url: string): Uint8Array<ArrayBuffer> {
  const text = atob(url.slice(url.indexOf(',') + 1));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

let core: Promise<Core> | undefined;

/** The cryptographic core, started on the first call. */
export function loadCore(): Promise<Core> {
  return (core ??= instantiateCore(decodeDataUrl(dataUrl)));
}
