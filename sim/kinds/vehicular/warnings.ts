// An emergency-braking warning travels back along the road. Each vehicle behind verifies it and then waits. The farther
// it is from the vehicle that it heard, the shorter the wait. It then repeats the same signed message, unless it has
// heard a repeat meanwhile.
import type { Judgement, Packet } from '../../auth/layer/packet.ts';
import { randomStream, uniform } from '../../engine/random.ts';
import { fromMs, fromS } from '../../engine/time.ts';
import { isBehind, type RoadContext, type RoadMessage } from './road.ts';

const LONGEST_WAIT_MS = 10;
const WAIT_JITTER_MS = 1;
/** A warning that has not reached a vehicle by now never will. */
export const WARNING_LIFE_S = 1;

export interface Receipt {
  /** The number of relays that the warning had passed. */
  relays: number;
  fromM: number;
  repeated: boolean;
}

export type WarningEvent =
  | { type: 'warning-repeat'; node: number; packet: Packet<RoadMessage> }
  | { type: 'warning-over'; id: number };

export const newWarningsState = (seed: number) => ({
  /** By message, what each vehicle has heard. */
  live: new Map<number, { message: RoadMessage; heard: Map<number, Receipt> }>(),
  random: randomStream(seed, 'warning-relay'),
});
export type WarningsState = ReturnType<typeof newWarningsState>;

export class Warnings {
  constructor(
    private readonly context: RoadContext<WarningEvent>,
    private readonly state: WarningsState,
    private readonly repeat: (node: number, packet: Packet<RoadMessage>) => void,
  ) {}

  audience(braking: number): number[] {
    const { radio, positions, plan } = this.context;
    return [...plan.names.keys()].filter(
      (node) =>
        node !== braking &&
        radio.isOn(node) &&
        positions.distance(node, braking) <= plan.scenario.warningM &&
        isBehind(this.context, node, braking),
    );
  }

  begin(message: RoadMessage): void {
    const { clock } = this.context;
    this.state.live.set(message.id, { message, heard: new Map() });
    clock.at(clock.now + fromS(WARNING_LIFE_S), { type: 'warning-over', id: message.id });
  }

  /** Returns whether the warning is meant for this vehicle and reaches it for the first time. */
  hear(node: number, from: number, message: RoadMessage): boolean {
    const heard = this.state.live.get(message.id)?.heard;
    if (!heard || !message.audience.includes(node)) return false;
    const earlier = heard.get(node);
    if (earlier) earlier.repeated = true;
    else
      heard.set(node, {
        relays: (heard.get(from)?.relays ?? -1) + 1,
        fromM: this.context.positions.distance(node, from),
        repeated: false,
      });
    return !earlier;
  }

  /** Returns the relays that the warning had passed. */
  judged({ node, result, message, authenticator, phases }: Judgement<RoadMessage>): number {
    const receipt = this.state.live.get(message.id)?.heard.get(node);
    if (!receipt) return 0;
    if (result === 'accepted') {
      const { clock, plan } = this.context;
      const nearness = Math.max(0, 1 - receipt.fromM / plan.scenario.rangeM);
      const waitNs = fromMs(LONGEST_WAIT_MS * nearness + WAIT_JITTER_MS * uniform(this.state.random));
      clock.at(clock.now + waitNs, {
        type: 'warning-repeat',
        node,
        packet: { message, authenticator, phases },
      });
    }
    return receipt.relays;
  }

  handle(event: WarningEvent): void {
    const { live } = this.state;
    if (event.type === 'warning-repeat') {
      if (live.get(event.packet.message.id)?.heard.get(event.node)?.repeated === false)
        this.repeat(event.node, event.packet);
      return;
    }
    const { message, heard } = live.get(event.id)!;
    live.delete(event.id);
    this.context.ledger.lose(
      message,
      'not-relayed',
      message.audience.filter((node) => !heard.has(node)),
    );
  }
}
