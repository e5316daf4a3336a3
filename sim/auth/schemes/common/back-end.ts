// Helpers for schemes whose arithmetic comes from a library.
import { operation, times, type Work, type WorkParams } from '../../work.ts';

/** A library that is fetched only once a scheme that needs it has been chosen. */
export function onDemand<Library>(fetch: () => Promise<Library>) {
  let library: Library | undefined;
  let loading: Promise<Library> | undefined;
  return {
    load: async () => (library = await (loading ??= fetch())),
    get(): Library {
      if (library === undefined) throw new Error('A scheme was used before its load() had finished');
      return library;
    },
  };
}

export const NOBLE = 'JavaScript (noble)';

const P256_VERIFY = operation('curve.doubleBase', { curve: 'P-256' }, []);

/** Prices an operation that the papers' devices have no time for as a multiple of a P-256 verification. */
export const likeP256 = (op: string, params: WorkParams, multiple: number, from: string): Work => ({
  ...operation(op, params, [times(multiple, P256_VERIFY)]),
  rule: `${multiple} times this device’s P-256 verification, the ratio ${from}`,
});
