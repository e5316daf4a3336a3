// One lane's substation: publishers hand messages to the scheme, whose packets cross the switches as
// frames and are put together again at each subscriber.
import type { Control, Judgement, Packet } from '../../auth/packet.ts';
import type { Stream } from '../../auth/protocol.ts';
import { fromS } from '../../engine/time.ts';
import {
  Ethernet,
  newLanState,
  wireBytes,
  type Lan,
  type LanEvent,
  type LanState,
} from '../../net/ethernet/ethernet.ts';
import { Adversary, newAdversaryState, type AdversaryState, type JunkEvent } from '../adversary/adversary.ts';
import { Freshness, type FreshnessState } from '../adversary/freshness.ts';
import { meansOf } from '../adversary/means.ts';
import type { Services, World } from '../kind.ts';
import { about, type Mark } from '../marks.ts';
import { frameSizes } from './framing.ts';
import { FLOOD, type Substation } from './params.ts';
import {
  newPublishersState,
  Publishers,
  type PublisherEvent,
  type PublishersState,
  type StationMessage,
} from './publishers.ts';
import type { Publication, Source } from './source.ts';
import type { StationScene } from './station.ts';
import {
  eventsResult,
  newSubscribersState,
  notePublished,
  noteVerified,
  workBreaker,
  type SubscribersState,
} from './subscribers.ts';

export interface Station {
  scenario: Substation;
  scene: StationScene;
  sources: Source[];
  streams: Stream[];
  lan: Lan;
}

/** Shared by all the frames of one packet or control message. */
interface Transit {
  sent: Packet<StationMessage> | Control;
  frames: number;
  /** The frames that each subscriber has. */
  gathered: number[];
}

export interface StationState {
  publishers: PublishersState;
  subscribers: SubscribersState;
  adversary: AdversaryState<StationMessage>;
  freshness: FreshnessState;
  lan: LanState<Transit>;
  /** By stream. */
  sequences: { packets: number; controls: number }[];
}

export type StationEvent =
  PublisherEvent | LanEvent<Transit> | JunkEvent | { type: 'intervention'; index: number };

export const newStationState = ({ scenario, scene, streams, lan }: Station): StationState => ({
  publishers: newPublishersState(scenario.seed, scene.bays),
  subscribers: newSubscribersState(streams, scene.bays),
  adversary: newAdversaryState(),
  freshness: new Map(),
  lan: newLanState(lan, scenario.seed),
  sequences: streams.map(() => ({ packets: 0, controls: 0 })),
});

const onWire = (sizes: number[]) => sizes.reduce((sum, bytes) => sum + wireBytes(bytes), 0);

export class StationWorld implements World<StationEvent, StationMessage> {
  private readonly publishers: Publishers;
  private readonly ethernet: Ethernet<Transit>;
  private readonly adversary: Adversary<StationMessage>;
  private readonly freshness: Freshness<StationMessage>;

  constructor(
    private readonly station: Station,
    private readonly state: StationState,
    private readonly services: Services<StationEvent, StationMessage>,
  ) {
    const { clock, ledger, observe } = services;
    this.publishers = new Publishers(station.scenario, station.sources, state.publishers, clock, {
      published: (stream, publication) => this.published(stream, publication),
      faulted: (bay, on) => observe?.(this.flag('fault', bay, on)),
    });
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
    const { scenario, sources, streams } = station;
    this.freshness = new Freshness(scenario, state.freshness, clock, (last, { message }) =>
      sources[message.stream]!.payloads.follows(last, message.payload),
    );
    this.adversary = new Adversary(
      {
        scenario,
        flood: FLOOD,
        alarm: 'trip',
        placeOf: (stream) => sources[stream]!.bay + 1,
        edits: (stream) => sources[stream]!.payloads,
        isAlarm: ({ trips }) => trips,
        insider: ({ stream }) => streams[stream]!.receivers.slice(0, -1)[0],
        inject: (packet, from) => this.inject(packet, from),
      },
      state.adversary,
      meansOf(services),
    );
  }

  start(): void {
    this.publishers.start(this.station.scene.recorded);
    this.station.scenario.interventions.forEach(({ atS }, index) =>
      this.services.clock.at(fromS(atS), { type: 'intervention', index }),
    );
  }

  handle(event: StationEvent): void {
    if (event.type === 'lan-frame' || event.type === 'lan-port-free') this.ethernet.handle(event);
    else if (event.type === 'intervention') this.intervene(event.index);
    else if (event.type === 'junk') this.adversary.handle(event);
    else this.publishers.handle(event);
  }

  transmit(packet: Packet<StationMessage>): void {
    if (this.adversary.isPresent) this.adversary.intercept(packet, (passed) => this.sendPacket(passed));
    else this.sendPacket(packet);
  }

  transmitControl(control: Control): void {
    const sizes = this.send(control, control.stream, this.state.sequences[control.stream]!.controls++);
    this.services.ledger.sentControl(control.note.size, onWire(sizes));
  }

  judged(authenticated: Judgement<StationMessage>): void {
    const { clock, ledger, observe } = this.services;
    const judgement = this.freshness.review(authenticated);
    ledger.judged(judgement);
    if (judgement.result !== 'accepted') return;
    const { message, node } = judgement;
    const { scene, sources, streams } = this.station;
    const { subscribers } = this.state;
    const subscriber = streams[message.stream]!.receivers.indexOf(node);
    if (ledger.counts(message.eventAt))
      noteVerified(subscribers, message, subscriber, clock.now, ledger.deadlineOf(message));
    const bay = scene.devices[node]!.bay ?? sources[message.stream]!.bay;
    // A genuine message says beside its bytes what they hold, which saves decoding them.
    const trips = message.attack ? sources[message.stream]!.payloads.trips(message.payload) : message.trips;
    const moves = workBreaker(subscribers, bay, message.stream, trips);
    if (moves) observe?.(this.flag('breaker-open', bay, trips));
    const isFalseTrip = trips && message.attack === 'forged';
    if (!message.attack || !(moves || isFalseTrip)) return;
    const effect = !moves ? 'breakersHeld' : trips ? 'breakersOpened' : 'breakersClosed';
    ledger.book.caused(message, effect);
    observe?.({ type: 'effect', from: clock.now, until: clock.now, node, effect, about: about(message) });
  }

  standingMarks(): Mark[] {
    const { publishers, subscribers } = this.state;
    return publishers.bays.flatMap(({ faultedPhase }, bay) => [
      this.flag('fault', bay, faultedPhase !== null),
      this.flag('breaker-open', bay, subscribers.tripping[bay]!.size > 0),
    ]);
  }

  report(): object {
    return { events: eventsResult(this.state.subscribers) };
  }

  private published(stream: number, { pdu, title, trips, event, eventAt }: Publication): void {
    const { clock, auth, ledger } = this.services;
    const message = {
      id: ledger.nextId(),
      stream,
      createdAt: clock.now,
      title,
      payload: pdu,
      trips,
      event,
      eventAt,
    };
    ledger.expect(message, this.station.streams[stream]!.receivers);
    if (ledger.counts(message.eventAt)) notePublished(this.state.subscribers, message);
    auth.sign(message);
  }

  private intervene(index: number): void {
    const { kind, bay } = this.station.scenario.interventions[index]!;
    const { trippable } = this.station.scene;
    if (kind === 'trip') this.publishers.fault(bay === undefined ? trippable[0]! : bay - 1);
    else if (kind === 'storm') for (const each of trippable) this.publishers.fault(each);
    else this.adversary.begin(index, bay);
  }

  private inject(packet: Packet<StationMessage>, from: number): void {
    const { streams } = this.station;
    const { stream } = packet.message;
    const group = from === streams[stream]!.sender ? stream : streams.length + stream;
    this.services.ledger.expect(
      packet.message,
      streams[stream]!.receivers.filter((node) => node !== from),
    );
    this.sendPacket(packet, group);
  }

  private sendPacket(packet: Packet<StationMessage>, group = packet.message.stream): void {
    const { ledger } = this.services;
    const { stream } = packet.message;
    const sizes = this.send(packet, stream, this.state.sequences[stream]!.packets++, group);
    ledger.sent(packet, sizes.length, onWire(sizes));
  }

  /** Returns the sizes of the frames. */
  private send(sent: Transit['sent'], stream: number, sequence: number, group = stream): number[] {
    const { scenario, sources, streams } = this.station;
    const { clock, observe } = this.services;
    const sizes = frameSizes(sent, sequence, scenario.mtuBytes);
    const cargo = { sent, frames: sizes.length, gathered: streams[stream]!.receivers.map(() => 0) };
    const { priority } = sources[stream]!.addressing;
    for (const bytes of sizes) this.ethernet.send({ group, bytes, priority, cargo });
    observe?.({ type: 'sent', from: clock.now, until: clock.now, sent, sequence });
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

  private flag(flag: 'fault' | 'breaker-open', bay: number, on: boolean): Mark {
    const { now } = this.services.clock;
    return { type: 'flag', from: now, until: now, flag, place: bay, on };
  }
}
