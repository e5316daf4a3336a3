// Says who misses the deadline and why, who wins, and why the others cannot.
import { group, least } from 'd3-array';
import { schemeById } from '../auth/registry.ts';
import { atLeastPercent, duration, listed, number, percent } from '../base/wording.ts';
import { attackSentences, breachIn } from './adversary/wording.ts';
import { badgedLabel } from './badges.ts';
import { closeCall, withinChance } from './close-call.ts';
import { dryInWords, overloadInWords, winnerAmong, type Disqualification } from './eligibility.ts';
import { missesWhenDry, reason, tooWideClause, unitsOf } from './miss-reason.ts';
import { missedShare, missesOf } from './misses.ts';
import type { LaneResult, Verdict } from './result.ts';
import type { Setup } from './setup.ts';

function failure(lane: LaneResult, noun: string, deadlineUs: number): string {
  const { missed, settled } = missesOf(lane);
  const share =
    missed < settled / 1000 ? `${number(missed)} of ${number(settled)}` : `${percent(missed, settled)} of`;
  const extent = missed === settled ? `every ${noun}` : `${share} deliveries`;
  return `on ${extent}: ${reason(lane, deadlineUs)}.`;
}

function success(lanes: LaneResult[], noun: string): string {
  const { missed, settled } = missesOf(
    lanes.reduce((worst, lane) => (missedShare(lane) > missedShare(worst) ? lane : worst)),
  );
  if (missed === 0) return `on every ${noun}`;
  return `on ${(lanes.length > 1 ? atLeastPercent : percent)(settled - missed, settled)} of deliveries`;
}

/** A reason as a clause, about one lane or about several. */
function because({ id, reason: words }: Disqualification, several: boolean): string {
  if (id === 'forgeable') return several ? words.replace(/it$/, 'them') : words;
  return `${several ? 'each' : 'it'} ${words}`;
}

/** Other sentences give these reasons. */
const SAID_ELSEWHERE: Disqualification['id'][] = [
  'runs-dry',
  'nothing-verified',
  'misses-deadline',
  'overloads-link',
  'overloads-processor',
];

const meanOf = ({ latencyUs }: LaneResult) => duration(latencyUs.mean!);

function victory(winner: LaneResult): string {
  const frames = winner.framesPerMessage!;
  const needs = frames > 1 ? `, and needs ${number(frames, 2)} frames per message` : '';
  const isGroupKey = schemeById(winner.scheme).capabilities.proves === 'group';
  const why = isGroupKey ? ' No stream has a second receiver that its shared key could deceive.' : '';
  return `${winner.label} wins at ${meanOf(winner)} on average${needs}.${why}`;
}

/** Says who wins, and why the other lanes cannot. The unsigned lane is only a baseline, and is not named. */
function standings(
  lanes: LaneResult[],
  passing: LaneResult[],
  winner?: LaneResult,
  close?: string,
): string[] {
  const candidates = lanes.filter(({ cannotWin }) => cannotWin?.id !== 'unsigned');
  const barred = candidates.filter(({ cannotWin }) => cannotWin && !SAID_ELSEWHERE.includes(cannotWin.id));
  const quickest = least(candidates, ({ latencyUs }) => latencyUs.mean);
  const fastestBarred =
    candidates.length > 1 ? barred.find((lane) => lane === quickest && passing.includes(lane)) : undefined;
  const sentences: string[] = [];
  if (fastestBarred)
    sentences.push(
      `${fastestBarred.label} is the fastest at ${meanOf(fastestBarred)}, but ${because(fastestBarred.cannotWin!, false)}.`,
    );
  if (winner && lanes.length > 1) sentences.push(victory(winner));
  else if (candidates.length > 1) sentences.push('No scheme wins.');
  if (close) sentences.push(close);
  const others = barred.filter((lane) => lane !== fastestBarred);
  for (const same of group(others, ({ cannotWin }) => cannotWin!.reason).values()) {
    const names = listed(same.map(({ label }) => label));
    sentences.push(`${names} cannot win, because ${because(same[0]!.cannotWin!, same.length > 1)}.`);
  }
  return sentences;
}

/** Why a reserve runs dry, if it is spent faster than it is refilled. A burst can empty one that is not. */
function shortfall(lane: LaneResult): string[] {
  const { neededPerS, suppliedPerS } = lane.reserve;
  if (neededPerS === null || neededPerS <= suppliedPerS!) return [];
  const tooWide = tooWideClause(lane);
  if (tooWide) return [`${lane.label} falls behind, because ${tooWide}.`];
  const supply = suppliedPerS! > 0 ? `can make ${number(suppliedPerS!)}` : 'has no time to make any';
  return [
    `Under ${lane.label} a sender needs ${number(neededPerS)} ${unitsOf(lane)} a second, and ${supply}.`,
  ];
}

/** This is said only if a lane signs a short code online, because a reader might think that it covers only that code. */
function coverage(lanes: LaneResult[]): string[] {
  const hasCode = lanes.some(({ shortFormRatio }) => shortFormRatio);
  const isWhole = lanes.every(({ coveredBits }) => coveredBits === 'all' || coveredBits === 0);
  return lanes.length > 1 && hasCode && isWhole ? ['Every signed lane covers all bits.'] : [];
}

export function verdictOf(results: LaneResult[], setup: Setup): Verdict {
  const {
    scenario: { deadlineMs },
    kind,
    plan,
  } = setup;
  const all = results.map((lane) => ({ ...lane, label: badgedLabel(lane) }));
  const { messageNoun: noun, tolerance } = plan;
  // While a run computes, some lanes may have nothing to show yet.
  const lanes = all.filter((lane) => missesOf(lane).settled > 0);
  if (lanes.length === 0) {
    return {
      headline: 'No message has reached anyone.',
      detail: attackSentences(all).join(' '),
      tolerance,
      winner: null,
      close: false,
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
  // A lane that misses because its reserve is empty already says so among its causes.
  const drying = lanes.filter(
    (lane) => lane.runsDryAtS !== null && (passing.includes(lane) || !missesWhenDry(lane, deadlineUs)),
  );
  const subject = ({ label }: LaneResult) => (lanes.length > 1 || worst ? label : 'it');
  // These lanes were on time in this run, but a queue of theirs keeps growing.
  const overloading = group(passing, (lane) => kind.overloads?.(lane));
  const outlook = listed([
    ...drying.map((lane) => `${subject(lane)} ${dryInWords(lane.runsDryAtS!)}`),
    ...[...overloading].flatMap(([what, same]) => {
      const subjects = same.length > 1 && same.length === all.length ? ['each'] : same.map(subject);
      return what ? subjects.map((one) => `${one} ${overloadInWords(what)}`) : [];
    }),
  ]);
  // If all lanes fail alike, as when a link is cut, no one scheme is to blame.
  const allFailAlike =
    others.length > 0 &&
    others.length === all.length - 1 &&
    others.every((lane) => failure(lane, noun, deadlineUs) === failure(worst!, noun, deadlineUs));
  const timing = worst
    ? `${allFailAlike ? 'Every scheme' : worst.label} misses ${deadline} ${failure(worst, noun, deadlineUs)}`
    : `${who} ${deadline} ${success(lanes, noun)}${outlook && `, but at these rates ${outlook}`}.`;
  const alsoMissing = (allFailAlike ? [] : others).map(
    (lane) => `${lane.label} misses the deadline ${failure(lane, noun, deadlineUs)}`,
  );
  const winner = winnerAmong(all);
  const close = withinChance(all, winner, setup) ?? closeCall(all, winner, setup);
  const remarks = kind.remarks?.(lanes) ?? [];
  const breach = breachIn(all);
  const attacks = attackSentences(all).filter((sentence) => sentence !== breach);
  const harm = [breach, kind.harmBeforeChecks?.(lanes)].filter(Boolean).join(' ');
  return {
    headline: harm || timing,
    detail: [
      ...attacks,
      ...(harm ? [timing] : []),
      ...standings(lanes, passing, winner, close),
      ...coverage(lanes),
      ...(worst && outlook ? [`At these rates ${outlook}.`] : []),
      ...drying.filter((lane) => passing.includes(lane)).flatMap(shortfall),
      ...remarks,
      ...alsoMissing,
    ].join(' '),
    tolerance,
    winner: winner?.label ?? null,
    close: close !== undefined,
  };
}
