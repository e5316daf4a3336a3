// A profile that names no base gets its missing prices from its own, by the ratios of the most similar built-in
// device. That device's prices are all multiplied by one factor, and it then serves as the base.
import { ascending, least, sum } from 'd3-array';
import type { Core } from '../../../wasm/index.ts';
import { times, type Work } from '../work.ts';
import { atSpeed } from './adjust.ts';
import { deviceById, DEVICES } from './built-in.ts';
import { listedPrice, quote } from './price-list.ts';
import type { Price, Profile } from './price.ts';
import type { OwnProfile } from './profile.ts';
import { sampleWork } from './sample-work.ts';

/** Prices are compared over a batch of this many, so that a fixed cost per batch does not decide. */
const BATCH = 100;

/** A GPU's profile has a base, and its ratios would be those between two processors. */
const CANDIDATES = DEVICES.filter(({ base }) => base === undefined);

/** One of the profile's prices, and the forms of its operation that it holds for, the most usual first. */
interface Sample {
  price: Price;
  works: Work[];
}

function compareWith(device: Profile, samples: Sample[]) {
  const pairs = samples.map(({ price, works }) => {
    // If the price does not say which form it means, as with ECDSA with or without tokens, a published one is taken.
    const work = works.find((one) => listedPrice(device, one)?.origin === 'published') ?? works[0]!;
    const { us, origin } = quote(device, times(BATCH, work));
    return { ownUs: price.fixedUs + BATCH * price.us, deviceUs: us, isPublished: origin === 'published' };
  });
  const ratios = pairs.map(({ ownUs, deviceUs }) => ownUs / deviceUs);
  return {
    device,
    /** It is 1 if the two sets of prices are in proportion. It is rounded so that near ties are ties. */
    spread: Number((Math.max(...ratios) / Math.min(...ratios)).toPrecision(2)),
    published: pairs.filter(({ isPublished }) => isPublished).length,
    speed: sum(pairs, ({ deviceUs }) => deviceUs) / sum(pairs, ({ ownUs }) => ownUs),
  };
}

const distanceFromOne = (ratio: number) => Math.max(ratio, 1 / ratio);

function withEstimatedBase(core: Core, profile: OwnProfile): Profile {
  const samples = profile.prices
    .filter(({ us }) => us > 0)
    .map((price) => ({ price, works: sampleWork(core, price) }))
    .filter(({ works }) => works.length > 0);
  if (samples.length === 0) {
    const base = CANDIDATES[0]!;
    const baseRule = `Taken from the ${base.name}, since no price of this profile can be compared with a built-in one`;
    return { ...profile, base, baseRule };
  }
  const { device, speed } = least(
    CANDIDATES.map((candidate) => compareWith(candidate, samples)),
    (a, b) =>
      ascending(a.spread, b.spread) ||
      ascending(b.published, a.published) ||
      ascending(distanceFromOne(a.speed), distanceFromOne(b.speed)),
  )!;
  return {
    ...profile,
    base: atSpeed(device, Number(speed.toPrecision(4))),
    baseRule: `From this profile’s own prices, by the ratios of the ${device.name}`,
  };
}

/** A built-in device or a user's profile, ready to price every operation. */
export function completeProfile(core: Core, device: string | OwnProfile): Profile {
  if (typeof device === 'string') return deviceById(device);
  return device.base === undefined ? withEstimatedBase(core, device) : device;
}
