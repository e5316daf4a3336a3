// Packets and control messages cross the switches as frames, and are put together again at each subscriber.
import type { Control, Packet } from '../../auth/layer/packet.ts';
import type { LanLink, LinkEvent } from '../../net/link.ts';
import type { LaneServices } from '../../run/kind.ts';
import { about, instant } from '../../run/trace-events.ts';
import { frameSizes } from './framing.ts';
import type { StationMessage } from './publishers.ts';
import type { Station } from './station.ts';

/** All the frames of one packet or control message share this record. */
interface Transit {
  sent: Packet<StationMessage> | Control;
  stream: number;
  frames: number;
  /** The number of frames that each subscriber has received. */
  gathered: number[];
}

export const newTransportState = ({ scenario, streams, lan }: Station) => ({
  link: lan.newState(scenario.seed),
  /** By stream. */
  sequences: streams.map(() => ({ packets: 0, controls: 0 })),
});
export type TransportState = ReturnType<typeof newTransportState>;

export class Transport {
  readonly link: LanLink<Transit>;

  constructor(
    private readonly station: Station,
    private readonly state: TransportState,
    private readonly services: LaneServices<LinkEvent, StationMessage>,
  ) {
    const { clock, ledger, observe } = services;
    const places = observe && new Map(station.scene.links.map(({ ends }, link) => [ends, link]));
    this.link = station.lan.open<Transit>(state.link, clock, {
      received: (host, _, transit) => this.received(host, transit),
      lost(_, members, { sent }, cause) {
        if ('message' in sent) ledger.lose(sent.message, cause, members);
      },
      transmitted:
        places &&
        (({ sender: node, to, cable, start: from, end: until, payload }) => {
          // The line of switches for streams with stated hops is not drawn.
          if (!cable) return;
          const { sent, frames } = payload!;
          const message = 'message' in sent ? about(sent.message) : undefined;
          observe({
            type: 'hop',
            node,
            to: to!,
            link: places.get(cable),
            from,
            until,
            frames,
            about: message,
          });
        }),
    });
  }

  sendControl(control: Control): void {
    const { stream, note } = control;
    const { wireBytes } = this.send(control, stream, this.state.sequences[stream]!.controls++);
    this.services.ledger.sentControl(note.size, wireBytes);
  }

  /** Sends an adversary's packet from the publisher's cable or from a subscriber's. */
  inject(packet: Packet<StationMessage>, from: number): void {
    const { receivers } = this.station.streams[packet.message.stream]!;
    this.services.ledger.expect(
      packet.message,
      receivers.filter((node) => node !== from),
    );
    this.sendPacket(packet, from);
  }

  sendPacket(packet: Packet<StationMessage>, from?: number): void {
    const { stream } = packet.message;
    const { frames, wireBytes } = this.send(packet, stream, this.state.sequences[stream]!.packets++, from);
    this.services.ledger.sent(packet, frames, wireBytes);
  }

  private send(sent: Transit['sent'], stream: number, sequence: number, from?: number) {
    const { scenario, sources, streams } = this.station;
    const { clock, observe } = this.services;
    const { addressing } = sources[stream]!;
    const { sender, receivers } = streams[stream]!;
    const source = from ?? sender;
    const group = source === sender ? stream : streams.length + stream;
    const sizes = frameSizes(sent, sequence, scenario.mtuBytes, addressing, this.services.scheme);
    const transit = { sent, stream, frames: sizes.length, gathered: receivers.map(() => 0) };
    let wireBytes = 0;
    for (const bytes of sizes) {
      this.link.send(source, group, bytes, addressing.priority, transit);
      wireBytes += this.link.cost(bytes).wireBytes;
    }
    observe?.({ type: 'sent', ...instant(clock.now), sent, sequence });
    return { frames: sizes.length, wireBytes };
  }

  private received(host: number, { sent, stream, frames, gathered }: Transit): void {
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
