import { memoize } from '../../base/memoize.ts';
import { fromUs, type Ns } from '../../engine/time.ts';
import { operation, OVERHEADS, PRIMITIVES, times, type Work, type WorkParams } from '../work.ts';
import { baseOf } from './adjust.ts';
import { cubed } from './estimates.ts';
import type { Origin, Price, Profile } from './price.ts';

/** The cost of some work on a device, with the origin of that figure. */
export interface Quote {
  op: string;
  params: WorkParams;
  count: number;
  /** The time for all `count` operations. */
  us: number;
  origin: Origin;
  source: string;
  /** The parts of one operation, if its price is the sum of their prices. */
  parts?: Quote[];
}

const SQUARE = { name: 'square', of: (ratio: number) => ratio * ratio };

/** Says how a primitive's time grows with the size of the modulus. */
const GROWTH: Partial<Record<string, { name: string; of: (ratio: number) => number }>> = {
  'mod.multiply': SQUARE,
  'mod.square': SQUARE,
  'mod.setup': SQUARE,
  'rsa.longPublic': { name: 'cube', of: cubed },
  'rsa.private': { name: 'cube', of: cubed },
};

const conditions = (price: Price) => Object.entries(price.when);

/** Returns the most specific matching price, or else one scaled from the nearest modulus size. */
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

/** Drops the overheads that the profile does not price, and replaces unpriced primitives by their parts. */
const partsOn = (profile: Profile, { parts }: Work): Work[] =>
  parts.flatMap((part) => {
    if (part.count === 0) return [];
    const isOptional = part.op in OVERHEADS || (part.op in PRIMITIVES && part.parts.length > 0);
    if (!isOptional || listedPrice(profile, part)) return [part];
    return part.parts.map((plain) => times(part.count, plain));
  });

/** Merges equal primitives into one entry. Rounding removes the error from the division in `instead`. */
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

const HASH_CALLS = operation('sha256.calls', {}, []);

/** Schemes hash short messages, so each block also pays its share of the library's calls, if that has a price. */
const withHashCalls = (profile: Profile, part: Work): Work[] =>
  part.op === 'sha256.block' && listedPrice(profile, HASH_CALLS)
    ? [part, times(part.count, HASH_CALLS)]
    : [part];

/** A library's benchmark times a primitive outside any scheme, so a scheme's sum of such times is an estimate. */
const isCalibrated = ({ origin, source }: Quote) =>
  origin === 'measured' && !/; read as \S+ µs$/.test(source);

/** Uses the price of the whole operation if there is one, then the sum of its parts, then the base profile. */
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
  const parts = merged(partsOn(profile, work))
    .flatMap((part) => withHashCalls(profile, part))
    .map((part) => quote(profile, part));
  const us = count * parts.reduce((sum, part) => sum + part.us, 0);
  // If the parts only approximate the operation, their sum is an estimate even when they are all measured.
  if (rule === undefined && parts.length > 0 && parts.every(isCalibrated))
    return { op, params, count, us, origin: 'measured', source: 'The sum of its measured parts', parts };
  return { op, params, count, us, origin: 'estimated', source: rule ?? 'The sum of its parts', parts };
}

/** Returns a function that prices work on one device and caches each answer. */
export const priceList = (profile: Profile) => memoize((work: Work): Ns => fromUs(quote(profile, work).us));
