// A device made faster or slower, or with some of its prices replaced.
import { deviceById } from './built-in.ts';
import type { Price, Profile } from './price.ts';

export const baseOf = ({ base }: Profile): Profile | undefined =>
  typeof base === 'string' ? deviceById(base) : base;

function atSpeed(profile: Profile, speed: number): Profile {
  const base = baseOf(profile);
  const prices = profile.prices.map((price): Price => ({
    ...price,
    us: price.us / speed,
    fixedUs: price.fixedUs / speed,
    origin: 'estimated',
    source: `The ${price.origin} price, at ${speed} times the speed`,
  }));
  return {
    name: `${profile.name} × ${speed}`,
    base: base && atSpeed(base, speed),
    baseRule: profile.baseRule,
    cores: profile.cores,
    engines: profile.engines?.map((engine) => ({ ...engine, perS: engine.perS && engine.perS * speed })),
    prices,
  };
}

/** A price that has only been scaled by `deviceSpeed` is as certain as it was before. */
export const isEstimate = ({ origin, source }: Pick<Price, 'origin' | 'source'>): boolean =>
  origin === 'estimated' && !/^The (published|measured|user-supplied) price, at/.test(source);

/** A price in `pricesUs` holds as it is given, whatever the speed and the operation's parameters. */
export function adjusted(profile: Profile, speed: number, pricesUs: Record<string, number>): Profile {
  const scaled = speed === 1 ? profile : atSpeed(profile, speed);
  const given = Object.entries(pricesUs).map(([op, us]): Price => ({
    op,
    when: {},
    us,
    fixedUs: 0,
    origin: 'user-supplied',
    source: 'Set in the scenario',
  }));
  return given.length === 0
    ? scaled
    : { ...scaled, prices: [...given, ...scaled.prices.filter(({ op }) => !(op in pricesUs))] };
}
