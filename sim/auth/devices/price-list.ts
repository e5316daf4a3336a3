import { fromUs, type Ns } from '../../engine/time.ts';
import { OVERHEADS, PRIMITIVES, times, type Work, type WorkParams } from '../work.ts';
import { baseOf } from './adjust.ts';
import { cubed } from './estimates.ts';
import type { Origin, Price, Profile } from './price.ts';

/** What some work costs on a device, and how that is known. */
export interface Quote {
  op: string;
  params: WorkParams;
  count: number;
  /** For all `count` of them. */
  us: number;
  origin: Origin;
  source: string;
  /** What one of them was summed from, if it was. */
  parts?: Quote[];
}

const SQUARE = { name: 'square', of: (ratio: number) => ratio * ratio };

/** The power of the modulus size that a primitive's time grows with. */
const GROWTH: Partial<Record<string, { name: string; of: (ratio: number) => number }>> = {
  'mod.multiply': SQUARE,
  'mod.square': SQUARE,
  'mod.setup': SQUARE,
  'rsa.longPublic': { name: 'cube', of: cubed },
  'rsa.private': { name: 'cube', of: cubed },
};

const conditions = (price: Price) => Object.entries(price.when);

/** The matching price with the most conditions, or else one scaled from the nearest modulus size. */
export function listedPrice({ prices }: Profile, { op, params }: Work): Price | undefined {
  const candidates = prices.filter((price) => price.op === op);
  const [exact] = candidates
    .filter((price) => conditions(price).every(([key, value]) => params[key] === value))
    .sort((a, b) => conditions(b).length - conditions(a).length);
  const growth = GROWTH[op];
  if (exact || !growth) return exact;

  const ratio = (price: Price) => Number(params.modulusBits) / Number(price.when.modulusBits);
  const remoteness = (price: Price) => Math.max(ratio(price), 1 / ratio(price));
  const [nearest] = candidates.sort((a, b) => remoteness(a) - remoteness(b));
  return (
    nearest && {
      ...nearest,
      us: nearest.us * growth.of(ratio(nearest)),
      origin: 'estimated',
      source: `The ${nearest.origin} price at ${Number(nearest.when.modulusBits)} bits, scaled by the ${growth.name} of the size`,
    }
  );
}

const pricesAnyOf = (profile: Profile, work: Work): boolean =>
  listedPrice(profile, work) !== undefined || work.parts.some((part) => pricesAnyOf(profile, part));

/** Without the overheads that the profile does not price, and with plain primitives for such special ones. */
const partsOn = (profile: Profile, { parts }: Work): Work[] =>
  parts.flatMap((part) => {
    if (part.count === 0) return [];
    const isOptional = part.op in OVERHEADS || (part.op in PRIMITIVES && part.parts.length > 0);
    if (!isOptional || listedPrice(profile, part)) return [part];
    return part.parts.map((plain) => times(part.count, plain));
  });

/** One entry for each primitive. Rounding undoes the division that `instead` made. */
function merged(parts: Work[]): Work[] {
  const all = new Map<unknown, Work>();
  for (const part of parts) {
    const key =
      part.parts.length === 0 && part.op in PRIMITIVES ? JSON.stringify([part.op, part.params]) : part;
    const count = part.count + (all.get(key)?.count ?? 0);
    all.set(key, { ...part, count: Number(count.toPrecision(14)) });
  }
  return [...all.values()];
}

/** A price for the whole operation comes first, then the sum of its parts, then the base profile. */
export function quote(profile: Profile, work: Work): Quote {
  const { op, params, count, givenUs, rule } = work;
  if (givenUs !== undefined)
    return {
      op,
      params,
      count,
      us: count * givenUs,
      origin: 'user-supplied',
      source: 'The scheme’s parameters',
    };
  const price = listedPrice(profile, work);
  if (price) {
    const us = count === 0 ? 0 : price.fixedUs + count * price.us;
    return { op, params, count, us, origin: price.origin, source: price.source || profile.name };
  }
  const base = baseOf(profile);
  if (base && !pricesAnyOf(profile, work)) {
    const borrowed = quote(base, work);
    const source = profile.baseRule ?? `Taken from the ${base.name}: ${borrowed.source}`;
    return { ...borrowed, origin: 'estimated', source };
  }
  if (work.parts.length === 0) throw new Error(`${profile.name} has no price for ${op}`);
  const parts = merged(partsOn(profile, work)).map((part) => quote(profile, part));
  const us = count * parts.reduce((sum, part) => sum + part.us, 0);
  // Parts that only stand in for the operation give an estimate of it, however well they are known.
  if (rule === undefined && parts.length > 0 && parts.every(({ origin }) => origin === 'measured'))
    return { op, params, count, us, origin: 'measured', source: 'The sum of its measured parts', parts };
  return { op, params, count, us, origin: 'estimated', source: rule ?? 'The sum of its parts', parts };
}

/** Prices work on one device, remembering each answer. */
export function priceList(profile: Profile): (work: Work) => Ns {
  const known = new WeakMap<Work, Ns>();
  return (work) => known.get(work) ?? known.set(work, fromUs(quote(profile, work).us)).get(work)!;
}
