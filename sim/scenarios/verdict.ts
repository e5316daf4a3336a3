// Says who misses the deadline, and why.
import { schemeById } from '../auth/registry.ts';
import type { Phase } from '../engine/delivery.ts';
import type { LaneResult } from './result.ts';
import { causeInWords, duration, number, percent } from './wording.ts';

export interface Verdict {
  headline: string;
  detail: string;
}

const settled = ({ outcomes: { onTime, late, lost, rejected, unverified } }: LaneResult) =>
  onTime + late + lost + rejected + unverified;

const missed = (lane: LaneResult) => settled(lane) - lane.outcomes.onTime;

const LATE_THROUGH: Record<Phase, string> = {
  wait: 'messages wait for the sender’s processor',
  sign: 'signing takes most of the time',
  network: 'the network takes most of the time',
  held: 'messages are held until they can be checked',
  queue: 'messages wait in the verify queue',
  verify: 'verifying takes most of the time',
};

function reason(lane: LaneResult, deadlineUs: number): string {
  const { phasesUs, notices, latencyUs } = lane;
  if (phasesUs.verify > deadlineUs) return `verifying alone takes ${duration(phasesUs.verify)}`;
  if (phasesUs.sign > deadlineUs) return `signing alone takes ${duration(phasesUs.sign)}`;
  const { outcome, cause } = lane.causes[0]!;
  if (notices['reserve-dry'] && ['wait', 'reserve-dry', 'unsent'].includes(cause)) {
    return `its ${schemeById(lane.scheme).capabilities.reserve} run out, and messages wait for more`;
  }
  if (outcome !== 'late') return causeInWords(cause);
  return `${LATE_THROUGH[cause as Phase]}, and the slowest takes ${duration(latencyUs.max!)}`;
}

const extent = (lane: LaneResult, noun: string) =>
  lane.outcomes.onTime === 0 ? `every ${noun}` : `${percent(missed(lane), settled(lane))} of deliveries`;

function fastest(lanes: LaneResult[]): string[] {
  const [best, ...slower] = lanes
    .filter(
      (lane) => schemeById(lane.scheme).capabilities.signature && settled(lane) > 0 && missed(lane) === 0,
    )
    .sort((a, b) => a.latencyUs.mean! - b.latencyUs.mean!);
  if (!best) return [];
  const rank = slower.length > 0 ? 'the fastest signature' : 'always on time';
  const frames =
    best.framesPerMessage > 1 ? `, and needs ${number(best.framesPerMessage, 2)} frames per message` : '';
  return [`${best.label} is ${rank} at ${duration(best.latencyUs.mean!)} on average${frames}.`];
}

function attacks(lanes: LaneResult[]): string[] {
  if (!lanes.some(({ forged, tampered }) => forged.sent + tampered.sent > 0)) return [];
  const fooled = lanes.filter(({ forged, tampered }) => forged.accepted + tampered.accepted > 0);
  const names = new Intl.ListFormat('en-GB').format(fooled.map(({ label }) => label));
  if (fooled.length === 0) return ['No scheme accepts the adversary’s messages.'];
  return [
    `${fooled.length < lanes.length ? 'Only ' : ''}${names} accept${fooled.length > 1 ? '' : 's'} the adversary’s messages.`,
  ];
}

export function verdictOf(lanes: LaneResult[], deadlineMs: number, noun: string): Verdict {
  const deadline = `the ${duration(1000 * deadlineMs)} deadline`;
  if (lanes.every((lane) => settled(lane) === 0)) {
    return { headline: 'No message has reached an outcome.', detail: attacks(lanes).join(' ') };
  }
  const [worst, ...others] = lanes
    .filter((lane) => missed(lane) > 0)
    .sort((a, b) => missed(b) / settled(b) - missed(a) / settled(a));
  const who = lanes.length > 1 ? 'Every scheme' : lanes[0]!.label;
  const headline = worst
    ? `${worst.label} misses ${deadline} on ${extent(worst, noun)}: ${reason(worst, 1000 * deadlineMs)}.`
    : `${who} meets ${deadline} on every ${noun}.`;
  const alsoMissing = others.map(
    (lane) => `${lane.label} misses it on ${extent(lane, noun)}: ${reason(lane, 1000 * deadlineMs)}.`,
  );
  return { headline, detail: [...attacks(lanes), ...alsoMissing, ...fastest(lanes)].join(' ') };
}
