// The sender's side of certificates: when a vehicle changes its pseudonym, and which messages carry the certificate.
import { randomStream, uniform } from '../../engine/random.ts';
import { fromMs, type Ns } from '../../engine/time.ts';
import { fragmentsIn, usesCertificates } from './certificates.ts';
import type { Purpose, RoadContext, RoadMessage, RoadPlan } from './road.ts';

/** One sending of a certificate, which lasts as many messages as it has fragments. */
export interface Cycle {
  pseudonym: number;
  sent: number;
  nextAt: Ns;
}

export const newPseudonymsState = ({ scenario, names }: RoadPlan) => ({
  /** A run starts among strangers, so a vehicle's first change comes after 0.5 to 1.5 lifetimes. */
  vehicles: names.map((_, node) => ({
    pseudonym: 0,
    phase: uniform(randomStream(scenario.seed, 'pseudonyms', node)) - 0.5,
  })),
  /** By stream or, where each command is for one follower, by follower. */
  cycles: new Map<string, Cycle>(),
  random: randomStream(scenario.seed, 'certificates'),
});
type PseudonymsState = ReturnType<typeof newPseudonymsState>;

type Credentials = Pick<RoadMessage, 'pseudonym' | 'withCertificate' | 'fragment'>;

export class Pseudonyms {
  constructor(
    private readonly context: RoadContext,
    private readonly state: PseudonymsState,
  ) {}

  /**
   * As in SAE J2945/1, the certificate goes with every warning, with a pseudonym's first message, and whenever its
   * interval has passed. Vehicles do not all start with the run, so each one's first interval is cut short at random.
   */
  credentialsFor(purpose: Purpose, sender: number, serial: number, audience: readonly number[]): Credentials {
    const { plan, clock } = this.context;
    const { certificateEvery, certificateMs, commandsTo } = plan.scenario;
    if (!usesCertificates(this.context)) return { pseudonym: 0, withCertificate: false };
    const pseudonym = this.currentPseudonym(sender);
    if (purpose === 'warning') return { pseudonym, withCertificate: true };

    const { cycles, random } = this.state;
    const isByFollower = purpose === 'command' && commandsTo === 'one' && certificateEvery === undefined;
    const key = isByFollower ? `to ${audience[0]!}` : `${plan.firstStream[purpose] + sender}`;
    const fragments = fragmentsIn(this.context);
    let cycle = cycles.get(key);
    const isDue = ({ nextAt }: Cycle) =>
      certificateEvery === undefined ? clock.now >= nextAt : serial % certificateEvery === 0;
    if (cycle?.pseudonym !== pseudonym || (cycle.sent === fragments && isDue(cycle))) {
      const nextAt = clock.now + fromMs(certificateMs * (cycle ? 1 : uniform(random)));
      cycles.set(key, (cycle = { pseudonym, sent: 0, nextAt }));
    }
    if (cycle.sent === fragments) return { pseudonym, withCertificate: false };
    const fragment = cycle.sent++;
    return { pseudonym, withCertificate: true, ...(fragments > 1 && { fragment }) };
  }

  /** A change that has fallen due takes effect with the vehicle's next message. */
  private currentPseudonym(sender: number): number {
    const { plan, clock, auth } = this.context;
    const { pseudonymS } = plan.scenario;
    const vehicle = this.state.vehicles[sender]!;
    if (pseudonymS > 0 && clock.now / 1e9 / pseudonymS - vehicle.phase >= vehicle.pseudonym + 1) {
      vehicle.pseudonym = Math.floor(clock.now / 1e9 / pseudonymS - vehicle.phase);
      plan.streams.forEach((stream, id) => stream.sender === sender && auth.renewKeys(id));
    }
    return vehicle.pseudonym;
  }
}
