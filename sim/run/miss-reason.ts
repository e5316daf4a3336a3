// Why a lane's deliveries miss the deadline, in words.
import { schemeById } from '../auth/registry.ts';
import { duration, number, percent } from '../base/wording.ts';
import type { Phase } from '../engine/delivery.ts';
import { sum } from '../base/math.ts';
import type { Cause } from '../engine/tally.ts';
import { causeInWords } from './causes.ts';
import { missesOf } from './misses.ts';
import type { LaneResult } from './result.ts';

const LATE_THROUGH: Record<Phase, string> & Partial<Record<string, string>> = {
  wait: 'messages wait for the sender’s processor',
  sign: 'signing takes most of the time',
  network: 'the network takes most of the time',
  held: 'messages are held until they can be checked',
  queue: 'messages wait in the verify queue',
  verify: 'verifying takes most of the time',
};

const NEVER_SIGNED = ['reserve-dry', 'unsent', 'sign-queue-full'];

/** The causes that are symptoms of each bottleneck. */
const BOTTLENECKS = {
  sender: ['wait', ...NEVER_SIGNED],
  channel: [
    'network',
    'collision',
    'receiver-sending',
    'half-duplex',
    'no-subframe',
    'queue-full',
    'queue-timeout',
    'buffer-full',
    'in-flight',
  ],
  verifier: ['queue', 'stale-in-queue', 'verify-queue-full'],
};

export const isProcessorCause = ({ cause }: Cause): boolean =>
  BOTTLENECKS.sender.includes(cause) || BOTTLENECKS.verifier.includes(cause);

/** A second bottleneck is named too if it causes at least this share of the misses. */
const WORTH_NAMING = 0.2;
const MOST = 0.5;

/** The commonest cause within the worst bottleneck, and perhaps within the next. */
function mainCauses(lane: LaneResult): Cause[] {
  const bottlenecks = new Map<string, { main: Cause; count: number }>();
  for (const cause of lane.rootCauses) {
    const name =
      Object.entries(BOTTLENECKS).find(([, symptoms]) => symptoms.includes(cause.cause))?.[0] ?? cause.cause;
    const { main = cause, count = 0 } = bottlenecks.get(name) ?? {};
    bottlenecks.set(name, { main, count: count + cause.count });
  }
  return [...bottlenecks.values()]
    .sort((a, b) => b.count - a.count)
    .filter(({ count }, rank) => rank === 0 || (rank === 1 && count >= WORTH_NAMING * missesOf(lane).missed))
    .map(({ main }) => main);
}

export const unitsOf = ({ scheme }: LaneResult): string => schemeById(scheme).capabilities.reserve!;

/** Every signed bit takes a leaf, whereas a token or a key serves a message of any length. */
const spendsByBit = (lane: LaneResult) => unitsOf(lane) === 'leaves';

/** A clause that says so, if a narrower code would let the reserve keep up. */
export function tooWideClause(lane: LaneResult): string | undefined {
  const { perMessage, neededPerS, suppliedPerS } = lane.reserve;
  if (perMessage === null || lane.runsDryAtS === null || (lane.shortFormRatio ?? 0) < MOST) return undefined;
  const sustained = Math.floor((perMessage * suppliedPerS!) / neededPerS!);
  if (!spendsByBit(lane) || sustained < 2 || neededPerS! <= suppliedPerS!) return undefined;
  return `its code is too wide to sustain (a message takes ${number(Math.round(perMessage))} ${unitsOf(lane)}, and the sender can make ${number(sustained)})`;
}

/** Whether `reason` says that the lane's reserve runs dry, and when. */
export const missesWhenDry = (lane: LaneResult, deadlineUs: number): boolean =>
  lane.runsDryAtS !== null &&
  lane.notices['reserve-dry'] !== undefined &&
  namedCauses(lane, deadlineUs).some(({ cause }) => BOTTLENECKS.sender.includes(cause));

function senderClause(lane: LaneResult, cause: string): string {
  const { missed, settled } = missesOf(lane);
  const unsigned = sum(
    lane.rootCauses.filter((one) => NEVER_SIGNED.includes(one.cause)).map(({ count }) => count),
  );
  const neverSigned = unsigned >= WORTH_NAMING * missed && `${percent(unsigned, settled)} are never signed`;
  if (lane.notices['block-signed'] && cause === 'wait') return 'messages wait for their block to be signed';
  if (lane.notices['reserve-dry']) {
    const when = lane.runsDryAtS === null ? '' : ` after ${duration(1e6 * lane.runsDryAtS)}`;
    const tooWide = tooWideClause(lane);
    const runOut = `its ${unitsOf(lane)} run out${when}`;
    const effect = neverSigned || 'messages wait for more';
    return tooWide ? `${tooWide}, so ${runOut} and ${effect}` : `${runOut}, so ${effect}`;
  }
  if (neverSigned) return `the sender cannot keep up, so ${neverSigned}`;
  return LATE_THROUGH[cause] ?? causeInWords(cause);
}

function clause(lane: LaneResult, { cause }: Cause): string {
  if (BOTTLENECKS.sender.includes(cause)) return senderClause(lane, cause);
  if (cause === 'replay' && lane.attacks.some(({ accepted }) => accepted > 0))
    return 'a false counter makes them look old';
  return LATE_THROUGH[cause] ?? causeInWords(cause);
}

/** The phases that alone take longer than the deadline, on average. */
const tooSlowIn = ({ phasesUs }: LaneResult, deadlineUs: number) =>
  (['verify', 'sign'] as const).filter((phase) => (phasesUs[phase] ?? 0) > deadlineUs);

/** A phase that is too slow already explains lateness and a queue at the verifier, so only other causes are named. */
function namedCauses(lane: LaneResult, deadlineUs: number): Cause[] {
  const tooSlow = tooSlowIn(lane, deadlineUs);
  const isApart = ({ outcome, cause }: Cause) =>
    outcome !== 'late' &&
    cause !== 'sign' &&
    !(tooSlow.includes('verify') && [...BOTTLENECKS.verifier, 'unchecked'].includes(cause));
  return mainCauses(lane).filter((cause) => tooSlow.length === 0 || isApart(cause));
}

/** The long form costs time, and leaves and bytes where each bit takes a leaf. It is not named for any other miss. */
function longFormClause(lane: LaneResult, deadlineUs: number): string | undefined {
  const { shortFormRatio, longFormMisses, notices } = lane;
  if (shortFormRatio === null) return undefined;
  const costly = ['sign', 'verify', ...BOTTLENECKS.verifier];
  if (spendsByBit(lane) || !notices['reserve-dry']) costly.push(...BOTTLENECKS.sender);
  if (spendsByBit(lane)) costly.push(...BOTTLENECKS.channel, 'link-loss', 'fading', 'propagation');
  const isCause =
    tooSlowIn(lane, deadlineUs).length > 0 || mainCauses(lane).some(({ cause }) => costly.includes(cause));
  if (!isCause) return undefined;
  if (shortFormRatio === 0) return 'every message takes the long form';
  if (shortFormRatio < MOST) return `${percent(1 - shortFormRatio, 1)} of its messages take the long form`;
  const { missed } = missesOf(lane);
  if (longFormMisses < MOST * missed) return undefined;
  return `${longFormMisses < missed ? 'most of ' : ''}those messages take the long form`;
}

/** Why a lane's deliveries miss the deadline, as a clause. */
export function reason(lane: LaneResult, deadlineUs: number): string {
  const tooSlow = tooSlowIn(lane, deadlineUs);
  const causes = namedCauses(lane, deadlineUs);
  const clauses = [
    ...tooSlow.map((phase) => `${phase}ing alone takes ${duration(lane.phasesUs[phase]!)}`),
    ...causes.map((cause) => clause(lane, cause)),
  ];
  if (causes.length === 1 && causes[0]!.outcome === 'late' && !missesWhenDry(lane, deadlineUs))
    clauses.push(`the slowest takes ${duration(lane.latencyUs.max!)}`);
  return [longFormClause(lane, deadlineUs), clauses.join(', and ')].filter(Boolean).join('; ');
}
