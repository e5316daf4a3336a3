// One lane's road: vehicles create messages, the scheme signs them, and the radio broadcasts them.
import type { Control, Judgement, Packet } from '../../auth/packet.ts';
import { isInjected } from '../../auth/protocol.ts';
import type { Delivery } from '../../engine/delivery.ts';
import { exponentialGap, randomStream, uniform, type Random } from '../../engine/random.ts';
import { fromMs, fromS, type Ns } from '../../engine/time.ts';
import {
  newWireless,
  Wireless,
  type Reception,
  type WirelessEvent,
  type WirelessState,
} from '../../net/wireless.ts';
import { Adversary, newAdversaryState, type AdversaryState, type JunkEvent } from '../adversary/adversary.ts';
import { Freshness, type FreshnessState } from '../adversary/freshness.ts';
import { meansOf } from '../adversary/means.ts';
import { trafficEnd } from '../common-params.ts';
import type { Services, World } from '../kind.ts';
import { about, type Mark } from '../marks.ts';
import { Air, airMark, type MeterState } from '../wireless/air.ts';
import { payloadOf } from '../wireless/payload.ts';
import { roadFreshness, roadGround } from './attacks.ts';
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
  type MeasuresState,
  type VehicularResult,
} from './measures.ts';
import { isBraking, LEADER, type Purpose, type RoadMessage, type RoadPlan } from './road.ts';
import { newWarningsState, Warnings, type WarningEvent, type WarningsState } from './warnings.ts';

type Cargo = Packet<RoadMessage> | Control;

export interface RoadState {
  network: WirelessState<Cargo>;
  certificates: CertificatesState;
  warnings: WarningsState;
  adversary: AdversaryState<RoadMessage>;
  freshness: FreshnessState;
  measures: MeasuresState;
  meter: MeterState;
  /** By stream. */
  serials: number[];
  beaconRandom: Random[];
  brakeRandom: Random;
}

export type RoadEvent =
  | WirelessEvent
  | CertificateEvent
  | WarningEvent
  | { type: 'beacon'; node: number; slot: Ns }
  | { type: 'command' | 'random-brake' | 'window' }
  | JunkEvent
  | { type: 'intervention'; index: number };

export const newRoadState = ({ config, names, streams }: RoadPlan): RoadState => ({
  network: newWireless(config),
  certificates: newCertificatesState(names.length),
  warnings: newWarningsState(config.seed),
  adversary: newAdversaryState(),
  freshness: new Map(),
  measures: newMeasuresState(),
  meter: { window: [] },
  serials: streams.map(() => 0),
  beaconRandom: names.map((_, node) => randomStream(config.seed, 'beacons', node)),
  brakeRandom: randomStream(config.seed, 'brakes'),
});

const TITLES: Record<Purpose, string> = {
  beacon: 'safety message',
  warning: 'brake warning',
  command: 'command',
};

const isRelayed = (message: RoadMessage) => message.purpose === 'warning' && !isInjected(message);

export class RoadWorld implements World<RoadEvent, RoadMessage> {
  private readonly network: Wireless<Cargo>;
  private readonly air: Air<Cargo, RoadMessage>;
  private readonly certificates: Certificates;
  private readonly warnings: Warnings<Cargo>;
  private readonly adversary: Adversary<RoadMessage>;
  private readonly freshness: Freshness<RoadMessage>;

  constructor(
    private readonly plan: RoadPlan,
    private readonly state: RoadState,
    private readonly services: Services<RoadEvent, RoadMessage>,
  ) {
    const { clock, auth, ledger, observe } = services;
    const unicast = () => {
      throw new Error('Vehicles only broadcast');
    };
    this.network = new Wireless(plan.config, state.network, clock, {
      received: unicast,
      dropped: unicast,
      broadcastOver: (sender, cargo, reception) => this.broadcastOver(sender, cargo, reception),
      transmitted:
        observe &&
        ((frame) =>
          observe(airMark(frame, frame.cargo && 'message' in frame.cargo ? frame.cargo.message : undefined))),
    });
    this.air = new Air(this.network, auth, clock, state.meter);
    this.certificates = new Certificates(plan, state.certificates, services);
    this.warnings = new Warnings(plan, state.warnings, this.network, services, (node, packet) =>
      this.network.broadcast(node, this.bytesOf(packet), packet, 'critical'),
    );
    const ground = roadGround(plan, this.network, ledger, {
      audienceOf: (sender) => this.audienceOf(sender),
      broadcast: (from, packet) => this.broadcast(from, packet),
    });
    this.adversary = new Adversary(ground, state.adversary, meansOf(services));
    this.freshness = new Freshness(plan.scenario, state.freshness, clock, (seen, judgement) =>
      roadFreshness(plan, seen, judgement, clock.now),
    );
  }

  start(): void {
    const { scenario, names } = this.plan;
    const { clock } = this.services;
    this.network.start();
    for (const at of [fromS(scenario.warmupS), trafficEnd(scenario)]) clock.at(at, { type: 'window' });
    if (scenario.beaconsPerS > 0) {
      names.forEach((_, node) =>
        this.awaitBeacon(node, fromS(uniform(this.state.beaconRandom[node]!) / scenario.beaconsPerS)),
      );
    }
    if (scenario.commandsPerS > 0) this.schedule(0, { type: 'command' });
    if (scenario.brakesPerS > 0) this.awaitBrake();
    scenario.interventions.forEach(({ atS }, index) => clock.at(fromS(atS), { type: 'intervention', index }));
  }

  handle(event: RoadEvent): void {
    const { network, plan } = this;
    switch (event.type) {
      case 'beacon':
        this.awaitBeacon(event.node, event.slot + fromS(1 / plan.scenario.beaconsPerS));
        if (network.isOn(event.node)) this.create('beacon', event.node, this.audienceOf(event.node));
        break;
      case 'command':
        this.command();
        break;
      case 'random-brake':
        this.brake(Math.floor(uniform(this.state.brakeRandom) * plan.names.length));
        this.awaitBrake();
        break;
      case 'intervention':
        this.intervene(event.index);
        break;
      case 'junk':
        this.adversary.handle(event);
        break;
      case 'window':
        this.air.markWindow();
        break;
      case 'certificate-overdue':
        this.certificates.handle(event);
        break;
      case 'warning-repeat':
      case 'warning-over':
        this.warnings.handle(event);
        break;
      default:
        network.handle(event);
    }
  }

  transmit(packet: Packet<RoadMessage>): void {
    const { sender } = this.plan.streams[packet.message.stream]!;
    if (this.adversary.isPresent)
      this.adversary.intercept(packet, (passed) => this.broadcast(sender, passed));
    else this.broadcast(sender, packet);
  }

  transmitControl(control: Control): void {
    const { size } = control.note;
    this.services.ledger.sentControl(size, this.network.wireBytes(size));
    this.network.broadcast(this.plan.streams[control.stream]!.sender, size, control);
  }

  judged(authenticated: Judgement<RoadMessage>): void {
    const judgement = this.freshness.review(authenticated);
    const { message, node, result } = judgement;
    this.services.ledger.judged(judgement, isRelayed(message) ? this.warnings.judged(judgement) : 0);
    if (result === 'accepted' && isBraking(message.payload)) this.react(node, message);
  }

  chores() {
    return { works: this.certificates.works, only: false };
  }

  choreDone(then: Parameters<Certificates['checked']>[0]): void {
    this.certificates.checked(then);
  }

  settled(message: RoadMessage, at: number, delivery: Delivery): void {
    if (isInjected(message) || !this.services.ledger.counts(message.createdAt)) return;
    measure(this.state.measures, message, at, delivery, this.plan.config.radio.rangeM);
  }

  sample(): Record<string, number> {
    return this.air.sample();
  }

  standingMarks(): Mark[] {
    return this.air.nodeMarks();
  }

  report(): VehicularResult {
    return { ...this.air.report(), ...measuresResult(this.state.measures, this.plan.config.radio.rangeM) };
  }

  private broadcast(from: number, packet: Packet<RoadMessage>): void {
    const { message } = packet;
    const { network } = this;
    const { ledger, clock, observe } = this.services;
    const bytes = this.bytesOf(packet);
    ledger.sent(packet, network.frames(bytes), network.wireBytes(bytes));
    if (!isInjected(message) && ledger.counts(message.createdAt))
      ledger.sentControl(this.certificates.bytesFor(message), 0);
    observe?.({ type: 'sent', from: clock.now, until: clock.now, sent: packet, sequence: message.serial });
    if (isRelayed(message)) network.broadcast(from, bytes, packet, 'critical');
    else network.broadcast(from, bytes, packet, 'routine', message.audience);
  }

  private intervene(index: number): void {
    const { scenario } = this.plan;
    const { book } = this.services.ledger;
    const intervention = scenario.interventions[index]!;
    const { kind, node } = intervention;
    if (kind === 'brake') {
      const braking = node ?? this.mostFollowed();
      this.brake(braking);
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
    const { now } = clock;
    observe?.({
      type: 'effect',
      from: now,
      until: now,
      node,
      effect: 'vehiclesBraked',
      about: about(message),
    });
  }

  private command(): void {
    const { scenario, streams, firstStream } = this.plan;
    const serial = this.state.serials[firstStream.command]!;
    const followers = streams[firstStream.command]!.receivers;
    this.schedule(fromS((serial + 1) / scenario.commandsPerS), { type: 'command' });
    this.create(
      'command',
      LEADER,
      scenario.commandsTo === 'all' ? followers : [followers[serial % followers.length]!],
    );
  }

  private brake(node: number): void {
    if (this.network.isOn(node)) this.create('warning', node, this.warnings.audience(node));
  }

  private mostFollowed(): number {
    const followers = this.plan.names.map((_, node) =>
      this.network.isOn(node) ? this.warnings.audience(node).length : -1,
    );
    return followers.indexOf(Math.max(...followers));
  }

  private create(purpose: Purpose, sender: number, audience: readonly number[]): void {
    const { network, plan } = this;
    const { clock, ledger, auth } = this.services;
    const stream = plan.firstStream[purpose] + sender;
    const serial = this.state.serials[stream]!++;
    const { x, y } = network.position(sender);
    const leg = network.leg(sender);
    const vx = leg.vx + plan.frameSpeedMps;
    const word = (serial << 25) | (Number(purpose === 'warning') << 24) | ((x & 0xfff) << 12) | (y & 0xfff);
    const message: RoadMessage = {
      id: ledger.nextId(),
      stream,
      createdAt: clock.now,
      title: TITLES[purpose],
      payload: payloadOf(word, plan.streams[stream]!.maxPayloadBytes),
      purpose,
      serial,
      generatedAt: clock.now,
      audience,
      distancesM: audience.map((node) => network.distance(sender, node)),
      speedMps: Math.sqrt(vx * vx + leg.vy * leg.vy),
    };
    ledger.expect(message, audience);
    if (purpose === 'warning') this.warnings.begin(message);
    auth.sign(message);
  }

  private broadcastOver(sender: number, cargo: Cargo, { audience, losses, others }: Reception): void {
    const { ledger, auth, observe, clock } = this.services;
    observe?.({
      type: 'missed',
      from: clock.now,
      until: clock.now,
      nodes: audience.filter((_, i) => losses[i]),
    });
    if ('note' in cargo || isRelayed(cargo.message)) {
      for (const node of [...audience.filter((_, i) => !losses[i]), ...others]) {
        if ('note' in cargo) auth.hearControl(node, cargo);
        else if (this.warnings.hear(node, sender, cargo.message)) this.arrive(node, cargo);
      }
      return;
    }
    for (let i = 0; i < audience.length; i++) {
      const loss = losses[i];
      if (loss) ledger.lose(cargo.message, loss, [audience[i]!]);
      else this.arrive(audience[i]!, cargo);
    }
  }

  /** On demand, a safety message is meant only for those close behind; the others hear it and do nothing. */
  private audienceOf(sender: number): readonly number[] {
    const { network, plan } = this;
    const neighbours = network.neighbours(sender);
    if (plan.scenario.verify === 'all') return neighbours;
    return neighbours.filter(
      (node) =>
        network.distance(node, sender) <= plan.scenario.threatM &&
        isBehind(network, node, sender, plan.frameSpeedMps),
    );
  }

  private arrive(node: number, packet: Packet<RoadMessage>): void {
    this.services.ledger.arrived(packet.message, node);
    this.certificates.verify(node, packet);
  }

  private bytesOf({ message, authenticator }: Packet<RoadMessage>): number {
    return message.payload.length + authenticator.size + this.certificates.bytesFor(message);
  }

  private awaitBeacon(node: number, slot: Ns): void {
    const at = slot + fromMs(this.plan.scenario.jitterMs * uniform(this.state.beaconRandom[node]!));
    this.schedule(Math.max(at, this.services.clock.now), { type: 'beacon', node, slot });
  }

  private awaitBrake(): void {
    const gap = exponentialGap(this.state.brakeRandom, 1e9 / this.plan.scenario.brakesPerS);
    this.schedule(this.services.clock.now + gap, { type: 'random-brake' });
  }

  private schedule(at: Ns, event: RoadEvent): void {
    if (at < trafficEnd(this.plan.scenario)) this.services.clock.at(at, event);
  }
}
