// Says who misses the deadline and why, who wins, and why the others cannot.
import { group, least } from 'd3-array';
import { schemeById } from '../auth/registry.ts';
import type { Phase } from '../engine/delivery.ts';
import { sum } from '../engine/math.ts';
import type { Cause } from '../engine/tally.ts';
import { attackSentences, breachIn } from './adversary/wording.ts';
import { dryInWords, winnerAmong, type Disqualification } from './eligibility.ts';
import type { Plan } from './kind.ts';
import { missedShare, missesOf } from './misses.ts';
import type { LaneResult, Verdict } from './result.ts';
import { causeInWords, duration, listed, number, percent } from './wording.ts';

export { missedShare };

const LATE_THROUGH: Record<Phase, string> & Partial<Record<string, string>> = {
  wait: 'messages wait for the sender’s processor',
  sign: 'signing takes most of the time',
  network: 'the network takes most of the time',
  held: 'messages are held until they can be checked',
  queue: 'messages wait in the verify queue',
  verify: 'verifying takes most of the time',
};

const NEVER_SIGNED = ['reserve-dry', 'unsent', 'sign-queue-full'];

/** Causes that are symptoms of one trouble. */
const TROUBLES = {
  sender: ['wait', ...NEVER_SIGNED],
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

/** A second trouble is named too if it causes at least this share of the misses. */
const WORTH_NAMING = 0.2;

/** The commonest cause of the worst trouble, and perhaps of the next. */
function mainCauses(lane: LaneResult): Cause[] {
  const troubles = new Map<string, { main: Cause; count: number }>();
  for (const cause of lane.rootCauses) {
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

function senderClause(lane: LaneResult, cause: string): string {
  const { missed, settled } = missesOf(lane);
  const unsigned = sum(
    lane.rootCauses.filter((one) => NEVER_SIGNED.includes(one.cause)).map(({ count }) => count),
  );
  const neverSigned = unsigned >= WORTH_NAMING * missed && `${percent(unsigned, settled)} are never signed`;
  if (lane.notices['block-signed'] && cause === 'wait') return 'messages wait for their block to be signed';
  if (lane.notices['reserve-dry'])
    return `its ${schemeById(lane.scheme).capabilities.reserve!} run out, so ${neverSigned || 'messages wait for more'}`;
  if (neverSigned) return `the sender cannot keep up, so ${neverSigned}`;
  return LATE_THROUGH[cause] ?? causeInWords(cause);
}

function clause(lane: LaneResult, { cause }: Cause): string {
  if (TROUBLES.sender.includes(cause)) return senderClause(lane, cause);
  if (cause === 'replay' && lane.forged.accepted + lane.tampered.accepted > 0)
    return 'a false counter makes them look old';
  return LATE_THROUGH[cause] ?? causeInWords(cause);
}

/** Why a lane's deliveries miss the deadline, as a clause. */
export function reason(lane: LaneResult, deadlineUs: number): string {
  const { phasesUs, latencyUs } = lane;
  const causes = mainCauses(lane);
  const tooSlow = (['verify', 'sign'] as const).filter((phase) => (phasesUs[phase] ?? 0) > deadlineUs);
  if (tooSlow.length > 0) {
    // Lateness follows from that, and so does a queue at the verifier. Other losses have causes of their own.
    const isApart = ({ outcome, cause }: Cause) =>
      outcome !== 'late' &&
      cause !== 'sign' &&
      !(tooSlow.includes('verify') && [...TROUBLES.verifier, 'unchecked'].includes(cause));
    return [
      ...tooSlow.map((phase) => `${phase}ing alone takes ${duration(phasesUs[phase]!)}`),
      ...causes.filter(isApart).map((cause) => clause(lane, cause)),
    ].join(', and ');
  }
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

/** A reason as a clause, about one lane or about several. */
function because({ id, reason: words }: Disqualification, several: boolean): string {
  if (id === 'forgeable') return several ? words.replace(/it$/, 'them') : words;
  return `${several ? 'each' : 'it'} ${words}`;
}

/** Other sentences give these reasons. */
const SAID_ELSEWHERE: Disqualification['id'][] = ['runs-dry', 'nothing-verified', 'misses-deadline'];

/** Who wins, and why those that might seem to cannot. The unsigned lane is only a baseline, and goes unnamed. */
function standings(lanes: LaneResult[], passing: LaneResult[], winner?: LaneResult): string[] {
  const entrants = lanes.filter(({ cannotWin }) => cannotWin?.id !== 'unsigned');
  const barred = entrants.filter(({ cannotWin }) => cannotWin && !SAID_ELSEWHERE.includes(cannotWin.id));
  const mean = ({ latencyUs }: LaneResult) => duration(latencyUs.mean!);
  const sentences: string[] = [];
  if (winner && lanes.length > 1) {
    const frames =
      winner.framesPerMessage! > 1
        ? `, and needs ${number(winner.framesPerMessage!, 2)} frames per message`
        : '';
    sentences.push(`${winner.label} wins at ${mean(winner)} on average${frames}.`);
  } else if (entrants.length > 1) sentences.push('No scheme wins.');

  const quickest = least(entrants, ({ latencyUs }) => latencyUs.mean);
  const tempting =
    entrants.length > 1 ? barred.find((lane) => lane === quickest && passing.includes(lane)) : undefined;
  if (tempting)
    sentences.push(
      `${tempting.label} is the fastest at ${mean(tempting)}, but ${because(tempting.cannotWin!, false)}.`,
    );
  const others = barred.filter((lane) => lane !== tempting);
  for (const same of group(others, ({ cannotWin }) => cannotWin!.reason).values()) {
    const names = listed(same.map(({ label }) => label));
    sentences.push(`${names} cannot win, because ${because(same[0]!.cannotWin!, same.length > 1)}.`);
  }
  return sentences;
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
  const dry = listed(
    lanes.flatMap(({ label, runsDryAtS }) =>
      runsDryAtS === null ? [] : `${lanes.length > 1 || worst ? label : 'it'} ${dryInWords(runsDryAtS)}`,
    ),
  );
  const timing = worst
    ? `${worst.label} misses ${deadline} ${failure(worst, noun, deadlineUs)}`
    : `${who} ${deadline} ${success(lanes, noun)}${dry && `, but at these rates ${dry}`}.`;
  const alsoMissing = others.map((lane) => `${lane.label} misses it ${failure(lane, noun, deadlineUs)}`);
  const winner = winnerAmong(all);
  const remarks = plan.remarks?.(lanes) ?? [];
  const breach = breachIn(all);
  const attacks = attackSentences(all).filter((sentence) => sentence !== breach);
  return {
    headline: breach ?? timing,
    detail: [
      ...attacks,
      ...(breach ? [timing] : []),
      ...standings(lanes, passing, winner),
      ...(worst && dry ? [`At these rates ${dry}.`] : []),
      ...remarks,
      ...alsoMissing,
    ].join(' '),
    tolerance,
    winner: winner?.label ?? null,
  };
}
