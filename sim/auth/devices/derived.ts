// The prices that follow from those that a device already has. The rules are the same for built-in and users' profiles.
import { least, mean, median } from 'd3-array';
import { number } from '../../base/wording.ts';
import type { WorkParams } from '../work.ts';
import { otherSizes, P256, RSA2048 } from './estimates.ts';
import { estimate, type Price, type Profile } from './price.ts';
import { PUBLISHED } from './published.ts';

type Operation = Pick<Price, 'op' | 'when'>;

const bothSteps = (scheme: string, when: WorkParams): Operation[] =>
  ['verify', 'sign'].map((step) => ({ op: `${scheme}.${step}`, when }));

/** These operations have no parts, so every profile needs their prices. Each may be estimated from those before it. */
const WHOLE = [
  ...bothSteps('ed25519', {}),
  ...[44, 65, 87].flatMap((level) => bothSteps('ml-dsa', { level })),
  ...[512, 1024].flatMap((degree) => bothSteps('falcon', { degree })),
  ...['SHA2-128f', 'SHA2-128s'].flatMap((set) => bothSteps('slh-dsa', { set })),
];

/** The primitives by which devices are compared. */
const CURVE: Operation = { op: 'curve.doubleBase', when: P256 };
const HASH: Operation = { op: 'sha256.block', when: {} };
const COMPARED: Operation[] = [CURVE, { op: 'rsa.private', when: RSA2048 }, HASH];

/** The work of other schemes that best predicts a scheme's times, if that is not the curve's. */
const NEAREST_WORK: Partial<Record<string, Operation[]>> = {
  falcon: WHOLE.filter(({ op }) => op === 'ml-dsa.verify'),
  'slh-dsa': [HASH],
};

const priceOf = (prices: Price[], { op, when }: Operation) =>
  prices.find(
    (price) => price.op === op && Object.entries(price.when).every(([key, value]) => when[key] === value),
  );

/** The primitives that take nearly all the time of an RSA or ECDSA operation. */
function primitivesOf({ op, when, us, origin }: Price): Price[] {
  const { modulusBits = 2048, exponent = 65537, curve = 'P-256', precomputed } = when;
  if (op === 'rsa.sign')
    return [estimate('rsa.private', { modulusBits }, us, `The ${origin} RSA signing time`)];
  if (op === 'rsa.verify' && exponent === 65537)
    return [
      estimate(
        'mod.multiply',
        { modulusBits },
        us / 17,
        `A seventeenth of the ${origin} RSA verification time`,
      ),
    ];
  if (op === 'ecdsa.sign' && precomputed === false)
    return [estimate('curve.fixedBase', { curve }, us, `The ${origin} ECDSA signing time`)];
  if (op === 'ecdsa.verify')
    return [estimate('curve.doubleBase', { curve }, us, `The ${origin} ECDSA verification time`)];
  return [];
}

/** The prices, with each primitive that they give no price for and that follows from one of them. */
function withPrimitives(prices: Price[]): Price[] {
  const primitives = prices
    .flatMap(primitivesOf)
    .filter(({ op }) => prices.every((price) => price.op !== op));
  return [...prices, ...primitives];
}

const REFERENCES = Object.values(PUBLISHED).map((one) => ({ ...one, prices: withPrimitives(one.prices) }));

/** How many times the larger of two times is the smaller, given their ratio. */
export const factorOf = (ratio: number) => Math.max(ratio, 1 / ratio);

const schemeOf = ({ op }: Operation) => op.split('.')[0]!;

/** The operations whose times best predict this one's, in groups from the most to the least closely related. */
const relativesOf = (wanted: Operation): Operation[][] => [
  WHOLE.filter(({ op }) => op === wanted.op),
  WHOLE.filter((other) => schemeOf(other) === schemeOf(wanted)),
  NEAREST_WORK[schemeOf(wanted)] ?? [CURVE],
  [...COMPARED, ...WHOLE],
];

/** Scales the price of the reference device that is nearest in speed, by the two devices' times for related work. */
function fromReference(prices: Price[], wanted: Operation, references: Profile[]): Price | undefined {
  const ratios = (reference: Profile, operations: Operation[]) =>
    operations.flatMap((operation) => {
      const [own, other] = [priceOf(prices, operation), priceOf(reference.prices, operation)];
      return own?.us && other ? [own.us / other.us] : [];
    });
  for (const relatives of relativesOf(wanted)) {
    const nearest = least(
      references.filter((one) => priceOf(one.prices, wanted) && ratios(one, relatives).length > 0),
      (one) => mean(ratios(one, [...COMPARED, ...WHOLE]), factorOf),
    );
    if (!nearest) continue;
    const ratio = Number(median(ratios(nearest, relatives))!.toPrecision(3));
    const rule = `${number(ratio, 3)} times the ${nearest.name}’s published price, as for related work on the two devices`;
    return estimate(wanted.op, wanted.when, ratio * priceOf(nearest.prices, wanted)!.us, rule);
  }
}

/** The prices with the whole operations that they lack, if they have any time that a reference device has too. */
function withWholeOperations(prices: Price[], unseen?: string): Price[] {
  const references = REFERENCES.filter(({ name }) => name !== unseen);
  return WHOLE.reduce((known, wanted) => {
    const price = priceOf(known, wanted) ? undefined : fromReference(known, wanted, references);
    return price ? [...known, price] : known;
  }, prices);
}

/** The prices with the whole operations that they lack, estimated from their curve arithmetic alone. */
export function withWholeFromCurves(prices: Price[]): Price[] {
  const curves = prices.filter(({ op, engine }) => op === CURVE.op && engine === undefined);
  const estimates = withWholeOperations(curves).slice(curves.length);
  return [...prices, ...estimates.filter((estimated) => !priceOf(prices, estimated))];
}

/** The prices with all that follows from them. */
export function withDerived(given: Price[], unseen?: string): Price[] {
  const prices = withPrimitives(given);
  return [...withWholeOperations(prices, unseen), ...otherSizes(prices.slice(given.length))];
}
