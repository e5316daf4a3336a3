// Decides when vehicles create messages, and which vehicles each message is meant for.
import { exponentialGap, randomStream, uniform } from '../../engine/random.ts';
import { fromMs, fromS, type Ns } from '../../engine/time.ts';
import { trafficEnd } from '../../run/common-params.ts';
import { payloadOf } from '../wireless/payload.ts';
import type { CongestionControl } from './congestion.ts';
import type { Gaps } from './gaps.ts';
import { setGenerationTime } from './generation-time.ts';
import type { Pseudonyms } from './pseudonyms.ts';
import { isBehind, LEADER, type Purpose, type RoadContext, type RoadMessage, type RoadPlan } from './road.ts';
import type { Warnings } from './warnings.ts';

export type VehicleSourceEvent =
  { type: 'beacon'; node: number; slot: Ns } | { type: 'command' | 'random-brake' };

export const newSourcesState = ({ scenario, names, streams }: RoadPlan) => ({
  /** By stream. */
  serials: streams.map(() => 0),
  generationTimes: streams.map(() => -1),
  beaconRandom: names.map((_, node) => randomStream(scenario.seed, 'beacons', node)),
  brakeRandom: randomStream(scenario.seed, 'brakes'),
});
export type VehicleSourcesState = ReturnType<typeof newSourcesState>;

const TITLES: Record<Purpose, string> = {
  beacon: 'safety message',
  warning: 'brake warning',
  command: 'command',
};

export class VehicleSources {
  constructor(
    private readonly context: RoadContext<VehicleSourceEvent>,
    private readonly state: VehicleSourcesState,
    private readonly warnings: Warnings,
    private readonly pseudonyms: Pseudonyms,
    private readonly congestion: CongestionControl,
    private readonly gaps: Gaps,
  ) {}

  start(): void {
    const { beaconsPerS, commandsPerS, brakesPerS } = this.context.plan.scenario;
    if (beaconsPerS > 0)
      this.state.beaconRandom.forEach((random, node) =>
        this.awaitBeacon(node, fromS(uniform(random) * this.congestion.intervalS(node))),
      );
    if (commandsPerS > 0) this.schedule(0, { type: 'command' });
    if (brakesPerS > 0) this.awaitBrake();
  }

  handle(event: VehicleSourceEvent): void {
    const { names } = this.context.plan;
    if (event.type === 'beacon') {
      const intervalNs = fromS(this.congestion.intervalS(event.node));
      this.awaitBeacon(event.node, event.slot + intervalNs);
      if (this.context.radio.isOn(event.node))
        this.create('beacon', event.node, this.audienceOf(event.node), intervalNs);
    } else if (event.type === 'command') this.command();
    else {
      this.brake(Math.floor(uniform(this.state.brakeRandom) * names.length));
      this.awaitBrake();
    }
  }

  brake(node: number): void {
    if (this.context.radio.isOn(node)) this.create('warning', node, this.warnings.audience(node));
  }

  /** On demand, a safety message is meant only for those close behind; the others hear it and do nothing. */
  audienceOf(sender: number): readonly number[] {
    const { radio, positions, plan } = this.context;
    const neighbours = radio.neighbours(sender);
    if (plan.scenario.verify === 'all') return neighbours;
    return neighbours.filter(
      (node) =>
        positions.distance(node, sender) <= plan.scenario.threatM && isBehind(this.context, node, sender),
    );
  }

  private command(): void {
    const { scenario, streams, firstStream } = this.context.plan;
    const serial = this.state.serials[firstStream.command]!;
    const followers = streams[firstStream.command]!.receivers;
    this.schedule(fromS((serial + 1) / scenario.commandsPerS), { type: 'command' });
    this.create(
      'command',
      LEADER,
      scenario.commandsTo === 'all' ? followers : [followers[serial % followers.length]!],
    );
  }

  private create(purpose: Purpose, sender: number, audience: readonly number[], intervalNs: Ns = 0): void {
    const { plan, positions, clock, ledger, auth } = this.context;
    const stream = plan.firstStream[purpose] + sender;
    const serial = this.state.serials[stream]!++;
    const { x, y } = positions.position(sender);
    const leg = positions.leg(sender);
    const vx = leg.vx + plan.frameSpeedMps;
    const word = (serial << 25) | (Number(purpose === 'warning') << 24) | ((x & 0xfff) << 12) | (y & 0xfff);
    // Receivers tell a stream's messages apart by their times, so no two may share one.
    const generated = Math.max(plan.clockUs(clock.now), this.state.generationTimes[stream]! + 1);
    this.state.generationTimes[stream] = generated;
    const { pseudonym, withCertificate, fragment } = this.pseudonyms.credentialsFor(
      purpose,
      sender,
      serial,
      audience,
    );
    const message: RoadMessage = ledger.newMessage({
      stream,
      title: TITLES[purpose],
      payload: setGenerationTime(payloadOf(word, plan.streams[stream]!.maxPayloadBytes), generated),
      purpose,
      sender,
      serial,
      intervalNs,
      pseudonym,
      withCertificate,
      fragment,
      audience,
      distancesM: positions.distances(sender, audience),
      speedMps: Math.sqrt(vx * vx + leg.vy * leg.vy),
    });
    ledger.expect(message, audience);
    if (intervalNs) this.gaps.created(sender, audience, clock.now, intervalNs);
    if (purpose === 'warning') this.warnings.begin(message);
    auth.sign(message);
  }

  private awaitBeacon(node: number, slot: Ns): void {
    const at = slot + fromMs(this.context.plan.scenario.jitterMs * uniform(this.state.beaconRandom[node]!));
    this.schedule(Math.max(at, this.context.clock.now), { type: 'beacon', node, slot });
  }

  private awaitBrake(): void {
    const gap = exponentialGap(this.state.brakeRandom, 1e9 / this.context.plan.scenario.brakesPerS);
    this.schedule(this.context.clock.now + gap, { type: 'random-brake' });
  }

  private schedule(at: Ns, event: VehicleSourceEvent): void {
    if (at < trafficEnd(this.context.plan.scenario)) this.context.clock.at(at, event);
  }
}
