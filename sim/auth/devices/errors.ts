// How far an estimated price may be from the truth. The figures come from predicting published prices without them.
import { isEstimate } from './adjust.ts';
import type { Quote } from './price-list.ts';
import type { Profile } from './price.ts';

/** The true time over the estimate, at the 10th and 90th percentiles. */
type Range = readonly [low: number, high: number];

/**
 * A family's estimates rest on `related` prices if the device has a price in that family that is no estimate, and
 * otherwise on `unrelated` ones. GMAC is a family only where it is priced as HMAC.
 */
export const ESTIMATE_ERRORS = {
  hashing: { related: [1.7, 2.6], unrelated: [0.64, 1.8] },
  modular: { related: [0.82, 1.3], unrelated: [0.42, 2.7] },
  curves: { related: [0.62, 1.9], unrelated: [0.35, 2.6] },
  ed25519: { related: [0.74, 1.3], unrelated: [0.43, 2.3] },
  'ml-dsa': { related: [0.88, 1.1], unrelated: [0.53, 1.9] },
  falcon: { related: [0.99, 1], unrelated: [0.55, 1.8] },
  'slh-dsa': { related: [0.95, 1.1], unrelated: [0.59, 1.4] },
  gmac: { unrelated: [0.22, 31] },
} as const satisfies Record<string, { related?: Range; unrelated: Range }>;

export type Family = keyof typeof ESTIMATE_ERRORS;

const FAMILIES: [Family, RegExp][] = [
  ['modular', /^(mod|scalar|rsa|ra|dsa|condensed-rsa|online-offline|lazy-aggregate|lmrs|neven)\./],
  ['curves', /^(curve|ecdsa|bgls)\./],
  ['ed25519', /^ed25519\./],
  ['ml-dsa', /^ml-dsa\./],
  ['falcon', /^falcon\./],
  ['slh-dsa', /^slh-dsa\./],
];

export const familyOf = (op: string): Family => FAMILIES.find(([, ops]) => ops.test(op))?.[0] ?? 'hashing';

/** A part of a price whose true time may be from `range[0]` to `range[1]` times `us`. */
export interface UncertainPart {
  family: Family;
  us: number;
  range: Range;
}

function uncertainLeaves(profile: Profile, quote: Quote): UncertainPart[] {
  const { op, us, count, parts } = quote;
  if (op.startsWith('gmac.') && parts?.[0]?.op.startsWith('hmac.'))
    return [{ family: 'gmac', us, range: ESTIMATE_ERRORS.gmac.unrelated }];
  if (parts)
    return parts
      .flatMap((part) => uncertainLeaves(profile, part))
      .map((part) => ({ ...part, us: count * part.us }));
  // Blocks are timed in long messages. Even if that price is no estimate, a sum over short messages is one.
  const isBlock = op === 'sha256.block';
  if (!isEstimate(quote) && !isBlock) return [];
  const family = familyOf(op) as Exclude<Family, 'gmac'>;
  const isRelated = profile.prices.some(
    (price) =>
      !isEstimate(price) &&
      (family === 'hashing' ? price.op === 'sha256.block' : familyOf(price.op) === family),
  );
  // The blocks' range already includes the calls, so it takes the place of their estimate.
  if (isRelated && op === 'sha256.calls') return [{ family, us, range: [0, 0] }];
  return [{ family, us, range: ESTIMATE_ERRORS[family][isRelated ? 'related' : 'unrelated'] }];
}

export const uncertainParts = (profile: Profile, quote: Quote): UncertainPart[] =>
  isEstimate(quote) ? uncertainLeaves(profile, quote) : [];
