// A user's own device profile, as a file or inside a scenario.
import { z } from 'zod';
import { KeyError, under } from '../../base/input-error.ts';
import { plainText } from '../../base/plain-text.ts';
import { formatVersion, hint, validate } from '../../base/validate.ts';
import { BINARY_CURVES, GROUPS, PRIME_CURVES } from '../keys/groups.ts';
import { SCHEMES } from '../registry.ts';
import { SLH_DSA_SETS } from '../schemes/slh-dsa.ts';
import { ONE_TIME_KEYS } from '../schemes/merkle-ots/one-time.ts';
import { PRIMITIVES } from '../work.ts';
import { deviceById, DEVICES } from './built-in.ts';
import { enginesOf, operationsOn } from './hardware.ts';
import { ORIGINS, type Price } from './price.ts';
import { withTrueOrigin } from './citations.ts';

export const microseconds = z.number().min(0).max(60_000_000);

const engineName = z.string().min(1).max(60).overwrite(plainText);

const engineSchema = z.strictObject({
  name: engineName,
  perS: z.number().min(0.01).max(1e8).optional(),
  batch: z.int().min(1).max(1_000_000).optional(),
  maxWaitUs: microseconds.optional(),
});

const priceSchema = z.strictObject({
  op: z.string(),
  when: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).default({}),
  // SLH-DSA takes minutes or hours to sign on a small device.
  us: z.number().min(0).max(36_000_000_000),
  fixedUs: microseconds.default(0),
  engine: engineName.optional(),
  origin: z.enum(ORIGINS).default('user-supplied'),
  source: z.string().max(500).overwrite(plainText).default(''),
});

export const profileSchema = z.strictObject({
  version: formatVersion,
  name: z.string().min(1).max(60).overwrite(plainText).default('Own device'),
  base: z.string().optional(),
  cores: z.int().min(1).max(256).optional(),
  // The base may have as many again.
  engines: z.array(engineSchema).max(4).optional(),
  prices: z.array(priceSchema).max(1000).default([]),
});
export type OwnProfile = z.output<typeof profileSchema>;

/** The parameters that an operation's price may depend on. */
export function conditionsOf(op: string): string[] {
  const known = new Map(
    [PRIMITIVES, ...SCHEMES.map(({ priced }) => priced)].flatMap((ops) => Object.entries(ops)),
  );
  const params = known.get(op);
  if (!params) throw new KeyError([], `unknown operation "${op}"; ${hint(op, [...known.keys()])}`);
  return params;
}

/** The allowed values of each parameter that is not just any number. */
const VALUES: Partial<Record<string, z.ZodType>> = {
  modulusBits: z.int().min(32).max(65_536),
  curve: z.literal([...PRIME_CURVES, ...BINARY_CURVES]),
  group: z.literal(Object.keys(GROUPS)),
  oneTime: z.literal(ONE_TIME_KEYS),
  set: z.literal(SLH_DSA_SETS),
  first: z.string(),
  second: z.string(),
  precomputed: z.boolean(),
  longExponent: z.boolean(),
};

/** Refuses a price for an operation that no scheme performs, because it would be silently ignored. */
function checkPrice({ op, when }: Price): void {
  const params = under(['op'], () => conditionsOf(op));
  for (const [key, value] of Object.entries(when)) {
    if (!params.includes(key))
      throw new KeyError(['when', key], `${op} has no such parameter; ${hint(key, params)}`);
    under(['when', key], () => validate(VALUES[key] ?? z.number().min(0), value));
  }
}

/** Refuses what would be silently ignored, such as an engine that no price names. */
function checkEngines(profile: OwnProfile): void {
  const { engines = [], prices } = profile;
  const names = enginesOf(profile).map(({ name }) => name);
  prices.forEach(({ engine }, i) => {
    if (engine !== undefined && !names.includes(engine))
      throw new KeyError(['prices', i, 'engine'], `"${engine}" is not listed under engines`);
  });
  engines.forEach(({ name, perS, batch = 1, maxWaitUs }, i) => {
    const refuse = (key: string, why: string) => new KeyError(['engines', i, key], why);
    if (engines.findIndex((one) => one.name === name) < i) throw refuse('name', `"${name}" is listed twice`);
    if (operationsOn(profile, name).length === 0)
      throw refuse('name', `no price says "engine: ${name}", so it would have nothing to do`);
    if (batch > 1 && perS !== undefined)
      throw refuse('perS', 'the rate of an engine with batches follows from its prices, so leave this out');
    if (batch === 1 && maxWaitUs !== undefined) throw refuse('maxWaitUs', 'needs a batch of 2 or more');
  });
}

export function parseProfile(input: unknown): OwnProfile {
  const profile = validate(profileSchema, input);
  const { base } = profile;
  if (base === undefined && profile.prices.length === 0)
    throw new KeyError(['prices'], 'needs at least one price, unless a base gives them');
  const baseCores = base === undefined ? undefined : under(['base'], () => deviceById(base)).cores;
  if (baseCores !== undefined) profile.cores ??= baseCores;
  checkEngines(profile);
  profile.prices.forEach((price, i) => under(['prices', i], () => checkPrice(price)));
  const prices = profile.prices.map(withTrueOrigin);
  const isEdited = prices.some((price, i) => price !== profile.prices[i]);
  const isBuiltInName = DEVICES.some(({ name }) => name === profile.name);
  return { ...profile, name: isEdited && isBuiltInName ? `${profile.name}, edited` : profile.name, prices };
}

/** Returns a device in the form of a profile file, for the user to edit. */
export function asOwnProfile(device: string | OwnProfile): OwnProfile {
  if (typeof device !== 'string') return device;
  const { name, base, cores = 1, engines, prices } = deviceById(device);
  return parseProfile({ name, base: base ?? device, cores, ...(engines && { engines }), prices });
}
