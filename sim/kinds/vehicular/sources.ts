// When vehicles have something to say, and whom it is meant for.
import { exponentialGap, randomStream, uniform, type Random } from '../../engine/random.ts';
import { fromMs, fromS, type Ns } from '../../engine/time.ts';
import type { Wireless } from '../../net/wireless.ts';
import { trafficEnd } from '../../run/common-params.ts';
import type { Services } from '../../run/kind.ts';
import { payloadOf } from '../wireless/payload.ts';
import { setGenerationTime } from './generation-time.ts';
import { isBehind } from './geometry.ts';
import { LEADER, type Purpose, type RoadMessage, type RoadPlan } from './road.ts';
import type { Warnings } from './warnings.ts';

export interface VehicleSourcesState {
  /** By stream. */
  serials: number[];
  generationTimes: number[];
  /** When the certificate is next due: by stream or, where each command is for one follower, by follower. */
  certificatesDue: Map<string, Ns>;
  certificateRandom: Random;
  beaconRandom: Random[];
  brakeRandom: Random;
}

export type VehicleSourceEvent =
  { type: 'beacon'; node: number; slot: Ns } | { type: 'command' | 'random-brake' };

export const newSourcesState = ({ config, names, streams }: RoadPlan): VehicleSourcesState => ({
  serials: streams.map(() => 0),
  generationTimes: streams.map(() => -1),
  certificatesDue: new Map(),
  certificateRandom: randomStream(config.seed, 'certificates'),
  beaconRandom: names.map((_, node) => randomStream(config.seed, 'beacons', node)),
  brakeRandom: randomStream(config.seed, 'brakes'),
});

const TITLES: Record<Purpose, string> = {
  beacon: 'safety message',
  warning: 'brake warning',
  command: 'command',
};

export class VehicleSources<Cargo> {
  constructor(
    private readonly plan: RoadPlan,
    private readonly state: VehicleSourcesState,
    private readonly network: Wireless<Cargo>,
    private readonly services: Pick<Services<VehicleSourceEvent, RoadMessage>, 'clock' | 'ledger' | 'auth'>,
    private readonly warnings: Warnings<Cargo>,
  ) {}

  start(): void {
    const { beaconsPerS, commandsPerS, brakesPerS } = this.plan.scenario;
    if (beaconsPerS > 0)
      this.state.beaconRandom.forEach((random, node) =>
        this.awaitBeacon(node, fromS(uniform(random) / beaconsPerS)),
      );
    if (commandsPerS > 0) this.schedule(0, { type: 'command' });
    if (brakesPerS > 0) this.awaitBrake();
  }

  handle(event: VehicleSourceEvent): void {
    const { scenario, names } = this.plan;
    if (event.type === 'beacon') {
      this.awaitBeacon(event.node, event.slot + fromS(1 / scenario.beaconsPerS));
      if (this.network.isOn(event.node)) this.create('beacon', event.node, this.audienceOf(event.node));
    } else if (event.type === 'command') this.command();
    else {
      this.brake(Math.floor(uniform(this.state.brakeRandom) * names.length));
      this.awaitBrake();
    }
  }

  brake(node: number): void {
    if (this.network.isOn(node)) this.create('warning', node, this.warnings.audience(node));
  }

  /** On demand, a safety message is meant only for those close behind; the others hear it and do nothing. */
  audienceOf(sender: number): readonly number[] {
    const { network, plan } = this;
    const neighbours = network.neighbours(sender);
    if (plan.scenario.verify === 'all') return neighbours;
    return neighbours.filter(
      (node) =>
        network.distance(node, sender) <= plan.scenario.threatM &&
        isBehind(network, node, sender, plan.frameSpeedMps),
    );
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

  private create(purpose: Purpose, sender: number, audience: readonly number[]): void {
    const { network, plan } = this;
    const { clock, ledger, auth } = this.services;
    const stream = plan.firstStream[purpose] + sender;
    const serial = this.state.serials[stream]!++;
    const { x, y } = network.position(sender);
    const leg = network.leg(sender);
    const vx = leg.vx + plan.frameSpeedMps;
    const word = (serial << 25) | (Number(purpose === 'warning') << 24) | ((x & 0xfff) << 12) | (y & 0xfff);
    // Receivers tell a stream's messages apart by their times, so no two may share one.
    const generated = Math.max(plan.clockUs(clock.now), this.state.generationTimes[stream]! + 1);
    this.state.generationTimes[stream] = generated;
    const message: RoadMessage = {
      id: ledger.nextId(),
      stream,
      createdAt: clock.now,
      title: TITLES[purpose],
      payload: setGenerationTime(payloadOf(word, plan.streams[stream]!.maxPayloadBytes), generated),
      purpose,
      serial,
      withCertificate: this.attachesCertificate(purpose, stream, serial, audience),
      audience,
      distancesM: audience.map((node) => network.distance(sender, node)),
      speedMps: Math.sqrt(vx * vx + leg.vy * leg.vy),
    };
    ledger.expect(message, audience);
    if (purpose === 'warning') this.warnings.begin(message);
    auth.sign(message);
  }

  /**
   * As in SAE J2945/1, the certificate goes with every warning, with a first message, and whenever its interval has
   * passed. Vehicles do not all start with the run, so each one's first interval is cut short at random.
   */
  private attachesCertificate(
    purpose: Purpose,
    stream: number,
    serial: number,
    audience: readonly number[],
  ): boolean {
    const { certificateEvery, certificateMs, commandsTo } = this.plan.scenario;
    if (purpose === 'warning') return true;
    if (certificateEvery !== undefined) return serial % certificateEvery === 0;
    const { certificatesDue, certificateRandom } = this.state;
    const { now } = this.services.clock;
    const key = purpose === 'command' && commandsTo === 'one' ? `${stream} to ${audience[0]!}` : `${stream}`;
    const due = certificatesDue.get(key);
    if (due !== undefined && now < due) return false;
    certificatesDue.set(
      key,
      now + fromMs(certificateMs * (due === undefined ? uniform(certificateRandom) : 1)),
    );
    return true;
  }

  private awaitBeacon(node: number, slot: Ns): void {
    const at = slot + fromMs(this.plan.scenario.jitterMs * uniform(this.state.beaconRandom[node]!));
    this.schedule(Math.max(at, this.services.clock.now), { type: 'beacon', node, slot });
  }

  private awaitBrake(): void {
    const gap = exponentialGap(this.state.brakeRandom, 1e9 / this.plan.scenario.brakesPerS);
    this.schedule(this.services.clock.now + gap, { type: 'random-brake' });
  }

  private schedule(at: Ns, event: VehicleSourceEvent): void {
    if (at < trafficEnd(this.plan.scenario)) this.services.clock.at(at, event);
  }
}
