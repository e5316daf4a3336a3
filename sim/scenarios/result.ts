// The result of a run. Its keys are a contract: add to them, and change none.
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import { quote, type Quote } from '../auth/devices/price-list.ts';
import {
  longestPhase,
  OUTCOMES,
  PHASES,
  tabulate,
  type Outcome,
  type Phase,
  type Phases,
} from '../engine/delivery.ts';
import { absorbText, digestHex, newDigest } from '../engine/digest.ts';
import { summarizeUs, type LatencySummary } from '../engine/histogram.ts';
import type { Cause } from '../engine/tally.ts';
import { fromMs, toUs } from '../engine/time.ts';
import type { Lane, SeriesPoint } from './lane.ts';
import type { LaneSetup, Scenario, Setup } from './setup.ts';
import { verdictOf, type Verdict } from './verdict.ts';

export interface StreamResult {
  id: string;
  /** How many bits of each message are authenticated. */
  coveredBits: number | 'all';
  sent: number;
  expected: number;
  outcomes: Record<Outcome, number>;
  /** Among verified deliveries; null if there were none. */
  worstUs: number | null;
  /** The deadline less the worst latency. */
  marginUs: number | null;
}

export interface LaneResult {
  scheme: string;
  label: string;
  digest: string;
  sent: number;
  expected: number;
  outcomes: Record<Outcome, number>;
  /** Why deliveries were not on time, the commonest first. */
  causes: Cause[];
  /** The share of expected deliveries that were verified, on time or late. */
  deliveryRatio: number;
  goodputMbps: number;
  latencyUs: LatencySummary;
  /** Means over verified deliveries. */
  phasesUs: Phases;
  dominantPhase: Phase | null;
  /** The fewest that any stream has. */
  coveredBits: number | 'all';
  payloadBytesPerMessage: number;
  authBytesPerMessage: number;
  /** Roots, keys and certificates, spread over the messages sent. */
  controlBytesPerMessage: number;
  /** All of the above, with the headers and gaps of every frame. */
  wireBytesPerMessage: number;
  framesPerMessage: number;
  forged: { sent: number; accepted: number };
  tampered: { sent: number; accepted: number };
  relays: number[];
  /** Counts of what senders and receivers reported, such as `reserve-dry` and `gap`. */
  notices: Record<string, number>;
  streams: StreamResult[];
  /** What each operation cost, and where that figure comes from. */
  prices: (Quote & { device: string })[];
  series: SeriesPoint[];
  /** The keys of the scenario's kind. */
  [ownKey: string]: unknown;
}

export interface Result {
  version: 1;
  scenario: Scenario;
  digest: string;
  /** Null when the cryptography is modelled. */
  wireDigest: string | null;
  verdict: Verdict;
  /** Assumptions made, and doubts about the input. */
  notes: string[];
  lanes: LaneResult[];
}

const ratio = (part: number, whole: number) => (whole > 0 ? part / whole : 0);
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

const quoted = new WeakMap<LaneSetup, LaneResult['prices']>();

/** One quote for each operation on each device that performs it. */
function pricesOf({ profiles }: Setup, lane: LaneSetup): LaneResult['prices'] {
  if (quoted.has(lane)) return quoted.get(lane)!;
  const prices = new Map<string, LaneResult['prices'][number]>();
  lane.auth.streams.forEach(({ sender, receivers }, stream) => {
    const { operations } = lane.auth.protocols[stream]!;
    const performers = [
      [new Set([profiles[sender]!]), operations.sender],
      [new Set(receivers.map((node) => profiles[node]!)), operations.receiver],
    ] as const;
    for (const [devices, works] of performers) {
      for (const profile of devices) {
        for (const work of works) {
          const key = JSON.stringify([profile.name, work.op, work.params]);
          if (!prices.has(key)) prices.set(key, { device: profile.name, ...quote(profile, work) });
        }
      }
    }
  });
  return quoted.set(lane, [...prices.values()]).get(lane)!;
}

function laneResult(setup: Setup, lane: Lane): LaneResult {
  const { scenario, plan } = setup;
  const { tally, traffic, attacks, relays } = lane.state.ledger;
  const streams = tally.streams.map(({ sent, expected, outcomes, worstNs }, i): StreamResult => ({
    id: plan.streams[i]!.name,
    coveredBits: lane.of.auth.protocols[i]!.coveredBits,
    sent,
    expected,
    outcomes: { ...outcomes },
    worstUs: worstNs === null ? null : toUs(worstNs),
    marginUs: worstNs === null ? null : toUs(fromMs(scenario.deadlineMs) - worstNs),
  }));
  const expected = sum(streams.map((stream) => stream.expected));
  const verified = tally.latency.count;
  const partial = streams.flatMap(({ coveredBits }) => (coveredBits === 'all' ? [] : [coveredBits]));
  return {
    scheme: lane.of.scheme.id,
    label: lane.of.label,
    digest: digestHex(tally.digest),
    sent: sum(streams.map((stream) => stream.sent)),
    expected,
    outcomes: tabulate(OUTCOMES, (outcome) => sum(streams.map((stream) => stream.outcomes[outcome]))),
    causes: tally.causes.map((cause) => ({ ...cause })).sort((a, b) => b.count - a.count),
    deliveryRatio: ratio(verified, expected),
    goodputMbps: (8 * tally.verifiedPayloadBytes) / scenario.durationS / 1e6,
    latencyUs: summarizeUs(tally.latency),
    phasesUs: tabulate(PHASES, (phase) => toUs(ratio(tally.phaseSums[phase], verified))),
    dominantPhase: verified > 0 ? longestPhase(tally.phaseSums) : null,
    coveredBits: partial.length > 0 ? Math.min(...partial) : 'all',
    payloadBytesPerMessage: ratio(traffic.payloadBytes, traffic.packets),
    authBytesPerMessage: ratio(traffic.authBytes, traffic.packets),
    controlBytesPerMessage: ratio(traffic.controlBytes, traffic.packets),
    wireBytesPerMessage: ratio(traffic.wireBytes, traffic.packets),
    framesPerMessage: ratio(traffic.frames, traffic.packets),
    forged: { ...attacks.forged },
    tampered: { ...attacks.tampered },
    relays: [...relays],
    notices: { ...lane.state.auth.notices },
    ...lane.world.report(),
    streams,
    prices: pricesOf(setup, lane.of),
    series: [...lane.state.series],
  };
}

export function resultOf(setup: Setup, running: Lane[]): Result {
  const { scenario, plan } = setup;
  const lanes = running.map((lane) => laneResult(setup, lane));
  const digest = newDigest();
  for (const lane of lanes) absorbText(digest, lane.digest);
  const wire = concatBytes(...running.map(({ state }) => state.auth.wireDigest));
  return {
    version: 1,
    scenario,
    digest: digestHex(digest),
    wireDigest: scenario.crypto === 'real' ? bytesToHex(setup.lanes[0]!.auth.core.hash.sha256(wire)) : null,
    verdict: verdictOf(lanes, scenario.deadlineMs, plan.messageNoun),
    notes: plan.notes,
    lanes,
  };
}
