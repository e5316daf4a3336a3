// "What fits?": every scheme tried on one scenario, and the slowest signature that would still pass.
import { sort } from 'd3-array';
import { SCHEMES, schemeById } from '../../auth/registry.ts';
import { KeyError } from '../../engine/input-error.ts';
import { parametersOf, type Parameter } from '../../engine/parameter.ts';
import { RATES_MBPS, type Standard } from '../../net/wireless.ts';
import type { Written } from '../../scenarios/changes.ts';
import { kindOf } from '../../scenarios/kinds.ts';
import { prepare, type Opener } from '../../scenarios/prepare.ts';
import type { LaneResult } from '../../scenarios/result.ts';
import { Run } from '../../scenarios/run.ts';
import type { Scenario } from '../../scenarios/setup.ts';
import { missedShare, reason } from '../../scenarios/verdict.ts';
import { lanesIn, type Lane } from './variables.ts';

const RATES: Record<string, (scenario: Scenario) => string> = {
  substation: ({ goose, mergingUnits }) => (!goose && mergingUnits ? 'samplesPerS' : 'faultsPerS'),
  vehicular: ({ commandsPerS }) => (commandsPerS ? 'commandsPerS' : 'beaconsPerS'),
  adhoc: () => 'packetsPerS',
  bgpsec: ({ interventions }) => ((interventions as unknown[]).length > 0 ? 'dumpRoutes' : 'announcements'),
};

/** The scenario's deadline, its rate of messages and its link. */
export function demandsOf(scenario: Scenario): Parameter[] {
  const parameters = parametersOf(kindOf(scenario).schema);
  return ['deadlineMs', RATES[scenario.kind]?.(scenario), 'linkMbps', 'rateMbps']
    .flatMap((key) => parameters.find((one) => one.key === key) ?? [])
    .map((one) =>
      one.key === 'rateMbps' ? { ...one, enum: [...RATES_MBPS[scenario.standard as Standard]] } : one,
    );
}

/** The scenario's own lanes, and every other scheme at its defaults. One that proves nothing is no answer. */
export function candidatesFor(scenario: Written): Lane[] {
  const own = lanesIn(scenario);
  const others = SCHEMES.filter(
    ({ id, own: user }) => user !== 'declared' && !own.some((lane) => lane.id === id),
  );
  return [...own, ...others.map(({ id }) => ({ id }))].filter(
    ({ id }) => schemeById(id).capabilities.proves !== 'nothing',
  );
}

type Figures = Pick<LaneResult, 'caution' | 'coveredBits' | 'latencyUs' | 'authBytesPerMessage'>;

export interface Trial {
  lane: Lane;
  label: string;
  passes: boolean;
  /** Why it does not pass, as a clause. */
  limit?: string;
  /** Absent if the scheme cannot run in this scenario at all. */
  ran?: Figures & { onTime: number; expected: number; estimated: boolean };
}

/** A scheme passes where the Lab's verdict would say so. */
export async function tryOut(scenario: Written, lane: Lane, open: Opener): Promise<Trial> {
  const tried = { lane, label: lane.label ?? schemeById(lane.id).name, passes: false };
  let running: Run;
  try {
    const modelled = { ...scenario, schemes: [lane], crypto: 'modelled' };
    running = new Run((await prepare({ scenario: modelled }, {}, open)).setup);
  } catch (error) {
    if (error instanceof KeyError && error.path[0] === 'schemes') return { ...tried, limit: error.fault };
    throw error;
  }
  while (running.advance());
  const { lanes, verdict, scenario: filled } = running.result();
  const result = lanes[0]!;
  const { caution, coveredBits, latencyUs, authBytesPerMessage, expected, outcomes, prices } = result;
  const estimated = prices.some(({ origin }) => origin === 'estimated');
  const ran = {
    caution,
    coveredBits,
    latencyUs,
    authBytesPerMessage,
    expected,
    onTime: outcomes.onTime,
    estimated,
  };
  if (expected === 0) return { ...tried, ran, limit: 'no message is due to anyone' };
  if (missedShare(result) <= verdict.tolerance) return { ...tried, ran, passes: true };
  return { ...tried, ran, limit: reason(result, 1000 * filled.deadlineMs) };
}

/** Those that pass, the fastest first; then the others, the nearest miss first. */
export const ranked = (trials: Trial[]): Trial[] =>
  sort(
    trials,
    ({ passes, ran }) => (passes ? -2 : ran ? -ran.onTime / Math.max(1, ran.expected) : 1),
    ({ ran }) => ran?.latencyUs.p99 ?? Infinity,
    ({ label }) => label,
  );

export const SPENT_ON = ['sign', 'verify', 'both'] as const;
export type SpentOn = (typeof SPENT_ON)[number];

/** A signature that takes `us` to make, to check or for each, and otherwise no time. */
export const standIn = (signatureBytes: number, spentOn: SpentOn, us: number): Lane => ({
  id: 'declared',
  signatureBytes,
  signUs: spentOn === 'verify' ? 0 : us,
  verifyUs: spentOn === 'sign' ? 0 : us,
});

const LEAST_US = 0.1;
export const LONGEST_US = 60e6;
const PRECISION = 1.02;

/**
 * By bisection on a log scale, from a time of zero that is known to pass. A run with the time that it gives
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
