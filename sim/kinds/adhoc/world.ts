// One lane's ad hoc network: it joins the applications, the relays and the newcomers to the radio.
import type { Control, Judgement, Packet } from '../../auth/layer/packet.ts';
import { isInjected } from '../../auth/protocol.ts';
import type { Delivery } from '../../engine/delivery.ts';
import { sum } from '../../base/math.ts';
import { newWireless, Wireless, type Envelope, type WirelessState } from '../../net/wireless.ts';
import {
  Adversary,
  newAdversaryState,
  type AdversaryState,
  type JunkEvent,
} from '../../run/adversary/adversary.ts';
import { meansOf } from '../../run/adversary/capabilities.ts';
import { isAttack } from '../../run/adversary/params.ts';
import { scheduleInterventions, type InterventionEvent } from '../../run/interventions.ts';
import type { Services, World } from '../../run/kind.ts';
import { instant, type TraceEvent } from '../../run/trace-events.ts';
import {
  ChannelMonitor,
  airMark,
  hearersIn,
  type AirEvent,
  type MeterState,
} from '../wireless/channel-monitor.ts';
import { flowGround } from './attacks.ts';
import type { Community, FlowMessage } from './community.ts';
import { Forwarding, newForwardingState, type ForwardingJob, type ForwardingState } from './forwarding.ts';
import { Joining, newJoiningState, type JoinCargo, type JoinEvent, type JoiningState } from './joining.ts';
import {
  measureDelivery,
  measuresResult,
  newMeasuresState,
  type AdhocResult,
  type FlowMeasuresState,
} from './measures.ts';
import { Overhead, type OverheadCargo, type OverheadState } from './overhead.ts';
import type { RoutedPacket } from './routed-packet.ts';
import { Routes } from './routes.ts';
import { newSourcesState, FlowSources, type FlowSourceEvent, type FlowSourcesState } from './sources.ts';

type Cargo = RoutedPacket | OverheadCargo | JoinCargo;

export interface AdhocState {
  network: WirelessState<Cargo>;
  sources: FlowSourcesState;
  forwarding: ForwardingState;
  joining: JoiningState;
  adversary: AdversaryState<FlowMessage>;
  measures: FlowMeasuresState;
  meter: MeterState;
  overhead: OverheadState;
}

export type AdhocEvent = AirEvent | FlowSourceEvent | JoinEvent | JunkEvent | InterventionEvent;

export const newAdhocState = (plan: Community): AdhocState => ({
  network: newWireless(plan.config),
  sources: newSourcesState(plan),
  forwarding: newForwardingState(),
  joining: newJoiningState(plan.config.seed),
  adversary: newAdversaryState(),
  measures: newMeasuresState(),
  meter: { window: [] },
  overhead: new Map(),
});

export class AdhocWorld implements World<AdhocEvent, FlowMessage> {
  private readonly network: Wireless<Cargo>;
  private readonly air: ChannelMonitor<Cargo, FlowMessage>;
  private readonly sources: FlowSources;
  private readonly forwarding: Forwarding;
  private readonly joining: Joining;
  private readonly overhead: Overhead;
  private readonly routes: Routes<Cargo>;
  private readonly adversary: Adversary<FlowMessage>;

  constructor(
    private readonly plan: Community,
    private readonly state: AdhocState,
    private readonly services: Services<AdhocEvent, FlowMessage>,
  ) {
    const { clock, auth, ledger, observe } = services;
    this.network = new Wireless(plan.config, state.network, clock, {
      received: (node, _, cargo, envelope) => this.received(node, cargo, envelope),
      dropped(cargo, _, reason) {
        if ('packet' in cargo) ledger.lose(cargo.packet.message, reason);
      },
      broadcastOver: (_, cargo, reception) => {
        if ('join' in cargo)
          for (const node of hearersIn(reception)) this.joining.heardCertificate(node, cargo.joiner);
      },
      transmitted:
        observe &&
        ((frame) => {
          if (frame.kind !== 'ack' && frame.kind !== 'hello')
            observe(
              airMark(frame, frame.cargo && 'packet' in frame.cargo ? frame.cargo.packet.message : undefined),
            );
        }),
      routeFound: () => this.routes.found(),
      routeBroken: (node, destination) => this.routes.broken(node, destination),
    });
    this.routes = new Routes(plan, state.measures.routes, this.network, services);
    this.overhead = new Overhead(plan, state.overhead, this.network, services);
    this.air = new ChannelMonitor(this.network, auth, clock, state.meter);
    this.joining = new Joining(plan, state.joining, this.network, services);
    this.sources = new FlowSources(plan, state.sources, services, (message, signed) =>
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
    this.network.start();
    this.joining.start();
    this.air.awaitTraffic(scenario);
    this.sources.start();
    scheduleInterventions(this.services.clock, scenario);
  }

  handle(event: AdhocEvent): void {
    switch (event.type) {
      case 'flow-packet':
        this.sources.handle(event);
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
        this.air.handle(event);
    }
  }

  transmit(packet: Packet<FlowMessage>): void {
    const { confirmsTo } = packet.message;
    if (confirmsTo === undefined) {
      this.forwarding.signed(packet);
      return;
    }
    this.state.measures.confirmations.sent++;
    this.overhead.confirm(packet, confirmsTo);
  }

  transmitControl(control: Control): void {
    this.overhead.announce(control);
  }

  judged(judgement: Judgement<FlowMessage>): void {
    if (judgement.message.confirmsTo === undefined) this.forwarding.judged(judgement);
    else if (judgement.result === 'accepted') this.state.measures.confirmations.verified++;
  }

  scenarioJobs() {
    return {
      works: [...this.forwarding.works, ...this.joining.works],
      only: this.plan.scenario.protocol === 'path',
    };
  }

  scenarioJobDone(then: ForwardingJob | { joiner: number; node: number }): void {
    if ('step' in then) this.forwarding.scenarioJobDone(then);
    else this.joining.certificateChecked(then);
  }

  settled(message: FlowMessage, _: number, delivery: Delivery): void {
    if (!isInjected(message)) this.sources.settled(message, delivery);
  }

  sample(): Record<string, number> {
    return this.air.sample();
  }

  standingMarks(): TraceEvent[] {
    return [...this.air.nodeMarks(), ...this.routes.marks()];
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

  private send(node: number, parcel: RoutedPacket, envelope?: Envelope): void {
    const { network, services } = this;
    const { packet } = parcel;
    const { message } = packet;
    const extraBytes = this.forwarding.extraBytes(parcel);
    const bytes = message.payload.length + packet.authenticator.size + extraBytes;
    services.observe?.({
      type: 'sent',
      ...instant(services.clock.now),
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
    if (message.serial === 0) this.routes.show();
  }

  private received(node: number, cargo: Cargo, envelope: Envelope): void {
    if ('packet' in cargo) this.forwarding.arrive(node, cargo, envelope);
    else if (!('join' in cargo)) this.overhead.received(node, cargo, envelope);
    else if (cargo.join === 'agreement') this.joining.received(node, cargo, envelope);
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
}
