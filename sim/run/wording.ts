// Figures and causes in words, the same on the page and on the command line.
import { groups } from 'd3-array';
import type { DropReason } from '../net/wireless.ts';

/** By significant digits, where 0 keeps every whole digit. Making one takes far longer than using it. */
const formats: Intl.NumberFormat[] = [];

export function number(value: number, digits = 3): string {
  const kept = Math.abs(value) >= 1000 ? 0 : digits;
  formats[kept] ??= new Intl.NumberFormat('en-US', {
    maximumSignificantDigits: kept || undefined,
    maximumFractionDigits: 0,
    signDisplay: 'negative',
  });
  return formats[kept].format(value);
}

export function duration(us: number): string {
  const size = Math.abs(us);
  if (size >= 999_500) return `${number(us / 1e6)} s`;
  return size >= 999.5 ? `${number(us / 1e3)} ms` : `${number(us)} µs`;
}

export const durationOrDash = (us: number | null): string => (us === null ? '–' : duration(us));

export const numberOrDash = (value: number | null, digits?: number): string =>
  value === null ? '–' : number(value, digits);

/** Never rounds to none or to all unless it is so. */
export function percent(part: number, whole: number): string {
  const share = whole > 0 ? (100 * part) / whole : 0;
  if (part > 0 && share < 0.1) return '<0.1%';
  if (part < whole && share > 99.9) return '>99.9%';
  return `${number(share, share > 99 ? 3 : 2)}%`;
}

export const plural = (count: number, noun: string): string =>
  `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

const CAUSES: Record<DropReason, string> & Partial<Record<string, string>> = {
  'reserve-dry': 'the sender has nothing precomputed left',
  'sign-queue-full': 'the sender cannot sign fast enough',
  'verify-queue-full': 'the verify queue overflows',
  'buffer-full': 'the network is overloaded and drops frames',
  'link-loss': 'frames are lost on the links',
  'no-root': 'the signed root or public key has not reached the receiver',
  'no-list': 'the packet with their block’s signature does not reach the receiver',
  'no-key': 'the key is not disclosed in time',
  collision: 'frames collide on the busy channel',
  'receiver-sending': 'the channel is so busy that receivers are sending too',
  'queue-full': 'the channel is overloaded, and the radio’s queue overflows',
  'queue-timeout': 'frames wait too long for the channel',
  'ack-lost': 'the channel loses acknowledgements',
  fading: 'frames fade on the way',
  'out-of-range': 'the receiver is out of range',
  'receiver-off': 'the next node on the way is off',
  'sender-off': 'the node that holds them is off',
  'no-route': 'no route is found',
  'too-long': 'their signatures make an update longer than BGP allows',
  'route-broken': 'the route breaks',
  'route-buffer-full': 'too many wait for a route',
  'hop-limit': 'they go round in a loop',
  'not-relayed': 'no relay gets the warning through the channel',
  'stale-in-queue': 'messages go stale in the verify queue',
  'no-certificate': 'the sender’s certificate does not arrive in time',
  'flow-stopped': 'a node stops the flow after too many unsigned packets',
  'after-bad-signature': 'a node stops the flow after a bad signature',
  withheld: 'an attacking AS does not pass the genuine route on',
  unsent: 'the run ends before they are signed',
  'in-flight': 'the run ends while they are in the network',
  unchecked: 'the run ends before they are verified',
  'awaiting-key': 'the key, root or list that they wait for never reaches the receiver',
  unsafe: 'they arrive after their key may have been disclosed',
  replay: 'the receiver takes them for replays',
  template: 'their template is not the one that was signed',
  'static-field': 'a static field differs from the one that was signed',
  malformed: 'they cannot be decoded',
  stale: 'they arrive outside the freshness window',
};

/** A clause that can follow "because". */
export const causeInWords = (cause: string): string => CAUSES[cause] ?? `the ${cause} check fails`;

/** Such as "ecdsa.sign, ecdsa.verify published; ecdsa.token estimated". One operation may come in several sizes. */
export function priceOrigins(prices: { op: string; origin: string }[]): string {
  const byOp = groups(prices, ({ op }) => op);
  return groups(byOp, ([, own]) => [...new Set(own.map(({ origin }) => origin))].sort().join(' or '))
    .map(([origins, ops]) => `${ops.map(([op]) => op).join(', ')} ${origins}`)
    .join('; ');
}

export const listed = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);
