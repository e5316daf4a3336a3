// Says whether the winner would change with another seed, or within the error of the estimated prices. A verdict is written
// many times during a run, so the lanes are not run again: their results are extrapolated to other prices.
import { least, max, sum } from 'd3-array';
import { uncertainParts, type Family, type UncertainPart } from '../auth/devices/errors.ts';
import { ratio } from '../base/math.ts';
import { duration } from '../base/wording.ts';
import { missedShare, missesOf } from './misses.ts';
import { isProcessorCause } from './miss-reason.ts';
import type { LaneResult } from './result.ts';
import type { LaneSetup, Setup } from './setup.ts';

const STEPS = ['sign', 'verify', 'refill'] as const;
/** The factors by which the times of signing, verifying and refilling a reserve change. */
type Factors = Record<(typeof STEPS)[number], number>;

/** For each step, the uncertain parts of its price, with their times as shares of that price. */
function uncertaintyOf({ prices, phasesUs }: LaneResult, { profiles }: LaneSetup) {
  const stepOf = (op: string) => STEPS.find((step) => op.endsWith(`.${step}`)) ?? 'refill';
  return STEPS.map((step): UncertainPart[] => {
    const quotes = prices.filter(({ op, us }) => stepOf(op) === step && us > 0);
    // A lane may have several prices for a step. The one nearest to the mean time of that step stands for them all.
    const quote =
      step === 'refill' ? quotes[0] : least(quotes, ({ us }) => Math.abs(us - (phasesUs[step] ?? 0)));
    if (!quote) return [];
    const profile = profiles.find(({ name }) => name === quote.device)!;
    return uncertainParts(profile, quote).map((part) => ({ ...part, us: part.us / quote.us }));
  });
}

/** The share of its time that the busiest sender would need to sign everything, and the busiest receiver to verify it. */
function loadsOf({ streams, phasesUs }: LaneResult, { profiles }: LaneSetup, { plan, scenario }: Setup) {
  const signed = new Float64Array(profiles.length);
  const verified = new Float64Array(profiles.length);
  // Streams that reach everyone share one list of receivers.
  const audiences = new Map<readonly number[], number>();
  plan.streams.forEach(({ sender, receivers }, i) => {
    signed[sender]! += streams[i]!.sent;
    audiences.set(receivers, (audiences.get(receivers) ?? 0) + streams[i]!.expected);
  });
  for (const [nodes, expected] of audiences)
    for (const node of nodes) verified[node]! += expected / nodes.length;
  const busiest = (counts: Float64Array, us: number | null) =>
    (max(counts, (count, node) => count / (profiles[node]!.cores ?? 1))! * us!) / (1e6 * scenario.durationS);
  return { sign: busiest(signed, phasesUs.sign), verify: busiest(verified, phasesUs.verify) };
}

/** The latency that decides whether the lane meets its deadline, as a share of that deadline. */
function tailOverDeadline(lane: LaneResult, tolerance: number): number {
  const { latencyUs, outcomes, streams } = lane;
  const mayBeLate = tolerance - missedShare(lane) + ratio(outcomes.late, missesOf(lane).settled);
  const tailUs = mayBeLate >= 0.05 ? latencyUs.p95 : mayBeLate >= 0.01 ? latencyUs.p99 : latencyUs.max;
  const worst = max(streams, ({ worstUs, marginUs }) => worstUs && worstUs / (worstUs + marginUs!))!;
  return (worst * tailUs!) / latencyUs.max!;
}

/** Returns a function that gives the lane's mean latency at other prices, or nothing if it could not win at them. */
function extrapolation(lane: LaneResult, of: LaneSetup, setup: Setup) {
  const { wait, sign, network, held, queue, verify } = lane.phasesUs as Record<
    keyof typeof lane.phasesUs,
    number
  >;
  const { neededPerS, suppliedPerS } = lane.reserve;
  const { tolerance } = setup.plan;
  const loads: Factors = { ...loadsOf(lane, of, setup), refill: neededPerS ? neededPerS / suppliedPerS! : 0 };
  const tail = tailOverDeadline(lane, tolerance);
  const meanUs = lane.latencyUs.mean!;
  const lostElsewhere = sum(lane.rootCauses, (one) =>
    one.outcome === 'late' || isProcessorCause(one) ? 0 : one.count,
  );
  const isOverloaded = STEPS.some((step) => loads[step] > 1);
  return (by: Factors): number | undefined => {
    const overloaded = STEPS.filter((step) => by[step] * loads[step] > 1);
    const idleUs = network + held + by.sign * sign + by.verify * verify;
    const scaledUs = idleUs + by.sign * wait + by.verify * queue;
    const isLate = (tail * scaledUs) / meanUs > 1;
    if (!lane.cannotWin)
      return overloaded.some((step) => loads[step] <= 1) || (isLate && tail <= 1) ? undefined : scaledUs;
    if (overloaded.length > 0 || lostElsewhere > tolerance * missesOf(lane).settled) return undefined;
    // The queues of a lane that was overloaded say nothing of those that it would have otherwise.
    if (isOverloaded) return idleUs < 1000 * setup.scenario.deadlineMs ? idleUs : undefined;
    return lane.cannotWin.id === 'misses-deadline' && tail > 1 && !isLate ? scaledUs : undefined;
  };
}

/** Prices decide only these reasons why a lane cannot win. */
const dependsOnPrices = ({ cannotWin, latencyUs }: LaneResult) =>
  latencyUs.mean !== null &&
  (!cannotWin || ['runs-dry', 'misses-deadline', 'overloads-processor'].includes(cannotWin.id));

const anyOf = (labels: Iterable<string>) =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(labels);

/**
 * A sentence on the lanes that trail the winner by less than two standard errors. Lanes share many of their random draws,
 * so the difference between two varies about as much as one lane's mean, or less.
 */
export function withinChance(
  lanes: LaneResult[],
  winner: LaneResult | undefined,
  { plan }: Setup,
): string | undefined {
  if (!winner || !plan.latencyErrorUs) return undefined;
  const marginUs = 2 * plan.latencyErrorUs;
  const rivals = lanes.filter(
    (lane) => lane !== winner && !lane.cannotWin && lane.latencyUs.mean! - winner.latencyUs.mean! < marginUs,
  );
  if (rivals.length === 0) return undefined;
  return `It is close: the radio’s random waits can make a lead of up to ${duration(marginUs)}, so with another seed ${anyOf(rivals.map(({ label }) => label))} could win.`;
}

/** A sentence on what else could happen, if the winner would change. */
export function closeCall(
  lanes: LaneResult[],
  winner: LaneResult | undefined,
  setup: Setup,
): string | undefined {
  const candidates = lanes.flatMap((lane, i) => {
    const of = setup.lanes[i]!;
    return dependsOnPrices(lane)
      ? { lane, steps: uncertaintyOf(lane, of), meanAt: extrapolation(lane, of, setup) }
      : [];
  });
  // The estimates of one family err together in every lane. Each family is tried at both ends of its range.
  const families = [...new Set(candidates.flatMap(({ steps }) => steps.flat().map(({ family }) => family)))];
  const trials = families.reduce<Family[][]>(
    (slow, family) => slow.flatMap((some) => [some, [...some, family]]),
    [[]],
  );
  const rivals = new Set<string>();
  let winnerMayFail = false;
  for (const slow of trials) {
    const means = candidates.map(({ lane, steps, meanAt }) => {
      const [sign, verify, refill] = steps.map(
        (parts) => 1 + sum(parts, ({ family, us, range }) => us * (range[slow.includes(family) ? 1 : 0] - 1)),
      ) as [number, number, number];
      return { lane, us: meanAt({ sign, verify, refill }) };
    });
    const best = least(means, ({ us }) => us);
    if (best && best.lane !== winner) rivals.add(best.lane.label);
    winnerMayFail ||= means.some(({ lane, us }) => lane === winner && us === undefined);
  }
  const clauses = [
    winnerMayFail && `${winner!.label} could miss the deadline`,
    rivals.size > 0 && `${anyOf(rivals)} could ${lanes.length > 1 ? 'win' : 'meet the deadline'}`,
  ].filter(Boolean);
  if (clauses.length === 0) return undefined;
  return `It is close: within the error of the estimated prices, ${clauses.join(', and ')}.`;
}
