// The substation world of one lane. It connects the publishers, the subscribers and the adversary to the scheme and the
// switches.
import type { Control, Judgement, Packet } from '../../auth/layer/packet.ts';
import type { Delivery } from '../../engine/delivery.ts';
import { splitRestartTime } from '../../formats/iec61850/restart-time.ts';
import type { LinkEvent } from '../../net/link.ts';
import { Adversary, newAdversaryState, type JunkEvent } from '../../run/adversary/adversary.ts';
import { Freshness, type FreshnessState } from '../../run/adversary/freshness.ts';
import { capabilitiesOf } from '../../run/adversary/capabilities.ts';
import type { LaneServices, World } from '../../run/kind.ts';
import type { TraceEvent } from '../../run/trace-events.ts';
import { LoadMeter, type LoadEvent, type LoadState } from './load.ts';
import { FLOOD } from './params.ts';
import { newPublishersState, Publishers, type PublisherEvent, type StationMessage } from './publishers.ts';
import type { Publication } from './source.ts';
import { bayEvent, type Station } from './station.ts';
import { newLeastTimes, noteTimes, overloadedProcessors } from './steady-load.ts';
import { newSubscribersState, Subscribers } from './subscribers.ts';
import { countShares, newTransferState } from './transfer-times.ts';
import { newTransportState, Transport } from './transport.ts';

export type StationEvent = PublisherEvent | LinkEvent | LoadEvent | JunkEvent;

export const newStationState = (station: Station) => ({
  publishers: newPublishersState(station.scenario.seed, station.scene.bays),
  subscribers: newSubscribersState(station),
  adversary: newAdversaryState<StationMessage>(),
  freshness: [] as FreshnessState,
  transport: newTransportState(station),
  load: [] as LoadState,
  leastTimes: newLeastTimes(station),
  transferTimes: newTransferState(station),
});

export type StationState = ReturnType<typeof newStationState>;

export class StationWorld implements World<StationEvent, StationMessage> {
  private readonly publishers: Publishers;
  private readonly subscribers: Subscribers;
  private readonly transport: Transport;
  private readonly load: LoadMeter;
  private readonly adversary: Adversary<StationMessage>;
  private readonly freshness: Freshness<StationMessage>;

  constructor(
    private readonly station: Station,
    private readonly state: StationState,
    private readonly services: LaneServices<StationEvent, StationMessage>,
  ) {
    const { clock, observe } = services;
    this.publishers = new Publishers(station.scenario, station.sources, state.publishers, clock, {
      published: (stream, publication) => this.published(stream, publication),
      faulted: (bay, on) => observe?.(bayEvent('fault', bay, on, clock.now)),
    });
    this.transport = new Transport(station, state.transport, services);
    this.load = new LoadMeter(station, state.load, services, this.transport.link);
    this.subscribers = new Subscribers(station, state.subscribers, services);
    const { scenario, sources, streams } = station;
    this.freshness = new Freshness(
      scenario.freshnessCheck,
      state.freshness,
      clock,
      (last, message, arrivedAt) =>
        sources[message.stream]!.payloads.follows(last, message.payload, arrivedAt),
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
        inject: (packet, from) => this.transport.inject(packet, from),
      },
      state.adversary,
      capabilitiesOf(services),
    );
  }

  start(): void {
    this.load.start();
    this.publishers.start(this.station.scene.recorded);
  }

  handle(event: StationEvent): void {
    if (event.type === 'junk') this.adversary.handle(event);
    else if (event.type === 'publish' || event.type === 'random-fault' || event.type === 'fault-over')
      this.publishers.handle(event);
    else if (event.type === 'load-reading') this.load.takeReading();
    else this.transport.link.handle(event);
  }

  intervene(index: number): void {
    const { kind, bay } = this.station.scenario.interventions[index]!;
    const { trippable } = this.station.scene;
    if (kind === 'trip') this.publishers.fault(bay === undefined ? trippable[0]! : bay - 1);
    else if (kind === 'storm') for (const each of trippable) this.publishers.fault(each);
    // The link model and the key server were given the times of their own interventions.
    else if (kind !== 'fail-link' && kind !== 'miss-key') this.adversary.begin(index, bay);
  }

  transmit(packet: Packet<StationMessage>): void {
    this.adversary.intercept(packet, (passed) => this.transport.sendPacket(passed));
  }

  transmitControl(control: Control): void {
    this.transport.sendControl(control);
  }

  judged(authenticated: Judgement<StationMessage>): void {
    const judgement = this.freshness.review(authenticated);
    this.services.ledger.judged(judgement);
    if (judgement.result === 'accepted' && !judgement.overtaken)
      this.subscribers.accept(judgement.node, judgement.message);
  }

  settled({ stream, attack, createdAt }: StationMessage, _: number, delivery: Delivery): void {
    if (!attack) noteTimes(this.state.leastTimes, this.station, delivery);
    const times = this.state.transferTimes[stream];
    if (times && !attack && this.services.ledger.counts(createdAt))
      countShares(times, delivery, this.station.scenario.stackDelayUs);
  }

  stateEvents(): TraceEvent[] {
    const { now } = this.services.clock;
    return this.state.publishers.bays.flatMap(({ faultedPhase }, bay) => [
      bayEvent('fault', bay, faultedPhase !== null, now),
      bayEvent('breaker-open', bay, this.subscribers.isOpen(bay), now),
    ]);
  }

  report() {
    const transferTimes = structuredClone(this.state.transferTimes.filter((times) => times !== undefined));
    return {
      events: this.subscribers.report(),
      transferTimes,
      ...this.load.report(),
      overloadedProcessors: overloadedProcessors(
        this.state.leastTimes,
        this.station,
        this.services.auth.setup,
      ),
    };
  }

  private published(stream: number, { pdu, securedOnly, title, trips, event, eventAt }: Publication): void {
    const { auth, ledger, scheme } = this.services;
    const isBare = securedOnly && scheme.capabilities.proves === 'nothing';
    const payload = isBare ? splitRestartTime(pdu).pdu : pdu;
    const message = ledger.newMessage({ stream, title, payload, trips, event, eventAt });
    ledger.expect(message, this.station.streams[stream]!.receivers);
    this.subscribers.expect(message);
    auth.sign(message);
  }
}
