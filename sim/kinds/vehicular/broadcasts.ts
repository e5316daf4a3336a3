// What vehicles put on the air, and what each does with a broadcast that it hears.
import type { Control, Packet } from '../../auth/layer/packet.ts';
import { isInjected } from '../../auth/protocol.ts';
import type { Reception, Wireless } from '../../net/wireless.ts';
import type { Services } from '../../run/kind.ts';
import { instant } from '../../run/trace-events.ts';
import { hearersIn } from '../wireless/channel-monitor.ts';
import type { Certificates } from './certificates.ts';
import type { RoadMessage, RoadPlan } from './road.ts';
import type { Warnings } from './warnings.ts';

export type Cargo = Packet<RoadMessage> | Control;

export const isRelayed = (message: RoadMessage): boolean =>
  message.purpose === 'warning' && !isInjected(message);

export class Broadcasts {
  constructor(
    private readonly plan: RoadPlan,
    private readonly network: Wireless<Cargo>,
    private readonly services: Services<never, RoadMessage>,
    private readonly certificates: Certificates,
    private readonly warnings: Warnings<Cargo>,
  ) {}

  send(from: number, packet: Packet<RoadMessage>): void {
    const { message } = packet;
    const { network } = this;
    const { ledger, clock, observe } = this.services;
    const bytes = this.bytesOf(packet);
    ledger.sent(packet, network.frames(bytes), network.wireBytes(bytes));
    if (!isInjected(message) && ledger.counts(message.createdAt))
      ledger.sentControl(this.certificates.bytesFor(message), 0);
    observe?.({ type: 'sent', ...instant(clock.now), sent: packet, sequence: message.serial });
    const accessClass = isRelayed(message) ? 'critical' : 'routine';
    // Vehicles that check the same message finish in the same nanosecond, which real processors do not. Unless a
    // backoff parts them, all that was waiting to be signed collides. Only the leader sends commands.
    if (packet.phases.wait > 0 && message.purpose !== 'command') network.hesitate(from, accessClass);
    network.broadcast(from, bytes, packet, accessClass, isRelayed(message) ? undefined : message.audience);
  }

  repeat(node: number, warning: Packet<RoadMessage>): void {
    this.network.broadcast(node, this.bytesOf(warning), warning, 'critical');
  }

  announce(control: Control): void {
    const { size } = control.note;
    this.services.ledger.sentControl(size, this.network.wireBytes(size));
    this.network.broadcast(this.plan.streams[control.stream]!.sender, size, control);
  }

  over(sender: number, cargo: Cargo, reception: Reception): void {
    const { audience, losses } = reception;
    const { ledger, auth, observe, clock } = this.services;
    observe?.({ type: 'missed', ...instant(clock.now), nodes: audience.filter((_, i) => losses[i]) });
    if ('note' in cargo || isRelayed(cargo.message)) {
      for (const node of hearersIn(reception)) {
        if ('note' in cargo) auth.hearControl(node, cargo);
        else if (this.warnings.hear(node, sender, cargo.message)) this.arrive(node, cargo);
      }
      return;
    }
    for (let i = 0; i < audience.length; i++) {
      const loss = losses[i];
      if (loss) ledger.lose(cargo.message, loss, [audience[i]!]);
      else this.arrive(audience[i]!, cargo);
    }
  }

  private arrive(node: number, packet: Packet<RoadMessage>): void {
    this.services.ledger.arrived(packet.message, node);
    this.certificates.verify(node, packet);
  }

  private bytesOf({ message, authenticator }: Packet<RoadMessage>): number {
    return message.payload.length + authenticator.size + this.certificates.bytesFor(message);
  }
}
