// The ad hoc world of one lane. It connects the applications, the relays and the joining nodes to the network.
import type { Control, Judgement, Packet } from '../../auth/layer/packet.ts';
import { isInjected } from '../../auth/protocol.ts';
import type { Delivery } from '../../engine/delivery.ts';
import { firstLegs, Positions } from '../../net/movement/positions.ts';
import { Network, newNetworkState, type NetworkEvent, type NetworkHooks } from '../../net/routing/network.ts';
import type { Envelope } from '../../net/routing/router.ts';
import {
  Adversary,
  newAdversaryState,
  type AttackSurface,
  type JunkEvent,
} from '../../run/adversary/adversary.ts';
import { capabilitiesOf } from '../../run/adversary/capabilities.ts';
import { isAttack } from '../../run/adversary/params.ts';
import type { LaneServices, World } from '../../run/kind.ts';
import { instant, type TraceEvent } from '../../run/trace-events.ts';
import {
  ChannelMonitor,
  frameEvent,
  receiversOf,
  newMonitorState,
  type WindowEvent,
} from '../wireless/channel-monitor.ts';
import { wordEdits } from '../wireless/payload.ts';
import { WORD, type AdhocPlan, type Flow, type FlowMessage } from './plan.ts';
import { Forwarding, newForwardingState, type ForwardingJob } from './forwarding.ts';
import { Joining, newJoiningState, type JoinPayload, type JoinEvent } from './joining.ts';
import { measureDelivery, measuresResult, newMeasuresState, type AdhocResult } from './measures.ts';
import { Overhead, type OverheadPayload, type OverheadState } from './overhead.ts';
import { FLOOD } from './params.ts';
import type { RoutedPacket } from './routed-packet.ts';
import { newSourcesState, FlowSources, type FlowSourceEvent } from './sources.ts';

type AdhocPayload = RoutedPacket | OverheadPayload | JoinPayload;

export type AdhocEvent = NetworkEvent | WindowEvent | FlowSourceEvent | JoinEvent | JunkEvent;

export const newAdhocState = (plan: AdhocPlan) => ({
  legs: firstLegs(plan.movement),
  network: newNetworkState<AdhocPayload>(plan, plan.scenario.seed),
  sources: newSourcesState(plan),
  forwarding: newForwardingState(),
  joining: newJoiningState(plan.scenario.seed),
  adversary: newAdversaryState<FlowMessage>(),
  measures: newMeasuresState(),
  monitor: newMonitorState(),
  overhead: new Map() as OverheadState,
});

export type AdhocState = ReturnType<typeof newAdhocState>;

export class AdhocWorld implements World<AdhocEvent, FlowMessage> {
  private readonly positions: Positions;
  private readonly network: Network<AdhocPayload>;
  private readonly monitor: ChannelMonitor<FlowMessage>;
  private readonly sources: FlowSources;
  private readonly forwarding: Forwarding;
  private readonly joining: Joining;
  private readonly overhead: Overhead;
  private readonly adversary: Adversary<FlowMessage>;

  constructor(
    private readonly plan: AdhocPlan,
    private readonly state: AdhocState,
    private readonly services: LaneServices<AdhocEvent, FlowMessage>,
  ) {
    const { clock, auth, ledger, observe } = services;
    const hooks: NetworkHooks<AdhocPayload> = {
      received: (node, payload, envelope) => this.received(node, payload, envelope),
      dropped(_, payload, reason) {
        if ('packet' in payload) ledger.lose(payload.packet.message, reason);
      },
      broadcastOver: (_, payload, reception) => {
        if ('join' in payload)
          for (const node of receiversOf(reception)) this.joining.heardCertificate(node, payload.joiner);
      },
      transmitted:
        observe &&
        ((frame) => {
          const { kind, payload } = frame;
          if (kind === 'ack' || kind === 'hello') return;
          observe(frameEvent(frame, payload && 'packet' in payload ? payload.packet.message : undefined));
        }),
      routeFound: () => this.routeChanged('found'),
      routeBroken: (node, to) => {
        if (this.activeFlows().some(({ source, destination }) => source === node && destination === to))
          this.routeChanged('broken');
      },
    };
    this.positions = new Positions(plan.movement, state.legs, clock);
    this.network = new Network(plan, state.network, clock, hooks, this.positions);
    this.overhead = new Overhead(plan, state.overhead, this.network, services);
    this.monitor = new ChannelMonitor(this.network.radio, this.positions, auth, clock, state.monitor);
    this.joining = new Joining(plan, state.joining, this.network, services);
    this.sources = new FlowSources(plan, state.sources, services, (message, signed) =>
      this.forwarding.originate(message, signed),
    );
    this.forwarding = new Forwarding(plan, state.forwarding, services, {
      send: (node, routed, envelope) => this.send(node, routed, envelope),
      nextHop: (node, destination) => this.network.nextHop(node, destination),
      tap: plan.scenario.interventions.some(isAttack)
        ? (packet, pass) => this.adversary.intercept(packet, pass)
        : undefined,
      delivered: (routed) => {
        if (ledger.counts(routed.packet.message.createdAt))
          measureDelivery(state.measures, routed.packet.message, clock.now);
        this.sources.delivered(routed);
      },
    });
    this.adversary = new Adversary(this.attackSurface(), state.adversary, {
      ...capabilitiesOf(services),
      overheard: (packet) => this.forwarding.overheard(packet),
    });
  }

  start(): void {
    this.network.start();
    this.joining.start();
    this.monitor.awaitTraffic(this.plan.scenario);
    this.sources.start();
  }

  handle(event: AdhocEvent): void {
    switch (event.type) {
      case 'flow-packet':
        this.sources.handle(event);
        break;
      case 'junk':
        this.adversary.handle(event);
        break;
      case 'join':
      case 'join-agree':
      case 'join-flood':
        this.joining.handle(event);
        if (event.type === 'join') this.services.observe?.(this.monitor.nodeEvent(event.node));
        break;
      case 'window':
        this.monitor.readWindow();
        break;
      default:
        this.network.handle(event);
    }
  }

  intervene(index: number): void {
    const { scenario, flows } = this.plan;
    const { ledger, observe } = this.services;
    const intervention = scenario.interventions[index]!;
    if (isAttack(intervention)) {
      this.adversary.begin(index, intervention.node);
      return;
    }
    const { kind, xM, yM } = intervention;
    const node = intervention.node!;
    if (kind === 'move') this.positions.moveTo(node, { x: xM!, y: yM! });
    else if (kind !== 'stop-signing') this.network.setOn(node, kind === 'on');
    else if (flows.some(({ source }) => source === node)) this.state.sources.notSigning.add(node);
    else {
      ledger.attacks.open(index, intervention);
      ledger.attacks.idle(index, 'the node is the source of no flow');
    }
    observe?.(this.monitor.nodeEvent(node));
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
    return this.monitor.sample();
  }

  stateEvents(): TraceEvent[] {
    return [...this.monitor.nodeEvents(), ...this.routeEvents()];
  }

  report(): AdhocResult {
    const { measures, network } = this.state;
    return {
      ...this.monitor.report(),
      ...measuresResult(measures, this.plan.scenario.durationS),
      routing: { ...measures.routes, ...network.routingCounts },
      joins: this.joining.report(),
    };
  }

  private send(node: number, routed: RoutedPacket, envelope?: Envelope): void {
    const { network, services } = this;
    const { packet } = routed;
    const { message } = packet;
    const extraBytes = this.forwarding.extraBytes(routed);
    const bytes = message.payload.length + packet.authenticator.size + extraBytes;
    services.observe?.({
      type: 'sent',
      ...instant(services.clock.now),
      sent: packet,
      sequence: message.serial,
    });
    if (envelope) {
      network.forward(node, envelope, bytes, routed);
      return;
    }
    const { frames, wireBytes } = network.radio.cost(bytes);
    services.ledger.sent(packet, frames, wireBytes);
    if (!isInjected(message) && services.ledger.counts(message.createdAt))
      services.ledger.sentControl(extraBytes, 0);
    network.send(node, this.plan.flows[message.flow]!.destination, bytes, routed);
    if (message.serial === 0 && services.observe) this.routeEvents().forEach(services.observe);
  }

  private received(node: number, payload: AdhocPayload, envelope: Envelope): void {
    if ('packet' in payload) this.forwarding.arrive(node, payload, envelope);
    else if (!('join' in payload)) this.overhead.received(node, payload, envelope);
    else if (payload.join === 'agreement') this.joining.received(node, payload, envelope);
  }

  private routeChanged(change: 'found' | 'broken'): void {
    const { observe } = this.services;
    this.state.measures.routes[change]++;
    if (observe) this.routeEvents().forEach(observe);
  }

  private routeEvents(): TraceEvent[] {
    return this.activeFlows().map(({ stream, source, destination }) => ({
      type: 'route',
      ...instant(this.services.clock.now),
      flow: stream,
      ends: [source, destination],
      nodes: this.network.route(source, destination),
    }));
  }

  private activeFlows(): Flow[] {
    const { now } = this.services.clock;
    return this.plan.flows.filter(({ from, until }) => from <= now && now < until);
  }

  /** The adversary sits on the first link of a flow. It shares the source's radio, and its packets take the same route. */
  private attackSurface(): AttackSurface<FlowMessage> {
    const { scenario, streams, flows } = this.plan;
    return {
      scenario,
      flood: FLOOD,
      alarm: 'packet',
      placeOf: (stream) => streams[stream]!.sender,
      edits: () => wordEdits(WORD),
      isAlarm: () => false,
      // The insider is the first relay or, if there is none, a neighbour of the destination.
      insider: ({ flow, tapped }) => {
        const { source, destination } = flows[flow]!;
        const candidates = [tapped!.by, ...this.network.radio.neighbours(destination)];
        return candidates.find((node) => node !== source && node !== destination);
      },
      inject: (packet, from) => {
        this.services.ledger.expect(packet.message, [flows[packet.message.flow]!.destination]);
        this.forwarding.inject(packet, from);
      },
    };
  }
}
