// The adversary in an ad hoc network. It sits on the first link of a flow and shares the source's turns at the
// channel, and what it sends is routed like the source's own.
import type { Packet } from '../../auth/layer/packet.ts';
import type { RadioLink } from '../../net/link.ts';
import type { AttackSurface } from '../../run/adversary/adversary.ts';
import type { Ledger } from '../../run/ledger.ts';
import { wordEdits } from '../wireless/payload.ts';
import { WORD, type Community, type FlowMessage } from './community.ts';
import { FLOOD } from './params.ts';

export function flowGround(
  { scenario, streams, flows }: Community,
  radio: RadioLink<never>,
  ledger: Ledger,
  inject: (packet: Packet<FlowMessage>, from: number) => void,
): AttackSurface<FlowMessage> {
  const edits = wordEdits(WORD);
  return {
    scenario,
    flood: FLOOD,
    alarm: 'packet',
    placeOf: (stream) => streams[stream]!.sender,
    edits: () => edits,
    isAlarm: () => false,
    /** The first relay or, where there is none, a neighbour of the destination. */
    insider({ flow, tapped }) {
      const { source, destination } = flows[flow]!;
      return [tapped!.by, ...radio.neighbours(destination)].find(
        (node) => node !== source && node !== destination,
      );
    },
    inject(packet, from) {
      ledger.expect(packet.message, [flows[packet.message.flow]!.destination]);
      inject(packet, from);
    },
  };
}
