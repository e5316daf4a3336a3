// The adversary on the road, and what vehicles do about it. It drives beside its victim and shares that
// vehicle's turns at the channel. What it sends goes one hop.
import type { Judgement, Packet } from '../../auth/packet.ts';
import { fromMs, type Ns } from '../../engine/time.ts';
import type { Wireless } from '../../net/wireless.ts';
import type { Ground } from '../adversary/adversary.ts';
import { countWindow, type Memory, type Ruling } from '../adversary/freshness.ts';
import type { Ledger } from '../ledger.ts';
import { countIn, wordEdits } from '../wireless/payload.ts';
import { FLOOD } from './params.ts';
import { isBraking, WORD, type RoadMessage, type RoadPlan } from './road.ts';

const COUNTS = 128;

/**
 * The count in the payload tells messages apart, and the envelope says which round of it this is. A message
 * that does not raise a count already known must also have arrived within its deadline.
 */
export function roadFreshness(
  { scenario }: RoadPlan,
  seen: Memory | undefined,
  { message, phases }: Judgement<RoadMessage>,
  now: Ns,
): Ruling {
  const count = message.serial + ((countIn(message.payload, WORD) - message.serial) & (COUNTS - 1));
  const ruling = countWindow(seen, count);
  if (typeof ruling === 'string' || (seen && count > seen.at(-1)!)) return ruling;
  const arrivedAt = now - phases.held - phases.queue - phases.verify;
  return arrivedAt - message.generatedAt > fromMs(scenario.deadlineMs) ? 'stale' : ruling;
}

interface Road {
  audienceOf(sender: number): readonly number[];
  broadcast(from: number, packet: Packet<RoadMessage>): void;
}

export function roadGround<Cargo>(
  { scenario, streams }: RoadPlan,
  network: Wireless<Cargo>,
  ledger: Ledger,
  road: Road,
): Ground<RoadMessage> {
  const edits = wordEdits(WORD);
  const senderOf = (stream: number) => streams[stream]!.sender;
  return {
    scenario,
    flood: FLOOD,
    alarm: 'brake warning',
    placeOf: senderOf,
    edits: () => edits,
    isAlarm: ({ payload }) => isBraking(payload),
    insider({ stream }) {
      const sender = senderOf(stream);
      const near = network.neighbours(sender);
      if (near.length < 2) return undefined;
      return near.reduce((a, b) => (network.distance(sender, b) < network.distance(sender, a) ? b : a));
    },
    inject(packet, from) {
      const { stream, attack, createdAt, generatedAt } = packet.message;
      const message = {
        ...packet.message,
        audience: road.audienceOf(senderOf(stream)).filter((node) => node !== from),
        generatedAt: attack === 'replayed' ? generatedAt : createdAt,
      };
      ledger.expect(message, message.audience);
      road.broadcast(from, { ...packet, message });
    },
  };
}
