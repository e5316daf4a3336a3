// Builds a device profile from a benchmark's primitives, and predicts the schemes' times from it.
import { measuredPrice } from '../../auth/devices/citations.ts';
import { quote } from '../../auth/devices/price-list.ts';
import type { Price } from '../../auth/devices/price.ts';
import { parseProfile, type OwnProfile } from '../../auth/devices/profile.ts';
import type { Work } from '../../auth/work.ts';
import { InputError } from '../../base/input-error.ts';
import type { BenchResult, Timing } from './result.ts';

const pricesOf = (cases: Timing[], source: (one: Timing) => string): Price[] =>
  cases.flatMap((one) =>
    one.prices ? measuredPrice(one.prices.op, one.prices.when, one.bestUs, source(one)) : [],
  );

/** Prices work by these primitives alone. */
export function predictor(primitives: Timing[]): (work: Work[]) => number {
  const profile = { name: 'The calibration', prices: pricesOf(primitives, () => '') };
  return (work) => work.reduce((us, one) => us + quote(profile, one).us, 0);
}

/** Library schemes report no primitives, so they are the only ones whose whole operations get a price. */
export function calibratedProfile({ environment, cases }: BenchResult): OwnProfile {
  const { browser, node = '', cpu, coreBuild } = environment;
  const where = `${browser ?? `Node ${node}`}${cpu === null ? '' : ` on ${cpu}`}`;
  const prices = pricesOf(
    cases,
    ({ scheme, impl }) => `${scheme ? impl : `WebAssembly (${coreBuild})`} on one core in ${where}`,
  );
  if (prices.length === 0) throw new InputError('calibration needs the results of the suite "schemes"');
  return parseProfile({ name: 'This machine, calibrated', prices });
}
