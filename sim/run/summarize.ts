// Builds a result from the lanes' running totals.
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import { describeHardware } from '../auth/devices/hardware.ts';
import { quote } from '../auth/devices/price-list.ts';
import type { Profile } from '../auth/devices/price.ts';
import { SAMPLE_STREAM } from '../auth/layer/sample-stream.ts';
import { withParts } from '../auth/scheme.ts';
import { cautionOf } from '../auth/traits.ts';
import type { Work } from '../auth/work.ts';
import { longestPhase, OUTCOMES, PHASES, tabulate } from '../engine/delivery.ts';
import { absorbText, digestHex, newDigest } from '../engine/digest.ts';
import { summarizeUs } from '../engine/histogram.ts';
import { ratioOrNull, sum } from '../base/math.ts';
import type { Cause } from '../engine/tally.ts';
import { fromMs, toUs } from '../engine/time.ts';
import { attackResults } from './adversary/attack-log.ts';
import { disqualificationOf, type Forger } from './eligibility.ts';
import type { Lane } from './lane.ts';
import { missedShare } from './misses.ts';
import type { LaneResult, Result, StreamResult } from './result.ts';
import type { LaneSetup, Setup } from './setup.ts';
import { verdictOf } from './verdict.ts';

const quoted = new WeakMap<LaneSetup, LaneResult['prices']>();

/** One quote for each operation on each device that performs it. */
function pricesOf({ of: lane, world }: Lane): LaneResult['prices'] {
  if (quoted.has(lane)) return quoted.get(lane)!;
  const prices = new Map<string, LaneResult['prices'][number]>();
  const add = (works: Work[], profiles: Iterable<Profile>) => {
    for (const profile of profiles) {
      for (const work of works) {
        const key = JSON.stringify([profile.name, work.op, work.params]);
        if (!prices.has(key)) prices.set(key, { device: profile.name, ...quote(profile, work) });
      }
    }
  };
  // Streams that reach everyone share one list of receivers.
  const audiences = new Set(lane.auth.streams.map(({ receivers }) => receivers));
  const devices = new Map(
    [...audiences].map((nodes) => [nodes, new Set(nodes.map((node) => lane.profiles[node]!))]),
  );
  const { works = [], only = false } = world.scenarioJobs?.() ?? {};
  (only ? [] : lane.auth.streams).forEach(({ sender, receivers }, stream) => {
    const { operations } = lane.auth.protocols[stream]!;
    add(operations.sender, [lane.profiles[sender]!]);
    add(operations.receiver, devices.get(receivers)!);
  });
  add(works, new Set(lane.profiles));
  return quoted.set(lane, [...prices.values()]).get(lane)!;
}

/** A shared key is a danger only where a stream has, or may have, a second receiver to deceive. */
function forgerOf({ scheme, auth }: LaneSetup): Forger | null {
  const shared = auth.streams.findIndex(
    ({ receivers, hasAssumedReceivers }) => receivers.length > 1 || hasAssumedReceivers,
  );
  if (scheme.capabilities.proves !== 'group' || shared < 0) return null;
  return auth.protocols[shared]!.impersonate ? 'coalition' : 'receiver';
}

function certificateResult({ certificate, auth }: LaneSetup): LaneResult['certificate'] {
  if (!certificate) return null;
  const { issuer, form, postQuantum, bytes, checkWork } = certificate;
  const checkUs = toUs(Math.max(...[...new Set(auth.prices)].map((price) => price(checkWork))));
  return { issuer, form, postQuantum, bytes, checkUs };
}

const commonestFirst = (causes: Cause[]) =>
  causes.map((cause) => ({ ...cause })).sort((a, b) => b.count - a.count);

function laneResult(setup: Setup, lane: Lane): LaneResult {
  const { scenario, plan } = setup;
  const { tally, traffic, attacks, relays, altered, rootCauses, longFormMisses } = lane.state.ledger;
  const { worstNs } = tally;
  const phaseSums = tabulate(PHASES, (phase) => tally.phaseSums[PHASES.indexOf(phase)]!);
  const streams = tally.streams.map(({ sent, expected }, i): StreamResult => ({
    id: plan.streams[i]!.name,
    coveredBits: lane.of.auth.protocols[i]!.coveredBits,
    sent,
    expected,
    outcomes: tabulate(
      OUTCOMES,
      (outcome) => tally.outcomes[i * OUTCOMES.length + OUTCOMES.indexOf(outcome)]!,
    ),
    worstUs: worstNs[i]! < 0 ? null : toUs(worstNs[i]!),
    marginUs:
      worstNs[i]! < 0 ? null : toUs(fromMs(plan.deadlinesMs?.[i] ?? scenario.deadlineMs) - worstNs[i]!),
  }));
  const expected = sum(streams.map((stream) => stream.expected));
  const { scheme, params } = lane.of;
  const traits = scheme.traits(params, plan.streams[0] ?? SAMPLE_STREAM);
  const verified = tally.latency.count;
  const hasForms = lane.of.auth.protocols.some(({ authenticator }) => authenticator.isShort !== undefined);
  const partial = streams.flatMap(({ coveredBits }) => (coveredBits === 'all' ? [] : [coveredBits]));
  const coveredBits = partial.length > 0 ? Math.min(...partial) : 'all';
  const outcomes = tabulate(OUTCOMES, (outcome) => sum(streams.map((stream) => stream.outcomes[outcome])));
  const caution = cautionOf(traits);
  const forgeableBy = forgerOf(lane.of);
  const { runsDryAtS } = lane.reserves;
  const report = lane.world.report();
  return {
    scheme: scheme.id,
    label: lane.of.label,
    securityBits: traits.securityBits,
    caution,
    forgeableBy,
    certificate: certificateResult(lane.of),
    runsDryAtS,
    reserve: { ...lane.state.reserves.rates },
    cannotWin: disqualificationOf({
      coveredBits,
      caution: caution?.level ?? null,
      forgeableBy,
      deceptions: sum(attackResults(attacks).map(({ accepted }) => accepted)),
      runsDryAtS,
      verifiedAny: verified > 0,
      meetsDeadline: missedShare({ outcomes, altered }) <= plan.tolerance,
      overloads: setup.kind.overloads?.(report),
    }),
    userSupplied: withParts(lane.of).some(({ own }) => own !== undefined),
    digest: digestHex(tally.digest),
    sent: sum(streams.map((stream) => stream.sent)),
    expected,
    outcomes,
    causes: commonestFirst(tally.causes),
    altered: { ...altered },
    rootCauses: commonestFirst(rootCauses),
    longFormMisses,
    deliveryRatio: ratioOrNull(verified, expected),
    goodputMbps: (8 * tally.verifiedPayloadBytes) / scenario.durationS / 1e6,
    latencyUs: summarizeUs(tally.latency),
    phasesUs: tabulate(PHASES, (phase) => (verified > 0 ? toUs(phaseSums[phase] / verified) : null)),
    dominantPhase: verified > 0 ? longestPhase(phaseSums) : null,
    coveredBits,
    shortFormRatio: hasForms && traffic.packets > 0 ? traffic.shortForms / traffic.packets : null,
    payloadBytesPerMessage: ratioOrNull(traffic.payloadBytes, traffic.packets),
    authBytesPerMessage: ratioOrNull(traffic.authBytes, traffic.packets),
    controlBytesPerMessage: ratioOrNull(traffic.controlBytes, traffic.packets),
    wireBytesPerMessage: ratioOrNull(traffic.wireBytes, traffic.packets),
    framesPerMessage: ratioOrNull(traffic.frames, traffic.packets),
    forged: { ...attacks.forged },
    tampered: { ...attacks.tampered },
    attacks: attackResults(attacks),
    relays: [...relays],
    notices: { ...lane.state.auth.notices },
    ...report,
    streams,
    prices: pricesOf(lane),
    processors: [...new Set(lane.of.profiles)].map(describeHardware),
    series: [...lane.state.series],
  };
}

const ownSchemeNotes = ({ lanes }: Setup): string[] =>
  lanes.flatMap(({ scheme, params, label }) => {
    const { own } = scheme;
    const part = withParts({ scheme, params }).find((one) => one.own);
    if (!own && part) return [`${label} is built on ${part.name}, which is user-supplied.`];
    if (own === 'declared')
      return [`${label} is user-supplied and only modelled: its sizes and times are as declared.`];
    const times = 'signUs' in params ? 'as declared' : 'the device’s prices for the work that it reports';
    return own
      ? [`${label} is user-supplied: its bytes come from a plug-in, and its times are ${times}.`]
      : [];
  });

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
    verdict: verdictOf(lanes, setup),
    notes: [...plan.notes, ...ownSchemeNotes(setup)],
    lanes,
  };
}
