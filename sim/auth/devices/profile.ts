// The device profile: what each operation costs on one kind of processor, and who says so.
import { z } from 'zod';
import { KeyError, under } from '../../engine/input-error.ts';
import { formatVersion, hint, validate } from '../../engine/validate.ts';
import { SCHEMES } from '../registry.ts';
import { PRIMITIVES } from '../work.ts';

export const ORIGINS = ['published', 'measured', 'user-supplied', 'estimated'] as const;
export type Origin = (typeof ORIGINS)[number];

const microseconds = z.number().min(0).max(60_000_000);

const priceSchema = z.strictObject({
  op: z.string(),
  /** The price holds only where the operation has these parameters. */
  when: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).default({}),
  /** Per item. */
  us: microseconds,
  /** Once per batch, however many items it has. */
  fixedUs: microseconds.default(0),
  origin: z.enum(ORIGINS).default('user-supplied'),
  source: z.string().max(500).default(''),
});
export type Price = z.output<typeof priceSchema>;

export const profileSchema = z.strictObject({
  version: formatVersion,
  name: z.string().min(1).max(60).default('Own device'),
  /** The built-in profile that prices whatever this one does not. */
  base: z.string().default('beagleboard-x15'),
  prices: z.array(priceSchema).min(1).max(1000),
});
export type OwnProfile = z.output<typeof profileSchema>;

export type Profile = Pick<OwnProfile, 'name' | 'prices'> & { base?: string };

/** A price for an operation that nothing performs would be ignored in silence, so it is refused. */
function checkPrice({ op, when }: Price): void {
  const known = new Map(
    [PRIMITIVES, ...SCHEMES.map(({ priced }) => priced)].flatMap((ops) => Object.entries(ops)),
  );
  const params = known.get(op);
  if (!params) throw new KeyError(['op'], `unknown operation "${op}"; ${hint(op, [...known.keys()])}`);
  const stray = Object.keys(when).find((key) => !params.includes(key));
  if (stray !== undefined)
    throw new KeyError(['when', stray], `${op} has no such parameter; ${hint(stray, params)}`);
}

export function parseProfile(input: unknown): OwnProfile {
  const profile = validate(profileSchema, input);
  profile.prices.forEach((price, i) => {
    under(['prices', i], () => {
      checkPrice(price);
    });
  });
  return profile;
}
