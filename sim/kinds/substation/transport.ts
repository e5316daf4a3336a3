// Packets and control messages cross the switches as frames, and are put together again at each subscriber.
import type { Control, Packet } from '../../auth/layer/packet.ts';
import {
  Ethernet,
  newLanState,
  wireBytes,
  type LanEvent,
  type LanState,
} from '../../net/ethernet/ethernet.ts';
import type { Services } from '../../run/kind.ts';
import { about, instant } from '../../run/trace-events.ts';
import { frameSizes } from './framing.ts';
import type { StationMessage } from './publishers.ts';
import type { Station } from './station.ts';

/** Shared by all the frames of one packet or control message. */
interface Transit {
  sent: Packet<StationMessage> | Control;
  frames: number;
  /** The frames that each subscriber has. */
  gathered: number[];
}

export interface TransportState {
  lan: LanState<Transit>;
  /** By stream. */
  sequences: { packets: number; controls: number }[];
}

export type TransportEvent = LanEvent<Transit>;

export const newTransportState = ({ scenario, streams, lan }: Station): TransportState => ({
  lan: newLanState(lan, scenario.seed),
  sequences: streams.map(() => ({ packets: 0, controls: 0 })),
});

const onWire = (sizes: number[]) => sizes.reduce((sum, bytes) => sum + wireBytes(bytes), 0);

export class Transport {
  private readonly ethernet: Ethernet<Transit>;

  constructor(
    private readonly station: Station,
    private readonly state: TransportState,
    private readonly services: Services<TransportEvent, StationMessage>,
  ) {
    const { clock, ledger, observe } = services;
    this.ethernet = new Ethernet(station.lan, state.lan, clock, {
      received: (host, { group, cargo }) => this.received(host, group % station.streams.length, cargo),
      dropped({ cargo: { sent } }, members, cause) {
        if ('message' in sent) ledger.lose(sent.message, cause, members);
      },
      carried:
        observe &&
        (({ from: node, to }, { cargo: { sent, frames } }, from, until) =>
          // The line of switches for streams with stated hops is not drawn.
          node < station.scene.devices.length &&
          observe({
            type: 'hop',
            node,
            to,
            from,
            until,
            frames,
            about: 'message' in sent ? about(sent.message) : undefined,
          })),
    });
  }

  handle(event: TransportEvent): void {
    this.ethernet.handle(event);
  }

  sendControl(control: Control): void {
    const sizes = this.send(control, control.stream, this.state.sequences[control.stream]!.controls++);
    this.services.ledger.sentControl(control.note.size, onWire(sizes));
  }

  /** An adversary's packet, from the publisher's cable or from a subscriber's. */
  inject(packet: Packet<StationMessage>, from: number): void {
    const { streams } = this.station;
    const { stream } = packet.message;
    const group = from === streams[stream]!.sender ? stream : streams.length + stream;
    this.services.ledger.expect(
      packet.message,
      streams[stream]!.receivers.filter((node) => node !== from),
    );
    this.sendPacket(packet, group);
  }

  sendPacket(packet: Packet<StationMessage>, group = packet.message.stream): void {
    const { ledger } = this.services;
    const { stream } = packet.message;
    const sizes = this.send(packet, stream, this.state.sequences[stream]!.packets++, group);
    ledger.sent(packet, sizes.length, onWire(sizes));
  }

  /** Returns the sizes of the frames. */
  private send(sent: Transit['sent'], stream: number, sequence: number, group = stream): number[] {
    const { scenario, sources, streams } = this.station;
    const { clock, observe } = this.services;
    const { addressing } = sources[stream]!;
    const sizes = frameSizes(sent, sequence, scenario.mtuBytes, addressing);
    const cargo = { sent, frames: sizes.length, gathered: streams[stream]!.receivers.map(() => 0) };
    const { priority } = addressing;
    for (const bytes of sizes) this.ethernet.send({ group, bytes, priority, cargo });
    observe?.({ type: 'sent', ...instant(clock.now), sent, sequence });
    return sizes;
  }

  private received(host: number, stream: number, { sent, frames, gathered }: Transit): void {
    const subscriber = this.station.streams[stream]!.receivers.indexOf(host);
    if (subscriber < 0 || ++gathered[subscriber]! < frames) return;
    const { auth, ledger } = this.services;
    if ('note' in sent) auth.hearControl(host, sent);
    else {
      ledger.arrived(sent.message, host);
      auth.verify(host, sent);
    }
  }
}
