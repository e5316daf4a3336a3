// Says who misses the deadline, and why.
import { schemeById } from '../auth/registry.ts';
import type { Phase } from '../engine/delivery.ts';
import { ratio, sum } from '../engine/math.ts';
import type { Plan } from './kind.ts';
import { missesOf } from './misses.ts';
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
  verifier: ['queue', 'stale-in-queue', 'verify-queue-full'],
};

function missedShare(lane: LaneResult): number {
  const { missed, settled } = missesOf(lane);
  return ratio(missed, settled);
}

/** The commonest cause of the commonest trouble. */
function mainCause(lane: LaneResult) {
  const { causes } = missesOf(lane);
  const weight = (cause: string) => {
    const kin = Object.values(TROUBLES).find((symptoms) => symptoms.includes(cause)) ?? [cause];
    return sum(causes.filter((other) => kin.includes(other.cause)).map(({ count }) => count));
  };
  return causes.reduce((main, other) => (weight(other.cause) > weight(main.cause) ? other : main));
}

function reason(lane: LaneResult, deadlineUs: number): string {
  const { phasesUs, notices, latencyUs } = lane;
  if (phasesUs.verify > deadlineUs) return `verifying alone takes ${duration(phasesUs.verify)}`;
  if (phasesUs.sign > deadlineUs) return `signing alone takes ${duration(phasesUs.sign)}`;
  const { outcome, cause } = mainCause(lane);
  if (notices['reserve-dry'] && TROUBLES.sender.includes(cause)) {
    return `its ${schemeById(lane.scheme).capabilities.reserve!} run out, and messages wait for more`;
  }
  if (outcome !== 'late') return causeInWords(cause);
  return `${LATE_THROUGH[cause as Phase]}, and the slowest takes ${duration(latencyUs.max!)}`;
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

function attacks(lanes: LaneResult[]): string[] {
  if (!lanes.some(({ forged, tampered }) => forged.sent + tampered.sent > 0)) return [];
  const fooled = lanes.filter(({ forged, tampered }) => forged.accepted + tampered.accepted > 0);
  if (fooled.length === 0) return ['No scheme accepts the adversary’s messages.'];
  const names = `${fooled.length < lanes.length ? 'Only ' : ''}${listed(fooled.map(({ label }) => label))}`;
  return [`${names} accept${fooled.length > 1 ? '' : 's'} the adversary’s messages.`];
}

export function verdictOf(
  lanes: LaneResult[],
  deadlineMs: number,
  { messageNoun: noun, tolerance }: Plan,
): Verdict {
  if (lanes.every((lane) => missesOf(lane).settled === 0)) {
    return { headline: 'No message has reached anyone.', detail: attacks(lanes).join(' '), tolerance };
  }
  const deadlineUs = 1000 * deadlineMs;
  const deadline = `the ${duration(deadlineUs)} deadline`;
  const passing = lanes.filter((lane) => missedShare(lane) <= tolerance);
  const [worst, ...others] = lanes
    .filter((lane) => !passing.includes(lane))
    .sort((a, b) => missedShare(b) - missedShare(a));
  const headline = worst
    ? `${worst.label} misses ${deadline} ${failure(worst, noun, deadlineUs)}`
    : `${lanes.length > 1 ? 'Every scheme' : lanes[0]!.label} meets ${deadline} ${success(lanes, noun)}.`;
  const alsoMissing = others.map((lane) => `${lane.label} misses it ${failure(lane, noun, deadlineUs)}`);
  const praise = lanes.length > 1 ? fastest(passing, noun) : [];
  return { headline, detail: [...attacks(lanes), ...alsoMissing, ...praise].join(' '), tolerance };
}
