// One lane's road: it joins the vehicles' messages, certificates and warnings to the scheme and the radio.
import type { Control, Judgement, Packet } from '../../auth/layer/packet.ts';
import { isInjected } from '../../auth/protocol.ts';
import type { Delivery } from '../../engine/delivery.ts';
import { newWireless, Wireless, type WirelessState } from '../../net/wireless.ts';
import {
  Adversary,
  newAdversaryState,
  type AdversaryState,
  type JunkEvent,
} from '../../run/adversary/adversary.ts';
import { Freshness, type FreshnessState } from '../../run/adversary/freshness.ts';
import { meansOf } from '../../run/adversary/capabilities.ts';
import { scheduleInterventions, type InterventionEvent } from '../../run/interventions.ts';
import type { Services, World } from '../../run/kind.ts';
import { about, instant, type TraceEvent } from '../../run/trace-events.ts';
import { ChannelMonitor, airMark, type AirEvent, type MeterState } from '../wireless/channel-monitor.ts';
import { roadFreshness, roadGround } from './attacks.ts';
import { Broadcasts, isRelayed, type Cargo } from './broadcasts.ts';
import {
  Certificates,
  newCertificatesState,
  type CertificateEvent,
  type CertificatesState,
} from './certificates.ts';
import { isBehind } from './geometry.ts';
import {
  measure,
  measuresResult,
  newMeasuresState,
  type VehicleMeasuresState,
  type VehicularResult,
} from './measures.ts';
import { isBraking, type RoadMessage, type RoadPlan } from './road.ts';
import {
  newSourcesState,
  VehicleSources,
  type VehicleSourceEvent,
  type VehicleSourcesState,
} from './sources.ts';
import { newWarningsState, Warnings, type WarningEvent, type WarningsState } from './warnings.ts';

export interface RoadState {
  network: WirelessState<Cargo>;
  sources: VehicleSourcesState;
  certificates: CertificatesState;
  warnings: WarningsState;
  adversary: AdversaryState<RoadMessage>;
  freshness: FreshnessState;
  measures: VehicleMeasuresState;
  meter: MeterState;
}

export type RoadEvent =
  AirEvent | CertificateEvent | WarningEvent | VehicleSourceEvent | JunkEvent | InterventionEvent;

export const newRoadState = (plan: RoadPlan): RoadState => ({
  network: newWireless(plan.config),
  sources: newSourcesState(plan),
  certificates: newCertificatesState(plan.names.length),
  warnings: newWarningsState(plan.config.seed),
  adversary: newAdversaryState(),
  freshness: new Map(),
  measures: newMeasuresState(),
  meter: { window: [] },
});

export class RoadWorld implements World<RoadEvent, RoadMessage> {
  private readonly network: Wireless<Cargo>;
  private readonly air: ChannelMonitor<Cargo, RoadMessage>;
  private readonly certificates: Certificates;
  private readonly warnings: Warnings<Cargo>;
  private readonly broadcasts: Broadcasts;
  private readonly sources: VehicleSources<Cargo>;
  private readonly adversary: Adversary<RoadMessage>;
  private readonly freshness: Freshness<RoadMessage>;

  constructor(
    private readonly plan: RoadPlan,
    private readonly state: RoadState,
    private readonly services: Services<RoadEvent, RoadMessage>,
  ) {
    const { clock, auth, observe } = services;
    const unicast = () => {
      throw new Error('Vehicles only broadcast');
    };
    this.network = new Wireless(plan.config, state.network, clock, {
      received: unicast,
      dropped: unicast,
      broadcastOver: (sender, cargo, reception) => this.broadcasts.over(sender, cargo, reception),
      transmitted:
        observe &&
        ((frame) =>
          observe(airMark(frame, frame.cargo && 'message' in frame.cargo ? frame.cargo.message : undefined))),
    });
    this.air = new ChannelMonitor(this.network, auth, clock, state.meter);
    this.certificates = new Certificates(plan, state.certificates, services);
    this.warnings = new Warnings(plan, state.warnings, this.network, services, (node, packet) =>
      this.broadcasts.repeat(node, packet),
    );
    this.broadcasts = new Broadcasts(plan, this.network, services, this.certificates, this.warnings);
    this.sources = new VehicleSources(plan, state.sources, this.network, services, this.warnings);
    const ground = roadGround(plan, this.network, services, {
      audienceOf: (sender) => this.sources.audienceOf(sender),
      broadcast: (from, packet) => this.broadcasts.send(from, packet),
    });
    this.adversary = new Adversary(ground, state.adversary, meansOf(services));
    this.freshness = new Freshness(
      plan.scenario.freshnessCheck,
      state.freshness,
      clock,
      (last, message, arrivedAt) => roadFreshness(plan, last, message, arrivedAt),
    );
  }

  start(): void {
    const { scenario } = this.plan;
    this.network.start();
    this.air.awaitTraffic(scenario);
    this.sources.start();
    scheduleInterventions(this.services.clock, scenario);
  }

  handle(event: RoadEvent): void {
    switch (event.type) {
      case 'beacon':
      case 'command':
      case 'random-brake':
        this.sources.handle(event);
        break;
      case 'intervention':
        this.intervene(event.index);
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
      default:
        this.air.handle(event);
    }
  }

  transmit(packet: Packet<RoadMessage>): void {
    const { sender } = this.plan.streams[packet.message.stream]!;
    if (this.adversary.isPresent)
      this.adversary.intercept(packet, (passed) => this.broadcasts.send(sender, passed));
    else this.broadcasts.send(sender, packet);
  }

  transmitControl(control: Control): void {
    this.broadcasts.announce(control);
  }

  judged(authenticated: Judgement<RoadMessage>): void {
    const judgement = this.freshness.review(authenticated);
    const { message, node, result } = judgement;
    this.services.ledger.judged(judgement, isRelayed(message) ? this.warnings.judged(judgement) : 0);
    if (result === 'accepted' && isBraking(message.payload)) this.react(node, message);
  }

  scenarioJobs() {
    return { works: this.certificates.works, only: false };
  }

  scenarioJobDone(then: Parameters<Certificates['checked']>[0]): void {
    this.certificates.checked(then);
  }

  settled(message: RoadMessage, at: number, delivery: Delivery): void {
    if (isInjected(message) || !this.services.ledger.counts(message.createdAt)) return;
    measure(this.state.measures, message, at, delivery, this.plan.config.radio.rangeM);
  }

  sample(): Record<string, number> {
    return this.air.sample();
  }

  standingMarks(): TraceEvent[] {
    return this.air.nodeMarks();
  }

  report(): VehicularResult {
    return { ...this.air.report(), ...measuresResult(this.state.measures, this.plan.config.radio.rangeM) };
  }

  private intervene(index: number): void {
    const { scenario } = this.plan;
    const { book } = this.services.ledger;
    const intervention = scenario.interventions[index]!;
    const { kind, node } = intervention;
    if (kind === 'brake') {
      const braking = node ?? this.mostFollowed();
      this.sources.brake(braking);
      if (this.network.isOn(braking)) return;
      book.open(index, intervention);
      book.idle(index, 'the vehicle is not on the road then');
    } else {
      // A replay takes any vehicle's warning. Without safety messages, not every vehicle sends.
      const anyone = kind === 'replay' || scenario.beaconsPerS === 0;
      this.adversary.begin(index, node ?? (anyone ? undefined : this.mostFollowed()));
    }
  }

  /** A vehicle brakes when it believes that one ahead of it does. Only its lights show it. */
  private react(node: number, message: RoadMessage): void {
    const { ledger, clock, observe } = this.services;
    const { streams, frameSpeedMps } = this.plan;
    if (!isRelayed(message)) {
      if (!isBehind(this.network, node, streams[message.stream]!.sender, frameSpeedMps)) return;
      ledger.book.caused(message, 'vehiclesBraked');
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
      this.network.isOn(node) ? this.warnings.audience(node).length : -1,
    );
    return followers.indexOf(Math.max(...followers));
  }
}
