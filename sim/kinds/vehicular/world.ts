// The vehicular world of one lane. It connects the vehicles' messages, certificates and warnings to the scheme and the
// radio.
import type { Control, Judgement, Packet } from '../../auth/layer/packet.ts';
import { isInjected } from '../../auth/protocol.ts';
import { extended } from '../../base/extended.ts';
import { isVerified, type Delivery } from '../../engine/delivery.ts';
import type { LinkEvent, RadioHooks } from '../../net/link.ts';
import { firstLegs, Positions } from '../../net/movement/positions.ts';
import { Adversary, newAdversaryState, type JunkEvent } from '../../run/adversary/adversary.ts';
import { Freshness, type FreshnessState } from '../../run/adversary/freshness.ts';
import { capabilitiesOf } from '../../run/adversary/capabilities.ts';
import type { LaneServices, World } from '../../run/kind.ts';
import { about, instant, type TraceEvent } from '../../run/trace-events.ts';
import {
  blockEvent,
  ChannelMonitor,
  frameEvent,
  newMonitorState,
  type WindowEvent,
} from '../wireless/channel-monitor.ts';
import { roadFreshness, roadAttackSurface } from './attacks.ts';
import { Broadcasts, isRelayed } from './broadcasts.ts';
import { Certificates, newCertificatesState, type CertificateEvent } from './certificates.ts';
import { CongestionControl, type CongestionEvent, type CongestionState } from './congestion.ts';
import { Gaps, newGapsState } from './gaps.ts';
import { measure, measuresResult, newMeasuresState, type VehicularResult } from './measures.ts';
import {
  isBehind,
  isBraking,
  type RoadContext,
  type RoadMessage,
  type RoadPayload,
  type RoadPlan,
} from './road.ts';
import { newPseudonymsState, Pseudonyms } from './pseudonyms.ts';
import { newSidelinkCounts, sidelinkResult } from './sidelink.ts';
import { newSourcesState, VehicleSources, type VehicleSourceEvent } from './sources.ts';
import { newWarningsState, Warnings, type WarningEvent } from './warnings.ts';

export type RoadEvent =
  | LinkEvent
  | WindowEvent
  | CertificateEvent
  | CongestionEvent
  | WarningEvent
  | VehicleSourceEvent
  | JunkEvent;

export const newRoadState = (plan: RoadPlan) => ({
  legs: firstLegs(plan.movement),
  link: plan.radio.newState(plan.scenario.seed, plan.names.length),
  sources: newSourcesState(plan),
  certificates: newCertificatesState(plan.names.length),
  pseudonyms: newPseudonymsState(plan),
  warnings: newWarningsState(plan.scenario.seed),
  adversary: newAdversaryState<RoadMessage>(),
  freshness: [] as FreshnessState,
  congestion: [] as CongestionState,
  gaps: newGapsState(plan.names.length),
  measures: newMeasuresState(),
  monitor: newMonitorState(),
  sidelink: newSidelinkCounts(),
});

export type RoadState = ReturnType<typeof newRoadState>;

export class RoadWorld implements World<RoadEvent, RoadMessage> {
  private readonly context: RoadContext<RoadEvent>;
  private readonly monitor: ChannelMonitor<RoadMessage>;
  private readonly certificates: Certificates;
  private readonly congestion: CongestionControl;
  private readonly gaps: Gaps;
  private readonly warnings: Warnings;
  private readonly broadcasts: Broadcasts;
  private readonly sources: VehicleSources;
  private readonly adversary: Adversary<RoadMessage>;
  private readonly freshness: Freshness<RoadMessage>;

  constructor(
    private readonly plan: RoadPlan,
    private readonly state: RoadState,
    services: LaneServices<RoadEvent, RoadMessage>,
  ) {
    const { clock, auth, observe } = services;
    const positions = new Positions(plan.movement, state.legs, clock);
    const hooks: RadioHooks<RoadPayload> = {
      broadcastOver: (sender, sent, reception) => this.broadcasts.over(sender, sent, reception),
      blockSent: observe && ((block) => observe(blockEvent(block))),
      transmitted:
        observe &&
        ((frame) =>
          observe(frameEvent(frame, 'message' in frame.payload! ? frame.payload.message : undefined))),
    };
    const radio = plan.radio.open(state.link, clock, hooks, positions);
    const context = (this.context = extended(services, { plan, positions, radio }));
    this.monitor = new ChannelMonitor(radio, positions, auth, clock, state.monitor);
    this.certificates = new Certificates(context, state.certificates);
    this.warnings = new Warnings(context, state.warnings, (node, packet) =>
      this.broadcasts.repeat(node, packet),
    );
    this.congestion = new CongestionControl(context, state.congestion);
    this.gaps = new Gaps(state.gaps, services.ledger);
    this.broadcasts = new Broadcasts(
      context,
      this.certificates,
      this.warnings,
      this.congestion,
      state.sidelink,
    );
    this.sources = new VehicleSources(
      context,
      state.sources,
      this.warnings,
      new Pseudonyms(context, state.pseudonyms),
      this.congestion,
      this.gaps,
    );
    const surface = roadAttackSurface(context, this.sources, this.broadcasts);
    this.adversary = new Adversary(surface, state.adversary, capabilitiesOf(services));
    this.freshness = new Freshness(
      plan.scenario.freshnessCheck,
      state.freshness,
      clock,
      (last, message, arrivedAt) => roadFreshness(plan, last, message, arrivedAt),
    );
  }

  start(): void {
    this.monitor.awaitTraffic(this.plan.scenario);
    this.congestion.start();
    this.sources.start();
  }

  handle(event: RoadEvent): void {
    switch (event.type) {
      case 'beacon':
      case 'command':
      case 'random-brake':
        this.sources.handle(event);
        break;
      case 'junk':
        this.adversary.handle(event);
        break;
      case 'certificate-overdue':
        this.certificates.handle(event);
        break;
      case 'warning-repeat':
      case 'warning-over':
        this.warnings.handle(event);
        break;
      case 'congestion':
        this.congestion.update();
        break;
      case 'window':
        this.monitor.readWindow();
        break;
      default:
        this.context.radio.handle(event);
    }
  }

  intervene(index: number): void {
    const { scenario } = this.plan;
    const { attacks } = this.context.ledger;
    const intervention = scenario.interventions[index]!;
    const { kind, node } = intervention;
    if (kind === 'brake') {
      const braking = node ?? this.mostFollowed();
      this.sources.brake(braking);
      if (this.context.radio.isOn(braking)) return;
      attacks.open(index, intervention);
      attacks.idle(index, 'the vehicle is not on the road then');
    } else {
      // A replay takes any vehicle's warning. Without safety messages, not every vehicle sends.
      const anyone = kind === 'replay' || scenario.beaconsPerS === 0;
      this.adversary.begin(index, node ?? (anyone ? undefined : this.mostFollowed()));
    }
  }

  transmit(packet: Packet<RoadMessage>): void {
    const { sender } = packet.message;
    this.adversary.intercept(packet, (passed) => this.broadcasts.send(sender, passed));
  }

  transmitControl(control: Control): void {
    this.broadcasts.announce(control);
  }

  judged(authenticated: Judgement<RoadMessage>): void {
    const judgement = this.freshness.review(authenticated);
    const { message, node, result } = judgement;
    this.context.ledger.judged(judgement, isRelayed(message) ? this.warnings.judged(judgement) : 0);
    if (result === 'accepted' && isBraking(message.payload)) this.react(node, message);
  }

  scenarioJobs() {
    return { works: this.certificates.works, only: false };
  }

  scenarioJobDone(then: Parameters<Certificates['checked']>[0]): void {
    this.certificates.checked(then);
  }

  settled(message: RoadMessage, at: number, delivery: Delivery): void {
    if (isInjected(message)) return;
    const { sender, purpose, createdAt } = message;
    if (purpose === 'beacon' && isVerified(delivery.outcome))
      this.gaps.verified(sender, delivery.receiver, at, createdAt, delivery.settledAt);
    if (!this.context.ledger.counts(createdAt)) return;
    measure(this.state.measures, message, at, delivery, this.plan.radio.rangeM);
  }

  sample(): Record<string, number> {
    return this.monitor.sample();
  }

  stateEvents(): TraceEvent[] {
    return this.monitor.nodeEvents();
  }

  report(): VehicularResult {
    return {
      ...this.monitor.report(),
      ...measuresResult(this.state.measures, this.gaps.report(), this.plan.scenario.rangeM),
      ...sidelinkResult(this.state.sidelink, this.plan.radio),
    };
  }

  /**
   * A vehicle brakes when it accepts a message that a vehicle ahead is braking. This is drawn, but does not change its
   * movement.
   */
  private react(node: number, message: RoadMessage): void {
    const { ledger, clock, observe } = this.context;
    if (!isRelayed(message)) {
      if (!isBehind(this.context, node, message.sender)) return;
      ledger.attacks.caused(message, 'vehiclesBraked');
    }
    observe?.({
      type: 'effect',
      ...instant(clock.now),
      node,
      effect: 'vehiclesBraked',
      about: about(message),
    });
  }

  private mostFollowed(): number {
    const followers = this.plan.names.map((_, node) =>
      this.context.radio.isOn(node) ? this.warnings.audience(node).length : -1,
    );
    return followers.indexOf(Math.max(...followers));
  }
}
