// "What fits?" tries every scheme on one scenario, and searches for the slowest signature that would still pass.
import { groups, sort } from 'd3-array';
import { SCHEMES, schemeById } from '../../auth/registry.ts';
import { KeyError } from '../../base/input-error.ts';
import { hasEffect, parametersOf, type Parameter } from '../../base/parameter.ts';
import { duration, durationOrDash, number, percent, plural } from '../../base/wording.ts';
import { RATES_MBPS, type Standard } from '../../net/wifi/phy.ts';
import type { Scenario } from '../../run/common-params.ts';
import { isScenarioInput, type ScenarioInput } from '../../scenarios/changes.ts';
import { isSound } from '../../run/eligibility.ts';
import { kindOf } from '../../kinds/index.ts';
import { missesOf } from '../../run/misses.ts';
import { prepare, type Opener } from '../../scenarios/prepare.ts';
import type { LaneResult } from '../../run/result.ts';
import { Run } from '../../run/run.ts';
import { reason } from '../../run/miss-reason.ts';
import { lanesIn, type StudyLane } from './variables.ts';

/** The scenario's deadline, its rate of messages and its link. */
export function demandsOf(scenario: Scenario): Parameter[] {
  const parameters = parametersOf(kindOf(scenario).schema).filter((one) => hasEffect(one, scenario));
  return ['deadlineMs', kindOf(scenario).rateKey(scenario), 'linkMbps', 'rateMbps']
    .flatMap((key) => parameters.find((one) => one.key === key) ?? [])
    .map((one) =>
      one.key === 'rateMbps' ? { ...one, enum: [...RATES_MBPS[scenario.standard as Standard]] } : one,
    );
}

/**
 * The scenario's own lanes, and every other scheme at its defaults. All run on the scenario's device, so lanes that
 * differ only in their device are merged. A scheme that authenticates nothing is left out.
 */
export function candidatesFor(scenario: ScenarioInput): StudyLane[] {
  const own = lanesIn(scenario).map(({ device, devices, label, ...lane }): StudyLane =>
    // A lane with a device of its own loses its label too, since the label usually names that device.
    (device ?? devices) === undefined && label !== undefined ? { ...lane, label } : lane,
  );
  const distinct = groups(own, (lane) => JSON.stringify(lane)).map(([, [lane]]) => lane!);
  // A lane that covers only part of a message cannot fit, so its scheme is tried at its defaults too.
  const isTried = (id: string) => own.some((lane) => lane.id === id && lane.coverage !== 'essential');
  const others = SCHEMES.filter(({ id, own: user }) => user !== 'declared' && !isTried(id));
  return [...distinct, ...others.map(({ id }) => ({ id }))].filter(
    ({ id }) => schemeById(id).capabilities.proves !== 'nothing',
  );
}

type Figures = Pick<LaneResult, 'caution' | 'cannotWin' | 'latencyUs' | 'authBytesPerMessage'>;

export interface FitResult {
  lane: StudyLane;
  label: string;
  /** Whether it may win in the Lab. */
  passes: boolean;
  /** Why it cannot run here, or why it misses the deadline, as a clause. */
  limit?: string;
  /** Absent if the scheme cannot run in this scenario at all. */
  ran?: Figures & {
    onTime: number;
    expected: number;
    estimated: boolean;
    /** The share of deliveries that may miss. */
    tolerance: number;
  };
}

export async function tryOut(scenario: ScenarioInput, lane: StudyLane, open: Opener): Promise<FitResult> {
  let running: Run;
  try {
    const modelled = { ...scenario, schemes: [lane], crypto: 'modelled' };
    running = new Run((await prepare({ scenario: modelled }, {}, open)).setup);
  } catch (error) {
    if (!(error instanceof KeyError && error.path[0] === 'schemes')) throw error;
    return { lane, label: lane.label ?? schemeById(lane.id).name, passes: false, limit: error.fault };
  }
  const { lanes, verdict, scenario: filled } = running.finish().result();
  const result = lanes[0]!;
  const { label, caution, cannotWin, latencyUs, authBytesPerMessage, prices } = result;
  const { missed, settled } = missesOf(result);
  const ran = {
    caution,
    cannotWin,
    latencyUs,
    authBytesPerMessage,
    expected: settled,
    onTime: settled - missed,
    estimated: prices.some(({ origin }) => origin === 'estimated'),
    tolerance: verdict.tolerance,
  };
  const trial = { lane, label, passes: cannotWin === null, ran };
  if (settled === 0) return { ...trial, limit: 'no message is due to anyone' };
  const isLate = cannotWin?.id === 'misses-deadline' || cannotWin?.id === 'nothing-verified';
  return isLate ? { ...trial, limit: reason(result, 1000 * filled.deadlineMs) } : trial;
}

/**
 * First come those that pass, in the order in which the Lab chooses a winner. Then come the sound ones that miss the
 * deadline, the rest of those that ran, and those that cannot run; in each group the nearest miss is first.
 */
export const ranked = (trials: FitResult[]): FitResult[] =>
  sort(
    trials,
    ({ passes, ran }) => (passes ? 0 : !ran ? 3 : isSound(ran.cannotWin?.id) ? 1 : 2),
    ({ passes, ran }) => (passes || !ran ? 0 : -ran.onTime / Math.max(1, ran.expected)),
    ({ ran }) => ran?.latencyUs.mean ?? Infinity,
    ({ label }) => label,
  );

/** The answer so far, when `count` schemes are to be tried in all. */
export function answerInWords(trials: FitResult[], count: number): string {
  const finished = trials.length === count;
  const passing = ranked(trials).filter(({ passes }) => passes);
  const [best] = passing;
  const tally = finished
    ? `${best ? number(passing.length) : 'None'} of ${best ? '' : 'the '}${plural(count, 'scheme')}`
    : `Of ${plural(count, 'scheme')}, only ${number(trials.length)} ${trials.length === 1 ? 'has' : 'have'} been tried, and ${best ? number(passing.length) : 'none'} of those`;
  const opening = `${tally} ${passing.length > 1 ? 'fit' : 'fits'}.`;
  if (!best) return opening;
  const timeOf = ({ ran }: FitResult) => durationOrDash(ran!.latencyUs.mean);
  const soFar = finished ? '' : ' so far';
  const signature = passing.find(({ lane }) => schemeById(lane.id).capabilities.signature);
  const sentences = [opening, `${best.label} is the quickest${soFar}, at ${timeOf(best)} on average.`];
  if (!signature) sentences.push(`No signature fits${soFar}.`);
  else if (signature !== best)
    sentences.push(`The quickest signature is ${signature.label}, at ${timeOf(signature)}.`);
  return sentences.join(' ');
}

/** States the rule by which a scheme fits. `tolerance` is the share of deliveries that may miss. */
export function ruleInWords({ deadlineMs, streams }: Scenario, tolerance: number): string {
  const share = tolerance > 0 ? `at least ${percent(1 - tolerance, 1)} of deliveries` : 'every delivery';
  const hasOwn =
    Array.isArray(streams) && streams.some((stream) => isScenarioInput(stream) && 'deadlineMs' in stream);
  const deadline = hasOwn ? 'each stream’s deadline' : `the ${duration(1000 * deadlineMs)} deadline`;
  return `To fit, a scheme must meet ${deadline} on ${share}, cover the whole message, be neither weak nor broken, accept no forgery, never run dry, and let no other receiver forge it.`;
}

export const SPENT_ON = ['sign', 'verify', 'both'] as const;
export type SpentOn = (typeof SPENT_ON)[number];

/** A signature that takes `us` to make, to check or for each, and otherwise no time. */
export const standIn = (signatureBytes: number, spentOn: SpentOn, us: number): StudyLane => ({
  id: 'declared',
  signatureBytes,
  signUs: spentOn === 'verify' ? 0 : us,
  verifyUs: spentOn === 'sign' ? 0 : us,
});

const LEAST_US = 0.1;
export const LONGEST_US = 60e6;
const PRECISION = 1.02;

/**
 * Finds the longest passing time by bisection on a log scale; zero must pass. A run with the returned time
 * has passed, and unless that is the longest allowed, one with at most 2% more has failed.
 */
export async function slowestPassing(
  passes: (us: number) => Promise<boolean>,
  guessUs: number,
): Promise<number> {
  let [good, bad] = [0, Infinity];
  let next = guessUs;
  while (good < LONGEST_US && bad > LEAST_US && bad > PRECISION * good) {
    if (await passes(next)) good = next;
    else bad = next;
    const between = bad === Infinity ? 4 * good : good === 0 ? bad / 4 : Math.sqrt(good * bad);
    next = Math.min(LONGEST_US, Number(between.toPrecision(3)));
  }
  return good;
}
