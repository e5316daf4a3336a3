// Estimates how long real cryptography would take to compute. It decides whether a run is real by default, so it reads
// no clock: the prices are fixed, and every machine makes the same choice.
import { min, sum } from 'd3-array';
import { listedPrice } from '../auth/devices/price-list.ts';
import { estimate, type Profile } from '../auth/devices/price.ts';
import type { AuthSetup } from '../auth/layer/contract.ts';
import type { ConfiguredScheme } from '../auth/scheme.ts';
import { everyPart, type Work, type WorkParams } from '../auth/work.ts';
import type { Ns } from '../engine/time.ts';
import type { Plan } from './kind.ts';

/** A run is real by default if all its lanes' cryptography is estimated to take no longer than this on one core. */
const MOST_REAL_S = 3;

const PRICES_US: [op: string, when: WorkParams, us: number][] = [
  ['sha256.block', {}, 0.25],
  ['gmac.block', {}, 0.6],
  ['mod.multiply', { modulusBits: 2048 }, 1.5],
  ['mod.square', { modulusBits: 2048 }, 1.7],
  ['rsa.private', { modulusBits: 2048 }, 800],
  ['rsa.longPublic', { modulusBits: 2048 }, 3500],
  ['curve.fixedBase', {}, 50],
  ['curve.doubleBase', {}, 80],
  ['bgls.sign', {}, 800],
  ['bgls.verify', {}, 7000],
  ['ed25519.sign', {}, 400],
  ['ed25519.verify', {}, 500],
  ['ml-dsa.sign', {}, 3000],
  ['ml-dsa.verify', {}, 1000],
  ['falcon.sign', {}, 2500],
  ['falcon.verify', {}, 500],
  ['slh-dsa.sign', { set: 'SHA2-128f' }, 100_000],
  ['slh-dsa.sign', { set: 'SHA2-128s' }, 2_100_000],
  ['slh-dsa.verify', {}, 5000],
];

const HOST: Profile = {
  name: 'Sigscope on one core',
  prices: PRICES_US.map(([op, when, us]) => estimate(op, when, us, 'Rounded from a benchmark')),
};

/** How many of these operations a signer's key costs to make. Other keys cost about one signature. */
const KEY_COSTS: Partial<Record<string, number>> = { 'rsa.private': 40, 'falcon.sign': 50 };

/** A plug-in is taken at its declared times. Whatever has neither a price nor parts is too quick to count. */
const timeUs = (works: Work[]): number =>
  sum(works, (work) => work.count * (work.givenUs ?? listedPrice(HOST, work)?.us ?? timeUs(work.parts)));

type PlannedLane = ConfiguredScheme & { auth: AuthSetup };

interface Planned {
  plan: Plan;
  lanes: PlannedLane[];
  endNs: Ns;
}

/** The most messages that one simulated sender has time to sign. `works` are its online work and its refill's. */
function mostSigned({ auth, params }: PlannedLane, works: Work[], endNs: Ns): number {
  const { streams, prices, hardware, protocols } = auth;
  if (hardware?.some(Boolean)) return Infinity;
  const needed = works.slice(0, protocols[0]!.sender.reserve ? 2 : 1);
  const senders = new Set(streams.map(({ sender }) => prices[sender]!));
  const quickestNs = min(senders, (price) => Math.max(1, ...needed.map((work) => price(work))))!;
  return Number(params.poolTokens ?? 0) + endNs / quickestNs + 1;
}

/** The seconds for one lane. Its first stream stands for all, and receivers share one check of each signature. */
export function realSeconds({ plan, endNs }: Planned, lane: PlannedLane): number {
  const { signatures, checks = signatures, signers = plan.streams.length } = plan;
  if (signatures === 0 || lane.scheme.own === 'declared') return 0;
  const { demands, operations } = lane.auth.protocols[0]!;
  const { once, sender, receiver } = demands?.realWork ?? { once: [], ...operations };
  const costly = sender.flatMap(everyPart).find(({ op }) => op in KEY_COSTS);
  const keyUs = costly ? KEY_COSTS[costly.op]! * timeUs([{ ...costly, count: 1 }]) : timeUs(sender);
  const owners = Math.min(signers, signatures);
  const signedShare = Math.min(1, (owners * mostSigned(lane, sender, endNs)) / signatures);
  const messagesUs = signatures * timeUs(sender) + checks * timeUs(receiver);
  return (owners * (keyUs + timeUs(once)) + signedShare * messagesUs) / 1e6;
}

export const isQuickForReal = (planned: Planned): boolean =>
  sum(planned.lanes, (lane) => realSeconds(planned, lane)) <= MOST_REAL_S;
