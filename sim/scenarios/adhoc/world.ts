// One lane's ad hoc network: it joins the applications, the relays and the newcomers to the radio.
import type { Control, Judgement, Packet } from '../../auth/packet.ts';
import { isInjected } from '../../auth/protocol.ts';
import type { Delivery } from '../../engine/delivery.ts';
import { sum } from '../../engine/math.ts';
import { fromS } from '../../engine/time.ts';
import {
  newWireless,
  Wireless,
  type Envelope,
  type WirelessEvent,
  type WirelessState,
} from '../../net/wireless.ts';
import { Adversary, newAdversaryState, type AdversaryState, type JunkEvent } from '../adversary/adversary.ts';
import { meansOf } from '../adversary/means.ts';
import { isAttack } from '../adversary/params.ts';
import { trafficEnd } from '../common-params.ts';
import type { Services, World } from '../kind.ts';
import type { Mark } from '../marks.ts';
import { Air, airMark, type MeterState } from '../wireless/air.ts';
import { flowGround } from './attacks.ts';
import type { Community, Flow, FlowMessage } from './community.ts';
import {
  Forwarding,
  newForwardingState,
  type ForwardingChore,
  type ForwardingState,
  type Parcel,
} from './forwarding.ts';
import { Joining, newJoiningState, type JoinCargo, type JoinEvent, type JoiningState } from './joining.ts';
import {
  measureDelivery,
  measuresResult,
  newMeasuresState,
  type AdhocResult,
  type MeasuresState,
} from './measures.ts';
import { newSourcesState, Sources, type SourceEvent, type SourcesState } from './sources.ts';

type Cargo = Parcel | Control | JoinCargo | { confirmation: Packet<FlowMessage> };

export interface AdhocState {
  network: WirelessState<Cargo>;
  sources: SourcesState;
  forwarding: ForwardingState;
  joining: JoiningState;
  adversary: AdversaryState<FlowMessage>;
  measures: MeasuresState;
  meter: MeterState;
  /** By stream of confirmations, the relay that last got one. */
  lastRelays: Map<number, number>;
}

export type AdhocEvent =
  | WirelessEvent
  | SourceEvent
  | JoinEvent
  | { type: 'window' }
  | JunkEvent
  | { type: 'intervention'; index: number };

export const newAdhocState = (plan: Community): AdhocState => ({
  network: newWireless(plan.config),
  sources: newSourcesState(plan),
  forwarding: newForwardingState(),
  joining: newJoiningState(plan.config.seed),
  adversary: newAdversaryState(),
  measures: newMeasuresState(),
  meter: { window: [] },
  lastRelays: new Map(),
});

export class AdhocWorld implements World<AdhocEvent, FlowMessage> {
  private readonly network: Wireless<Cargo>;
  private readonly air: Air<Cargo, FlowMessage>;
  private readonly sources: Sources;
  private readonly forwarding: Forwarding;
  private readonly joining: Joining;
  private readonly adversary: Adversary<FlowMessage>;

  constructor(
    private readonly plan: Community,
    private readonly state: AdhocState,
    private readonly services: Services<AdhocEvent, FlowMessage>,
  ) {
    const { clock, auth, ledger, observe } = services;
    const { routes } = state.measures;
    this.network = new Wireless(plan.config, state.network, clock, {
      received: (node, _, cargo, envelope) => this.received(node, cargo, envelope),
      dropped(cargo, _, reason) {
        if ('packet' in cargo) ledger.lose(cargo.packet.message, reason);
      },
      broadcastOver: (_, cargo, { audience, losses, others }) => {
        if (!('join' in cargo)) return;
        for (const node of [...audience.filter((__, i) => !losses[i]), ...others])
          this.joining.heardCertificate(node, cargo.joiner);
      },
      transmitted:
        observe &&
        ((frame) => {
          if (frame.kind !== 'ack' && frame.kind !== 'hello')
            observe(
              airMark(frame, frame.cargo && 'packet' in frame.cargo ? frame.cargo.packet.message : undefined),
            );
        }),
      routeFound: () => {
        routes.found++;
        this.showRoutes();
      },
      routeBroken: (node, destination) => {
        if (
          !plan.flows.some(
            (flow) => flow.source === node && flow.destination === destination && this.isActive(flow),
          )
        )
          return;
        routes.broken++;
        this.showRoutes();
      },
    });
    this.air = new Air(this.network, auth, clock, state.meter);
    this.joining = new Joining(plan, state.joining, this.network, services);
    this.sources = new Sources(plan, state.sources, services, (message, signed) =>
      this.forwarding.originate(message, signed),
    );
    this.forwarding = new Forwarding(plan, state.forwarding, services, {
      send: (node, parcel, envelope) => this.send(node, parcel, envelope),
      nextHop: (node, destination) => this.network.nextHop(node, destination),
      tap: plan.scenario.interventions.some(isAttack)
        ? (packet, pass) => this.adversary.intercept(packet, pass)
        : undefined,
      delivered: (parcel) => {
        if (ledger.counts(parcel.packet.message.createdAt))
          measureDelivery(state.measures, parcel.packet.message, clock.now);
        this.sources.delivered(parcel);
      },
    });
    this.adversary = new Adversary(
      flowGround(plan, this.network, ledger, (packet, from) => this.forwarding.inject(packet, from)),
      state.adversary,
      { ...meansOf(services), overheard: (packet) => this.forwarding.overheard(packet) },
    );
  }

  start(): void {
    const { scenario } = this.plan;
    const { clock } = this.services;
    this.network.start();
    this.joining.start();
    for (const at of [fromS(scenario.warmupS), trafficEnd(scenario)]) clock.at(at, { type: 'window' });
    this.sources.start();
    scenario.interventions.forEach(({ atS }, index) => clock.at(fromS(atS), { type: 'intervention', index }));
  }

  handle(event: AdhocEvent): void {
    switch (event.type) {
      case 'flow-packet':
        this.sources.handle(event);
        break;
      case 'window':
        this.air.markWindow();
        break;
      case 'intervention':
        this.intervene(event.index);
        break;
      case 'junk':
        this.adversary.handle(event);
        break;
      case 'join':
      case 'join-agree':
      case 'join-flood':
        this.joining.handle(event);
        if (event.type === 'join') this.services.observe?.(this.air.nodeMark(event.node));
        break;
      default:
        this.network.handle(event);
    }
  }

  transmit(packet: Packet<FlowMessage>): void {
    const { stream, confirmsTo, payload } = packet.message;
    if (confirmsTo === undefined) {
      this.forwarding.signed(packet);
      return;
    }
    this.state.measures.confirmations.sent++;
    this.state.lastRelays.set(stream, confirmsTo);
    this.sendOverhead(stream, confirmsTo, payload.length + packet.authenticator.size, {
      confirmation: packet,
    });
  }

  /** Roots and keys follow the route of the packets that they are for, and each relay takes note. */
  transmitControl(control: Control): void {
    const { stream, note } = control;
    const to =
      this.plan.flows.find((flow) => flow.stream === stream)?.destination ??
      this.state.lastRelays.get(stream);
    if (to !== undefined) this.sendOverhead(stream, to, note.size, control);
  }

  judged(judgement: Judgement<FlowMessage>): void {
    if (judgement.message.confirmsTo === undefined) this.forwarding.judged(judgement);
    else if (judgement.result === 'accepted') this.state.measures.confirmations.verified++;
  }

  chores() {
    return {
      works: [...this.forwarding.works, ...this.joining.works],
      only: this.plan.scenario.protocol === 'path',
    };
  }

  choreDone(then: ForwardingChore | { joiner: number; node: number }): void {
    if ('step' in then) this.forwarding.choreDone(then);
    else this.joining.certificateChecked(then);
  }

  settled(message: FlowMessage, _: number, delivery: Delivery): void {
    if (!isInjected(message)) this.sources.settled(message, delivery);
  }

  sample(): Record<string, number> {
    return this.air.sample();
  }

  standingMarks(): Mark[] {
    return [...this.air.nodeMarks(), ...this.routeMarks()];
  }

  report(): AdhocResult {
    const counts = Object.values(this.network.routingCounts);
    const { measures } = this.state;
    return {
      ...this.air.report(),
      ...measuresResult(measures, this.plan.scenario.durationS),
      routing: {
        ...measures.routes,
        messages: sum(counts.map(({ messages }) => messages)),
        bytes: sum(counts.map(({ bytes }) => bytes)),
      },
      joins: this.joining.report(),
    };
  }

  private send(node: number, parcel: Parcel, envelope?: Envelope): void {
    const { network, services } = this;
    const { packet } = parcel;
    const { message } = packet;
    const extraBytes = this.forwarding.extraBytes(parcel);
    const bytes = message.payload.length + packet.authenticator.size + extraBytes;
    services.observe?.({
      type: 'sent',
      from: services.clock.now,
      until: services.clock.now,
      sent: packet,
      sequence: message.serial,
    });
    if (envelope) {
      network.forward(node, envelope, bytes, parcel);
      return;
    }
    services.ledger.sent(packet, network.frames(bytes), network.wireBytes(bytes));
    if (!isInjected(message) && services.ledger.counts(message.createdAt))
      services.ledger.sentControl(extraBytes, 0);
    network.send(node, this.plan.flows[message.flow]!.destination, bytes, parcel);
    if (message.serial === 0) this.showRoutes();
  }

  private sendOverhead(stream: number, to: number, bytes: number, cargo: Cargo): void {
    this.services.ledger.sentControl(bytes, this.network.wireBytes(bytes));
    this.network.send(this.plan.streams[stream]!.sender, to, bytes, cargo);
  }

  private received(node: number, cargo: Cargo, envelope: Envelope): void {
    const { auth } = this.services;
    const isLast = node === envelope.destination;
    if ('packet' in cargo) this.forwarding.arrive(node, cargo, envelope);
    else if ('note' in cargo) {
      auth.hearControl(node, cargo);
      if (!isLast) this.network.forward(node, envelope, cargo.note.size, cargo);
    } else if ('confirmation' in cargo) {
      const { message, authenticator } = cargo.confirmation;
      if (isLast) auth.verify(node, cargo.confirmation);
      else this.network.forward(node, envelope, message.payload.length + authenticator.size, cargo);
    } else if (cargo.join === 'agreement') this.joining.received(node, cargo, envelope);
  }

  private intervene(index: number): void {
    const { scenario, flows } = this.plan;
    const { ledger, observe } = this.services;
    const intervention = scenario.interventions[index]!;
    if (isAttack(intervention)) {
      this.adversary.begin(index, intervention.node);
      return;
    }
    const { kind, xM, yM } = intervention;
    const node = intervention.node!;
    if (kind === 'move') this.network.moveTo(node, { x: xM!, y: yM! });
    else if (kind !== 'stop-signing') this.network.setOn(node, kind === 'on');
    else if (flows.some(({ source }) => source === node)) this.state.sources.notSigning.add(node);
    else {
      ledger.book.open(index, intervention);
      ledger.book.idle(index, 'the node is the source of no flow');
    }
    observe?.(this.air.nodeMark(node));
  }

  private isActive({ from, until }: Flow): boolean {
    const { now } = this.services.clock;
    return from <= now && now < until;
  }

  private routeMarks(): Mark[] {
    const { now } = this.services.clock;
    return this.plan.flows
      .filter((flow) => this.isActive(flow))
      .map(({ stream, source, destination }) => ({
        type: 'route',
        from: now,
        until: now,
        flow: stream,
        ends: [source, destination],
        nodes: this.network.route(source, destination),
      }));
  }

  private showRoutes(): void {
    const { observe } = this.services;
    if (observe) this.routeMarks().forEach(observe);
  }
}
