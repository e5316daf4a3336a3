// A device's cores and engines, and the split of work between them.
import { memoize } from '../../base/memoize.ts';
import { aloneNs, type Cost, type EngineRequest, type Hardware } from '../../engine/processors/hardware.ts';
import { fromUs } from '../../engine/time.ts';
import { operation, type Work } from '../work.ts';
import { baseOf } from './adjust.ts';
import { listedPrice, priceList, quote, type Quote } from './price-list.ts';
import type { Price, Profile } from './price.ts';

export interface PricedHardware extends Hardware {
  costOf: (work: Work) => Cost;
}

const withBases = (profile: Profile | undefined): Profile[] =>
  profile ? [profile, ...withBases(baseOf(profile))] : [];

/** A profile has the engines of its base too, unless it has its own of the same name. */
export const enginesOf = (profile: Profile) =>
  withBases(profile)
    .flatMap(({ engines = [] }) => engines)
    .filter(({ name }, i, all) => all.findIndex((one) => one.name === name) === i);

export function operationsOn(profile: Profile, engine: string): string[] {
  const prices = withBases(profile).flatMap((one) => one.prices.filter((price) => price.engine === engine));
  return [...new Set(prices.map(({ op }) => op))];
}

/** The price behind a quote that has no parts. */
const priceBehind = (profile: Profile, { op, params }: Quote): Price | undefined =>
  withBases(profile)
    .map((one) => listedPrice(one, operation(op, params, [])))
    .find(Boolean);

/** Undefined for a device with one core and no engine. */
function hardwareOf(profile: Profile): PricedHardware | undefined {
  const { cores = 1 } = profile;
  const engines = enginesOf(profile);
  if (cores === 1 && engines.length === 0) return undefined;

  function costOf(work: Work): Cost {
    const requests: EngineRequest[] = [];
    function coreUs(quoted: Quote, repeats: number): number {
      const count = repeats * quoted.count;
      if (quoted.parts) return quoted.parts.reduce((us, part) => us + coreUs(part, count), 0);
      const price = priceBehind(profile, quoted);
      if (price?.engine === undefined || count === 0) return repeats * quoted.us;
      const [fixedNs, eachNs] = [fromUs(price.fixedUs), fromUs(price.us)];
      const engine = engines.findIndex(({ name }) => name === price.engine);
      const kind = `${engine} ${price.op} ${fixedNs} ${eachNs}`;
      requests.push({ engine, kind, count: Math.ceil(count), fixedNs, eachNs });
      return 0;
    }
    return { coreNs: fromUs(coreUs(quote(profile, work), 1)), requests };
  }

  return {
    cores,
    engines: engines.map(({ batch = 1, maxWaitUs = 0, perS }) => ({
      batch,
      maxWaitNs: fromUs(maxWaitUs),
      intervalNs: perS === undefined ? undefined : fromUs(1e6 / perS),
    })),
    costOf: memoize(costOf),
  };
}

/** A device's hardware, and the time that work takes on it if it waits for nothing. */
export const processorOf = memoize((profile: Profile) => {
  const hardware = hardwareOf(profile);
  const price = hardware
    ? memoize((work: Work) => aloneNs(hardware, hardware.costOf(work)))
    : priceList(profile);
  return { hardware, price };
});

/** The largest batch in which an engine does any of this work. */
export function batchFor(hardware: PricedHardware | undefined, work: Work | undefined): number {
  const requests = work && hardware?.costOf(work).requests;
  return Math.max(1, ...(requests ?? []).map(({ engine }) => hardware!.engines[engine]!.batch));
}

/** A device's cores and engines, as a result gives them. */
export const describeHardware = (profile: Profile) => ({
  device: profile.name,
  cores: profile.cores ?? 1,
  engines: enginesOf(profile).map((engine) => ({ ...engine, ops: operationsOn(profile, engine.name) })),
});
export type HardwareDescription = ReturnType<typeof describeHardware>;
