// Routes the traffic that belongs to no flow: a scheme's roots and keys, and SCP's confirmations.
import type { Control, Packet } from '../../auth/layer/packet.ts';
import type { NetworkPort } from '../../net/routing/network.ts';
import type { Envelope } from '../../net/routing/router.ts';
import type { LaneServices } from '../../run/kind.ts';
import type { AdhocPlan, FlowMessage } from './plan.ts';

export type OverheadPayload = Control | { confirmation: Packet<FlowMessage> };

/** By stream of confirmations, the relay that last got one. */
export type OverheadState = Map<number, number>;

const bytesOf = (payload: OverheadPayload): number =>
  'note' in payload
    ? payload.note.size
    : payload.confirmation.message.payload.length + payload.confirmation.authenticator.size;

export class Overhead {
  constructor(
    private readonly plan: AdhocPlan,
    private readonly lastRelays: OverheadState,
    private readonly network: NetworkPort<OverheadPayload>,
    private readonly services: Pick<LaneServices<never, FlowMessage>, 'auth' | 'ledger'>,
  ) {}

  confirm(confirmation: Packet<FlowMessage>, relay: number): void {
    const { stream } = confirmation.message;
    this.lastRelays.set(stream, relay);
    this.send(stream, relay, { confirmation });
  }

  /** Roots and keys follow the route of the packets that they are for, and each relay on the way also receives them. */
  announce(control: Control): void {
    const { stream } = control;
    const to =
      this.plan.flows.find((flow) => flow.stream === stream)?.destination ?? this.lastRelays.get(stream);
    if (to !== undefined) this.send(stream, to, control);
  }

  received(node: number, payload: OverheadPayload, envelope: Envelope): void {
    const { auth } = this.services;
    if ('note' in payload) auth.hearControl(node, payload);
    if (node !== envelope.destination) this.network.forward(node, envelope, bytesOf(payload), payload);
    else if ('confirmation' in payload) auth.verify(node, payload.confirmation);
  }

  private send(stream: number, to: number, payload: OverheadPayload): void {
    const bytes = bytesOf(payload);
    this.services.ledger.sentControl(bytes, this.network.radio.cost(bytes).wireBytes);
    this.network.send(this.plan.streams[stream]!.sender, to, bytes, payload);
  }
}
