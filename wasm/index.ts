import { loadFastest } from './binding/load.ts';
import type { Core } from './types.ts';

export { decodeDataUrl } from './binding/data-url.ts';
export type * from './rival-types.ts';
export type * from './types.ts';

let core: Promise<Core> | undefined;

/** The cryptographic core, started on the first call. */
export function loadCore(): Promise<Core> {
  return (core ??= loadFastest());
}
