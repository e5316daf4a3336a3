// A profile that names no base gets its missing prices from its own, by the ratios of the most similar built-in
// device. That device's prices are scaled to the profile's, and it then serves as the base.
import { ascending, least, rollup, sum } from 'd3-array';
import type { Core } from '../../../wasm/index.ts';
import { PRIMITIVES, times, type Work } from '../work.ts';
import { deviceById, DEVICES } from './built-in.ts';
import { listedPrice, quote } from './price-list.ts';
import type { Price, Profile } from './price.ts';
import type { OwnProfile } from './profile.ts';
import { sampleWork } from './sample-work.ts';

/** Prices are compared over a batch of this many, so that a fixed cost per batch does not decide. */
const BATCH = 100;

/** A GPU's profile has a base, and its ratios would be those between two processors. */
const CANDIDATES = DEVICES.filter(({ base }) => base === undefined);

/** A device can be quick at one kind of computing and slow at another, as with hardware for curves alone. */
const FAMILIES = [
  ['curve.fixedBase', 'curve.doubleBase'],
  ['rsa.private', 'rsa.longPublic', 'mod.multiply'],
  ['sha256.block', 'memory.copy32'],
];

/** The primitives that take most of this work's time on the device, if those of one family do. */
function familyOf(device: Profile, work: Work): string[] | undefined {
  const primitives = device.prices.filter(({ op }) => op in PRIMITIVES);
  return FAMILIES.find((family) => {
    const prices = primitives.map((price) => (family.includes(price.op) ? price : { ...price, us: 0 }));
    return quote({ ...device, prices }, work).us > quote(device, work).us / 2;
  });
}

/** One of the profile's prices, and the forms of its operation that it holds for, the most usual first. */
interface Sample {
  price: Price;
  works: Work[];
}

const speedOver = (pairs: { ownUs: number; deviceUs: number }[]) =>
  sum(pairs, ({ deviceUs }) => deviceUs) / sum(pairs, ({ ownUs }) => ownUs);

function compareWith(device: Profile, samples: Sample[]) {
  const pairs = samples.map(({ price, works }) => {
    // If the price does not say which form it means, as with ECDSA with or without tokens, a published one is taken.
    const work = works.find((one) => listedPrice(device, one)?.origin === 'published') ?? works[0]!;
    const { us, origin } = quote(device, times(BATCH, work));
    return {
      work,
      ownUs: price.fixedUs + BATCH * price.us,
      deviceUs: us,
      isPublished: origin === 'published',
    };
  });
  const ratios = pairs.map(({ ownUs, deviceUs }) => ownUs / deviceUs);
  return {
    device,
    pairs,
    /** It is 1 if the two sets of prices are in proportion. It is rounded so that near ties are ties. */
    spread: Number((Math.max(...ratios) / Math.min(...ratios)).toPrecision(2)),
    published: pairs.filter(({ isPublished }) => isPublished).length,
    speed: speedOver(pairs),
  };
}

const distanceFromOne = (ratio: number) => Math.max(ratio, 1 / ratio);

/** Each price follows the profile's prices of the same family, or all of them if it has none of that family. */
function scaled(core: Core, { device, pairs, speed: overall }: ReturnType<typeof compareWith>): Profile {
  const speeds = rollup(pairs, speedOver, ({ work }) => familyOf(device, work));
  const prices = device.prices.map((price): Price => {
    const [work] = sampleWork(core, price);
    const family = work && familyOf(device, work);
    const speed = Number((family ? (speeds.get(family) ?? overall) : overall).toPrecision(4));
    const source = `The ${device.name}’s ${price.origin} price, at ${speed} times the speed`;
    return { ...price, us: price.us / speed, fixedUs: price.fixedUs / speed, origin: 'estimated', source };
  });
  return { name: device.name, prices };
}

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
  const closest = least(
    CANDIDATES.map((candidate) => compareWith(candidate, samples)),
    (a, b) =>
      ascending(a.spread, b.spread) ||
      ascending(b.published, a.published) ||
      ascending(distanceFromOne(a.speed), distanceFromOne(b.speed)),
  )!;
  return {
    ...profile,
    base: scaled(core, closest),
    baseRule: `From this profile’s own prices, by the ratios of the ${closest.device.name}`,
  };
}

/** A built-in device or a user's profile, ready to price every operation. */
export function completeProfile(core: Core, device: string | OwnProfile): Profile {
  if (typeof device === 'string') return deviceById(device);
  return device.base === undefined ? withEstimatedBase(core, device) : device;
}
