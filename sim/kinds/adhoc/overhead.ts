// What is routed beside the flows' packets: a scheme's roots and keys, and SCP's confirmations.
import type { Control, Packet } from '../../auth/layer/packet.ts';
import type { Envelope, Wireless } from '../../net/wireless.ts';
import type { Services } from '../../run/kind.ts';
import type { Community, FlowMessage } from './community.ts';

export type OverheadCargo = Control | { confirmation: Packet<FlowMessage> };

/** By stream of confirmations, the relay that last got one. */
export type OverheadState = Map<number, number>;

const bytesOf = (cargo: OverheadCargo): number =>
  'note' in cargo
    ? cargo.note.size
    : cargo.confirmation.message.payload.length + cargo.confirmation.authenticator.size;

export class Overhead {
  constructor(
    private readonly plan: Community,
    private readonly lastRelays: OverheadState,
    private readonly network: Pick<Wireless<OverheadCargo>, 'send' | 'forward' | 'wireBytes'>,
    private readonly services: Pick<Services<never, FlowMessage>, 'auth' | 'ledger'>,
  ) {}

  confirm(confirmation: Packet<FlowMessage>, relay: number): void {
    const { stream } = confirmation.message;
    this.lastRelays.set(stream, relay);
    this.send(stream, relay, { confirmation });
  }

  /** Roots and keys follow the route of the packets that they are for, and each relay takes note. */
  announce(control: Control): void {
    const { stream } = control;
    const to =
      this.plan.flows.find((flow) => flow.stream === stream)?.destination ?? this.lastRelays.get(stream);
    if (to !== undefined) this.send(stream, to, control);
  }

  received(node: number, cargo: OverheadCargo, envelope: Envelope): void {
    const { auth } = this.services;
    if ('note' in cargo) auth.hearControl(node, cargo);
    if (node !== envelope.destination) this.network.forward(node, envelope, bytesOf(cargo), cargo);
    else if ('confirmation' in cargo) auth.verify(node, cargo.confirmation);
  }

  private send(stream: number, to: number, cargo: OverheadCargo): void {
    const bytes = bytesOf(cargo);
    this.services.ledger.sentControl(bytes, this.network.wireBytes(bytes));
    this.network.send(this.plan.streams[stream]!.sender, to, bytes, cargo);
  }
}
