// Broadcasts the vehicles' packets, and hands each broadcast to the vehicles that receive it.
import type { Control, Packet } from '../../auth/layer/packet.ts';
import { isInjected } from '../../auth/protocol.ts';
import { PRIORITY, type Reception } from '../../net/link.ts';
import { instant } from '../../run/trace-events.ts';
import { receiversOf } from '../wireless/channel-monitor.ts';
import type { Certificates } from './certificates.ts';
import type { CongestionControl } from './congestion.ts';
import type { RoadContext, RoadMessage, RoadPayload } from './road.ts';
import type { SidelinkCounts } from './sidelink.ts';
import type { Warnings } from './warnings.ts';

export const isRelayed = (message: RoadMessage): boolean =>
  message.purpose === 'warning' && !isInjected(message);

export class Broadcasts {
  constructor(
    private readonly context: RoadContext,
    private readonly certificates: Certificates,
    private readonly warnings: Warnings,
    private readonly congestion: CongestionControl,
    private readonly counts: SidelinkCounts,
  ) {}

  send(from: number, packet: Packet<RoadMessage>): void {
    const { message } = packet;
    const { radio, ledger, clock, observe } = this.context;
    const bytes = this.bytesOf(packet);
    const { frames, wireBytes, subchannels = 0 } = radio.cost(bytes);
    ledger.sent(packet, frames, wireBytes);
    if (!isInjected(message) && ledger.counts(message.createdAt)) {
      ledger.sentControl(this.certificates.bytesFor(message), 0);
      this.counts.messages++;
      this.counts.subchannels += subchannels;
      if (frames > 1) this.counts.segmented++;
    }
    observe?.({ type: 'sent', ...instant(clock.now), sent: packet, sequence: message.serial });
    const priority = isRelayed(message) ? PRIORITY.critical : PRIORITY.routine;
    // Vehicles that verify the same message finish in the same nanosecond, which real processors do not. Without a
    // backoff, the messages that were waiting to be signed would then all collide. Commands are exempt, because only
    // the leader sends them.
    if (packet.phases.wait > 0 && message.purpose !== 'command') radio.forceBackoff(from, priority);
    radio.send(from, isRelayed(message) ? radio.neighbours(from) : message.audience, bytes, priority, packet);
  }

  repeat(node: number, warning: Packet<RoadMessage>): void {
    const { radio } = this.context;
    radio.send(node, radio.neighbours(node), this.bytesOf(warning), PRIORITY.critical, warning);
  }

  announce(control: Control): void {
    const { plan, radio, ledger } = this.context;
    const { sender } = plan.streams[control.stream]!;
    const { size } = control.note;
    ledger.sentControl(size, radio.cost(size).wireBytes);
    radio.send(sender, radio.neighbours(sender), size, PRIORITY.routine, control);
  }

  over(sender: number, sent: RoadPayload, reception: Reception): void {
    const { audience, losses } = reception;
    const { ledger, auth, observe, clock } = this.context;
    observe?.({ type: 'missed', ...instant(clock.now), nodes: audience.filter((_, i) => losses[i]) });
    if (this.congestion.isOn) this.congestion.hear(sender, receiversOf(reception));
    if ('note' in sent) {
      for (const node of receiversOf(reception)) auth.hearControl(node, sent);
      return;
    }
    const { message } = sent;
    const job = auth.packetJob(sent);
    const holders: number[] = [];
    const arrive = (node: number) => {
      ledger.arrived(message, node);
      if (!this.certificates.verify(node, job)) holders.push(node);
    };
    if (isRelayed(message)) {
      for (const node of receiversOf(reception)) if (this.warnings.hear(node, sender, message)) arrive(node);
    } else {
      for (let i = 0; i < audience.length; i++) {
        const loss = losses[i];
        if (loss) ledger.loseAt(message, audience[i]!, loss);
        else arrive(audience[i]!);
      }
    }
    this.certificates.awaitStale(message, holders);
  }

  private bytesOf({ message, authenticator }: Packet<RoadMessage>): number {
    return message.payload.length + authenticator.size + this.certificates.bytesFor(message);
  }
}
