// Says who misses the deadline, and why.
import { schemeById } from '../auth/registry.ts';
import type { Phase } from '../engine/delivery.ts';
import type { Cause } from '../engine/tally.ts';
import { attackSentences, breachIn } from './adversary/wording.ts';
import { winnerAmong } from './eligibility.ts';
import type { Plan } from './kind.ts';
import { missedShare, missesOf } from './misses.ts';
import type { LaneResult, Verdict } from './result.ts';
import { causeInWords, duration, listed, number, percent } from './wording.ts';

const LATE_THROUGH: Record<Phase, string> = {
  wait: 'messages wait for the sender’s processor',
  sign: 'signing takes most of the time',
  network: 'the network takes most of the time',
  held: 'messages are held until they can be checked',
  queue: 'messages wait in the verify queue',
  verify: 'verifying takes most of the time',
};

/** Causes that are symptoms of one trouble. */
const TROUBLES = {
  sender: ['wait', 'reserve-dry', 'unsent', 'sign-queue-full'],
  channel: [
    'network',
    'collision',
    'receiver-sending',
    'queue-full',
    'queue-timeout',
    'buffer-full',
    'in-flight',
  ],
  verifier: ['queue', 'stale-in-queue', 'verify-queue-full'],
};

export { missedShare };

/** A second trouble is named too if it causes at least this share of the misses. */
const WORTH_NAMING = 0.2;

/** The commonest cause of the worst trouble, and perhaps of the next. */
function mainCauses(lane: LaneResult): Cause[] {
  const troubles = new Map<string, { main: Cause; count: number }>();
  for (const cause of lane.causes) {
    const name =
      Object.entries(TROUBLES).find(([, symptoms]) => symptoms.includes(cause.cause))?.[0] ?? cause.cause;
    const { main = cause, count = 0 } = troubles.get(name) ?? {};
    troubles.set(name, { main, count: count + cause.count });
  }
  return [...troubles.values()]
    .sort((a, b) => b.count - a.count)
    .filter(({ count }, rank) => rank === 0 || (rank === 1 && count >= WORTH_NAMING * missesOf(lane).missed))
    .map(({ main }) => main);
}

function clause(lane: LaneResult, { outcome, cause }: Cause): string {
  if (lane.notices['block-signed'] && cause === 'wait') return 'messages wait for their block to be signed';
  if (lane.notices['reserve-dry'] && TROUBLES.sender.includes(cause)) {
    return `its ${schemeById(lane.scheme).capabilities.reserve!} run out, so messages wait for more`;
  }
  if (outcome === 'rejected' && cause !== 'replay' && lane.tampered.sent > lane.tampered.accepted)
    return 'an altered message is rightly rejected';
  return outcome === 'late' ? LATE_THROUGH[cause as Phase] : causeInWords(cause);
}

export function reason(lane: LaneResult, deadlineUs: number): string {
  const { phasesUs, latencyUs } = lane;
  if (phasesUs.verify > deadlineUs) return `verifying alone takes ${duration(phasesUs.verify)}`;
  if (phasesUs.sign > deadlineUs) return `signing alone takes ${duration(phasesUs.sign)}`;
  const causes = mainCauses(lane);
  const clauses = causes.map((cause) => clause(lane, cause));
  if (causes.length === 1 && causes[0]!.outcome === 'late')
    clauses.push(`the slowest takes ${duration(latencyUs.max!)}`);
  return clauses.join(', and ');
}

function failure(lane: LaneResult, noun: string, deadlineUs: number): string {
  const { missed, settled } = missesOf(lane);
  const extent = missed === settled ? `every ${noun}` : `${percent(missed, settled)} of deliveries`;
  return `on ${extent}: ${reason(lane, deadlineUs)}.`;
}

function success(lanes: LaneResult[], noun: string): string {
  const { missed, settled } = missesOf(
    lanes.reduce((worst, lane) => (missedShare(lane) > missedShare(worst) ? lane : worst)),
  );
  if (missed === 0) return `on every ${noun}`;
  return `on ${lanes.length > 1 ? 'at least ' : ''}${percent(settled - missed, settled)} of deliveries`;
}

function fastest(passing: LaneResult[], noun: string): string[] {
  const [best, ...slower] = passing
    .filter((lane) => schemeById(lane.scheme).capabilities.signature && lane.outcomes.onTime > 0)
    .sort((a, b) => a.latencyUs.mean! - b.latencyUs.mean!);
  if (!best) return [];
  const rank = slower.length > 0 ? 'is the fastest signature' : `meets it ${success([best], noun)},`;
  const frames =
    best.framesPerMessage > 1 ? `, and needs ${number(best.framesPerMessage, 2)} frames per message` : '';
  return [`${best.label} ${rank} at ${duration(best.latencyUs.mean!)} on average${frames}.`];
}

export function verdictOf(all: LaneResult[], deadlineMs: number, plan: Plan): Verdict {
  const { messageNoun: noun, tolerance } = plan;
  // While a run computes, some lanes may have nothing to show yet.
  const lanes = all.filter((lane) => missesOf(lane).settled > 0);
  if (lanes.length === 0) {
    return {
      headline: 'No message has reached anyone.',
      detail: attackSentences(all).join(' '),
      tolerance,
      winner: null,
    };
  }
  const deadlinesUs = (plan.deadlinesMs ?? [deadlineMs]).map((own = deadlineMs) => 1000 * own);
  const [shortestUs, deadlineUs] = [Math.min(...deadlinesUs), Math.max(...deadlinesUs)];
  const deadline =
    shortestUs < deadlineUs
      ? `the deadline (${duration(shortestUs)} to ${duration(deadlineUs)}, by stream)`
      : `the ${duration(deadlineUs)} deadline`;
  const passing = lanes.filter((lane) => missedShare(lane) <= tolerance);
  const [worst, ...others] = lanes
    .filter((lane) => !passing.includes(lane))
    .sort((a, b) => missedShare(b) - missedShare(a));
  const names = listed(lanes.map(({ label }) => label));
  const who =
    lanes.length === 1
      ? `${names} meets`
      : lanes.length === all.length
        ? 'Every scheme meets'
        : `${names} meet`;
  const timing = worst
    ? `${worst.label} misses ${deadline} ${failure(worst, noun, deadlineUs)}`
    : `${who} ${deadline} ${success(lanes, noun)}.`;
  const alsoMissing = others.map((lane) => `${lane.label} misses it ${failure(lane, noun, deadlineUs)}`);
  const praise = lanes.length > 1 ? fastest(passing, noun) : [];
  const remarks = plan.remarks?.(lanes) ?? [];
  const breach = breachIn(all);
  const attacks = attackSentences(all).filter((sentence) => sentence !== breach);
  return {
    headline: breach ?? timing,
    detail: [...attacks, ...(breach ? [timing] : []), ...remarks, ...alsoMissing, ...praise].join(' '),
    tolerance,
    winner: winnerAmong(all)?.label ?? null,
  };
}
