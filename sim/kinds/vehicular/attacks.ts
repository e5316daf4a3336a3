// The adversary on the road, and the vehicles' freshness check. The adversary drives beside its victim and shares that
// vehicle's access to the channel. Its messages travel one hop.
import type { Bytes } from '../../base/bytes.ts';
import type { Ns } from '../../engine/time.ts';
import type { Edits, AttackSurface } from '../../run/adversary/adversary.ts';
import { acceptOnce, notAfter, type Memory, type Ruling } from '../../run/adversary/freshness.ts';
import { wordEdits } from '../wireless/payload.ts';
import type { Broadcasts } from './broadcasts.ts';
import { generationTimeIn, setGenerationTime } from './generation-time.ts';
import { FLOOD } from './params.ts';
import { isBehind, isBraking, WORD, type RoadContext, type RoadMessage, type RoadPlan } from './road.ts';
import type { VehicleSources } from './sources.ts';
import { WARNING_LIFE_S } from './warnings.ts';

/** How far a generation time may be from the receiver's clock in SAE J2945/1. */
const TOLERANCE_S = 30;

/**
 * The count wraps within that tolerance, so the generation time tells messages apart. Warnings are relayed and may
 * arrive in any order while they live. Everything else goes one hop, in order.
 */
export function roadFreshness(
  { clockUs }: RoadPlan,
  last: Memory | undefined,
  { payload, purpose }: RoadMessage,
  arrivedAt: Ns,
): Ruling {
  const generated = generationTimeIn(payload);
  const position = [generated];
  const ageS = (clockUs(arrivedAt) - generated) / 1e6;
  if (Math.abs(ageS) > TOLERANCE_S) return 'stale';
  if (purpose !== 'warning') return (last && notAfter(last, position)) ?? position;
  const ruling = acceptOnce(last, generated);
  return ruling !== 'replay' && ageS > WARNING_LIFE_S ? 'stale' : ruling;
}

export function roadAttackSurface(
  context: RoadContext,
  sources: VehicleSources,
  broadcasts: Broadcasts,
): AttackSurface<RoadMessage> {
  const { plan, radio, positions, ledger, clock } = context;
  const { scenario, streams, clockUs } = plan;
  const inWord = wordEdits(WORD);
  /** The adversary gives its message a new generation time, so it always differs from the message that was signed. */
  const dated = (payload: Bytes) =>
    setGenerationTime(payload, Math.max(clockUs(clock.now), generationTimeIn(payload) + 1));
  const edits: Edits = {
    ...inWord,
    forge: (payload, ahead) => dated(inWord.forge(payload, ahead)),
    next: (payload) => dated(inWord.next(payload)),
  };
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
      const near = radio.neighbours(sender);
      if (near.length < 2) return undefined;
      return near.reduce((a, b) => (positions.distance(sender, b) < positions.distance(sender, a) ? b : a));
    },
    inject(packet, from) {
      const sender = senderOf(packet.message.stream);
      // Only the vehicles behind a warning's sender verify it, whoever sends it.
      const verifies = (node: number) =>
        packet.message.purpose !== 'warning' || isBehind(context, node, sender);
      const audience = sources.audienceOf(sender).filter((node) => node !== from && verifies(node));
      const message = { ...packet.message, audience };
      ledger.expect(message, message.audience);
      broadcasts.send(from, { ...packet, message });
    },
  };
}
