// Selects the bits of a message that are signed by a scheme whose cost grows with every signed bit.
import { sameBytes, type Bytes } from '../../base/bytes.ts';
import type { Layout } from './layout.ts';
import type { Stream } from '../protocol.ts';

/**
 * `whole` covers every bit of a message, in the short form where it can. `hashed` also covers every bit, but always in
 * the long form. `essential` covers a few bits and the stream's static fields, as the papers do.
 */
export const COVERAGES = ['whole', 'hashed', 'essential'] as const;
export type Coverage = (typeof COVERAGES)[number];

export interface Covering {
  coveredBits: number | 'all';
  /** Set if messages may take the short form. */
  layout?: Layout;
  /** Returns the bytes that are authenticated in the long form or under essential coverage. */
  covered: (payload: Bytes) => Bytes;
  /** The static fields that both ends know beforehand. Empty under whole coverage, which covers them anyway. */
  staticFields: Bytes;
  hasStaticFields(payload: Bytes): boolean;
}

export function coveringOf(coverage: Coverage, { essential, layout, staticFields }: Stream): Covering {
  const unbound = { staticFields: new Uint8Array(), hasStaticFields: () => true };
  const complete = { coveredBits: 'all', covered: (payload: Bytes) => payload, ...unbound } as const;
  if (coverage !== 'essential') return coverage === 'whole' ? { ...complete, layout } : complete;
  const partial = { coveredBits: essential.bits, covered: essential.of };
  if (!staticFields) return { ...partial, ...unbound };
  return {
    ...partial,
    staticFields: staticFields.configured,
    hasStaticFields(payload) {
      const found = staticFields.of(payload);
      return found !== undefined && sameBytes(found, staticFields.configured);
    },
  };
}
