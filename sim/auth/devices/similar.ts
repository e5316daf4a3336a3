// Estimates the missing prices of a profile that names no base. For those that derived.ts does not give, the most similar
// built-in device is scaled to match the prices that the profile does give, and then serves as its base.
import { ascending, least, rollup, sum } from 'd3-array';
import type { Core } from '../../../wasm/index.ts';
import { PRIMITIVES, times, everyPart, operation, type Work, type WorkParams } from '../work.ts';
import { deviceById, DEVICES } from './built-in.ts';
import { withDerived, withWholeFromCurves } from './derived.ts';
import { listedPrice, quote } from './price-list.ts';
import type { Price, Profile } from './price.ts';
import type { OwnProfile } from './profile.ts';
import { InputError } from '../../base/input-error.ts';
import { fromS } from '../../engine/time.ts';
import { Keyring } from '../keys/keyring.ts';
import { SCHEMES } from '../registry.ts';
import { SAMPLE_STREAM, sampleStream } from '../layer/sample-stream.ts';
import type { Scheme } from '../scheme.ts';
import { openStream } from '../layer/harness.ts';

/** The parameters that are assumed when the price of a primitive does not state them. */
const USUAL = { modulusBits: 2048, curve: 'P-256' };
/** The papers time their schemes on this many essential bits. */
const USUAL_BITS = 32;

/** All the work that a scheme reports at these parameters, or none if it cannot take them. */
function reportedBy(core: Core, scheme: Scheme, when: WorkParams): Work[] {
  const wanted = Object.entries({ coverage: 'essential', ...when });
  const params = scheme.params.safeParse(
    Object.fromEntries(wanted.filter(([key]) => key in scheme.params.shape)),
  ).data;
  if (!params) return [];
  const bits = Math.min(Math.ceil(Number(when.bits ?? USUAL_BITS)), 8 * SAMPLE_STREAM.maxPayloadBytes);
  const stream = sampleStream({ bits });
  const keys = new Keyring(core, 0, scheme.id, stream.name);
  try {
    const { sender, receiver } = openStream(scheme, params, keys, { stream, endNs: fromS(1) }).protocol
      .operations;
    const path = scheme.path?.(params, keys);
    const onPath = path ? [path.extendWork(0, stream.maxPayloadBytes)] : [];
    return [...sender, ...receiver, ...onPath].flatMap(everyPart);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/**
 * A price names an operation but not its parts. This returns each form of the operation as a scheme reports it, so
 * that other devices can price the same work. It returns none if the built-in devices cannot price it.
 */
function sampleWork(core: Core, { op, when }: Price): Work[] {
  if (op in PRIMITIVES) {
    const isPriced = CANDIDATES.every(({ prices }) => prices.some((price) => price.op === op));
    return isPriced ? [operation(op, { ...USUAL, ...when }, [])] : [];
  }
  for (const scheme of SCHEMES.filter(({ priced }) => op in priced)) {
    const works = reportedBy(core, scheme, when).filter((work) => work.op === op);
    const matching = works.filter(({ params }) =>
      Object.keys(when).every((key) => params[key] === when[key]),
    );
    // Some conditions, such as RA's number of factors, follow from the traffic and cannot be asked for.
    const nearest = matching.length > 0 ? matching : works;
    if (nearest.length > 0)
      return nearest.map((work) => ({ ...work, params: { ...work.params, ...when }, count: 1 }));
  }
  return [];
}

/** Prices are compared over a batch of this size, so that a fixed cost per batch does not dominate. */
const BATCH = 100;

/** GPU profiles, which are those with a base, are left out because they mix the prices of two processors. */
const CANDIDATES = DEVICES.filter(({ base }) => base === undefined);

/** Each family is scaled separately, because a device may have hardware for only one, such as curves. */
const FAMILIES = [
  ['curve.fixedBase', 'curve.doubleBase'],
  ['rsa.private', 'rsa.longPublic', 'mod.multiply'],
  ['sha256.block', 'sha256.calls', 'memory.copy32'],
];

/** Returns the family of primitives that takes more than half of this work's time on the device, if any. */
function familyOf(device: Profile, work: Work): string[] | undefined {
  if (everyPart(work).some(({ op, parts }) => parts.length === 0 && !(op in PRIMITIVES))) return undefined;
  const primitives = device.prices.filter(({ op }) => op in PRIMITIVES);
  return FAMILIES.find((family) => {
    const prices = primitives.map((price) => (family.includes(price.op) ? price : { ...price, us: 0 }));
    return quote({ ...device, prices }, work).us > quote(device, work).us / 2;
  });
}

/** One of the profile's prices, with the forms of the operation that it applies to. The most usual is first. */
interface Sample {
  price: Price;
  works: Work[];
}

const speedOver = (pairs: { ownUs: number; deviceUs: number }[]) =>
  sum(pairs, ({ deviceUs }) => deviceUs) / sum(pairs, ({ ownUs }) => ownUs);

function compareWith(device: Profile, samples: Sample[]) {
  const pairs = samples.map(({ price, works }) => {
    // A price may fit several forms, such as ECDSA with or without tokens. A published form is preferred.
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
    /** The spread is 1 if the two sets of prices are proportional. Rounding makes near ties equal. */
    spread: Number((Math.max(...ratios) / Math.min(...ratios)).toPrecision(2)),
    published: pairs.filter(({ isPublished }) => isPublished).length,
    speed: speedOver(pairs),
  };
}

const distanceFromOne = (ratio: number) => Math.max(ratio, 1 / ratio);

/** Scales each price by the profile's speed in its family, or by the overall speed if that is unknown. */
function scaled(core: Core, { device, pairs, speed: overall }: ReturnType<typeof compareWith>): Profile {
  const speeds = rollup(pairs, speedOver, ({ work }) => familyOf(device, work));
  const prices = device.prices.map((price): Price => {
    const [work] = sampleWork(core, price);
    const family = FAMILIES.find((ops) => ops.includes(price.op)) ?? (work && familyOf(device, work));
    const speed = Number((family ? (speeds.get(family) ?? overall) : overall).toPrecision(4));
    const source = `The ${device.name}’s ${price.origin} price, at ${speed} times the speed`;
    return { ...price, us: price.us / speed, fixedUs: price.fixedUs / speed, origin: 'estimated', source };
  });
  return { name: device.name, prices };
}

/** `unseen` names a device that no estimate may draw on, so that its own prices can test the estimates. */
export function withEstimates(core: Core, profile: OwnProfile, unseen?: string): Profile {
  // An engine's prices say nothing about the cores, and no estimate may take the place of one.
  const onEngines = profile.prices.filter(({ engine }) => engine !== undefined);
  const onCores = profile.prices.filter(({ engine }) => engine === undefined);
  const isWanted = (price: Price) => onCores.includes(price) || onEngines.every(({ op }) => op !== price.op);
  const samples = onCores
    .filter(({ us }) => us > 0)
    .map((price) => ({ price, works: sampleWork(core, price) }))
    .filter(({ works }) => works.length > 0);
  if (samples.length === 0) {
    const base = CANDIDATES[0]!;
    const baseRule = `Taken from the ${base.name}, since no price of this profile can be compared with a built-in one`;
    return { ...profile, base, baseRule };
  }
  const closest = least(
    CANDIDATES.filter(({ name }) => name !== unseen).map((candidate) => compareWith(candidate, samples)),
    (a, b) =>
      ascending(a.spread, b.spread) ||
      ascending(b.published, a.published) ||
      ascending(distanceFromOne(a.speed), distanceFromOne(b.speed)),
  )!;
  return {
    ...profile,
    prices: [...onEngines, ...withDerived(onCores, unseen).filter(isWanted)],
    base: scaled(core, closest),
    baseRule: `From this profile’s own prices, by the ratios of the ${closest.device.name}`,
  };
}

/** A built-in device or a user's profile, ready to price every operation. */
export function completeProfile(core: Core, device: string | OwnProfile): Profile {
  if (typeof device === 'string') return deviceById(device);
  if (device.base === undefined) return withEstimates(core, device);
  // A profile that only changes the hardware is the same device, so its prices are no estimates.
  if (device.prices.length === 0) return { ...device, prices: deviceById(device.base).prices };
  return { ...device, prices: withWholeFromCurves(device.prices) };
}
