// An adversary beside a sender, which sees, changes and sends bytes. Its packets always have real bytes, so the
// receivers really check them.
import { withBitFlipped, type Bytes } from '../../base/bytes.ts';
import type { Packet } from '../../auth/layer/packet.ts';
import type { MessageAttack, Message } from '../../auth/protocol.ts';
import { noPhases } from '../../engine/delivery.ts';
import { fromMs, fromS, type Ns } from '../../engine/time.ts';
import { trafficEnd } from '../common-params.ts';
import { instant } from '../trace-events.ts';
import type { capabilitiesOf } from './capabilities.ts';
import { isAttack, type Field, type Flood, type TimedIntervention, type TimedAttack } from './params.ts';

/** How the payloads of a stream are changed. */
export interface Edits {
  /** Returns a false alarm whose counter is `ahead` of this payload's. */
  forge(payload: Bytes, ahead: number): Bytes;
  /** Returns the same content with the next value of the counter. */
  next(payload: Bytes): Bytes;
  /** Returns the payload with one bit of a field flipped. */
  tamper(payload: Bytes, field: Field): Bytes;
}

/** What a kind of scenario tells the adversary. */
export interface AttackSurface<Own extends Message> {
  scenario: { warmupS: number; durationS: number; interventions: TimedIntervention[] };
  flood: Flood;
  /** What a false alarm is called. */
  alarm: string;
  /** The bay or node by which an intervention names a stream. */
  placeOf(stream: number): number;
  edits(stream: number): Edits;
  isAlarm(message: Own): boolean;
  /** The receiver that the adversary compromises to impersonate this message's sender, if there is one. */
  insider(model: Own): number | undefined;
  /** Puts a packet of the adversary's own on the network at a node, once the ledger expects it. */
  inject(packet: Packet<Own>, from: number): void;
}

interface Attempt {
  attempt: number;
  /** The bay or node whose packets are attacked. Without it, any sender will do. */
  place?: number;
}

interface Recording<Own extends Message> {
  latest: Packet<Own>;
  before?: Packet<Own>;
  alarm?: Packet<Own>;
  /** The junk packet that is made from `latest`. A flood repeats it, so that its real check is computed once. */
  junk?: Packet<Own>;
}

export interface AdversaryState<Own extends Message> {
  /** The packets seen on each stream. The most recently active stream is last. */
  seen: Map<number, Recording<Own>>;
  /** Attacks that wait for a packet to pass. */
  waiting: Attempt[];
}

export interface JunkEvent {
  type: 'junk';
  attempt: number;
  stream: number;
  gapNs: Ns;
  until: Ns;
}

export const newAdversaryState = <Own extends Message>(): AdversaryState<Own> => ({
  seen: new Map(),
  waiting: [],
});

export class Adversary<Own extends Message> {
  /** Whether the scenario has any attack. If not, the adversary lets every packet pass unseen. */
  private readonly isPresent: boolean;

  constructor(
    private readonly surface: AttackSurface<Own>,
    private readonly state: AdversaryState<Own>,
    private readonly capabilities: ReturnType<typeof capabilitiesOf<JunkEvent, Own>>,
  ) {
    this.isPresent = surface.scenario.interventions.some(isAttack);
  }

  /** `attempt` is the attack's index among the scenario's interventions. */
  begin(attempt: number, place: number | undefined): void {
    const attack = this.attackOf(attempt);
    this.capabilities.ledger.attacks.open(attempt, attack);
    const usable = [...this.state.seen].flatMap(([stream, seen]) => (this.fits(place, stream) ? [seen] : []));
    // A replay prefers a stream that has had an alarm. A false alarm does most harm on a stream that has none now.
    const suits = ({ alarm, latest }: Recording<Own>) =>
      attack.kind === 'replay' ? alarm !== undefined : alarm !== latest;
    const best = usable.findLast(suits) ?? usable.at(-1);
    if (best && attack.kind !== 'tamper') this.launch(attempt, best);
    else this.state.waiting.push({ attempt, place });
  }

  /** Shows the adversary a genuine packet. `pass` receives that packet, or its altered copy. */
  intercept(packet: Packet<Own>, pass: (packet: Packet<Own>) => void): void {
    if (!this.isPresent) {
      pass(packet);
      return;
    }
    const { state } = this;
    const { stream } = packet.message;
    const earlier = state.seen.get(stream);
    const alarm = this.surface.isAlarm(packet.message) ? packet : earlier?.alarm;
    const recording = { latest: packet, before: earlier?.latest, alarm };
    state.seen.delete(stream);
    state.seen.set(stream, recording);

    const due = state.waiting.filter(({ place }) => this.fits(place, stream));
    const tampers = due.filter(({ attempt }) => this.attackOf(attempt).kind === 'tamper');
    const others = due.filter((one) => !tampers.includes(one));
    // Messages vary in length, so a tamper waits for one that has its bit.
    const tamper = tampers.find(
      ({ attempt }) => (this.attackOf(attempt).bit ?? 0) < 8 * packet.message.payload.length,
    );
    state.waiting = state.waiting.filter((one) => one !== tamper && !others.includes(one));
    pass(tamper ? this.tampered(tamper.attempt, packet) : packet);
    for (const { attempt } of others) this.launch(attempt, recording);
  }

  handle(event: JunkEvent): void {
    const { attempt, stream, gapNs, until } = event;
    const { clock } = this.capabilities;
    const seen = this.state.seen.get(stream)!;
    seen.junk ??= this.withPayload(seen.latest, this.surface.edits(stream).next(seen.latest.message.payload));
    this.send(attempt, seen.junk, 'junk', 'junk');
    if (clock.now + gapNs < until) clock.at(clock.now + gapNs, event);
  }

  private launch(attempt: number, { latest, before, alarm }: Recording<Own>): void {
    const { surface, capabilities } = this;
    const {
      kind,
      ahead = 1,
      perS = surface.flood.perS,
      forMs = surface.flood.forMs,
    } = this.attackOf(attempt);
    const { stream } = latest.message;
    if (kind === 'replay') {
      const old = alarm ?? before ?? latest;
      this.send(
        attempt,
        this.withPayload(old, old.message.payload),
        'replayed',
        `replayed ${old.message.title}`,
      );
    } else if (kind === 'flood') {
      const until = Math.min(capabilities.clock.now + fromMs(forMs), trafficEnd(surface.scenario));
      capabilities.ledger.attacks.flooding(attempt, capabilities.clock.now, until);
      this.handle({ type: 'junk', attempt, stream, gapNs: fromS(1 / perS), until });
    } else {
      const payload = surface.edits(stream).forge(latest.message.payload, ahead);
      const title = `forged ${surface.alarm}`;
      if (kind === 'forge') this.send(attempt, this.withPayload(latest, payload), 'forged', title);
      else this.impersonate(attempt, latest, payload, title);
    }
  }

  private impersonate(attempt: number, model: Packet<Own>, payload: Bytes, title: string): void {
    const insider = this.surface.insider(model.message);
    if (insider === undefined) {
      this.capabilities.ledger.attacks.idle(attempt, 'the sender has no second receiver to deceive');
      return;
    }
    const bytes = this.capabilities.asReceiver(insider, model, payload);
    this.send(attempt, this.withPayload(model, payload, bytes), 'forged', title, insider);
  }

  private tampered(attempt: number, packet: Packet<Own>): Packet<Own> {
    const { stream, payload, title } = packet.message;
    const { bit, field = 'state' } = this.attackOf(attempt);
    const flipped =
      bit === undefined ? this.surface.edits(stream).tamper(payload, field) : withBitFlipped(payload, bit);
    const altered = this.withPayload(packet, flipped);
    altered.message = { ...altered.message, title: `altered ${title}`, attack: 'tampered', attempt };
    this.announce(altered.message, this.capabilities.senderOf(stream));
    return altered;
  }

  private send(
    attempt: number,
    { message: model, authenticator }: Packet<Own>,
    attack: MessageAttack,
    title: string,
    from = this.capabilities.senderOf(model.stream),
  ): void {
    const message = this.capabilities.ledger.newMessage({ ...model, title, attack, attempt });
    this.announce(message, from);
    this.surface.inject({ message, authenticator, phases: noPhases() }, from);
  }

  private announce(message: Own, node: number): void {
    const { ledger, clock, observe } = this.capabilities;
    ledger.attacked(message);
    const { kind } = this.attackOf(message.attempt!);
    observe?.({ type: 'attack', ...instant(clock.now), node, kind });
  }

  private withPayload(
    model: Packet<Own>,
    payload: Bytes,
    bytes = this.capabilities.overheard(model),
  ): Packet<Own> {
    const authenticator = { ...model.authenticator, bytes };
    return { message: { ...model.message, payload }, authenticator, phases: model.phases };
  }

  private fits(place: number | undefined, stream: number): boolean {
    return place === undefined || place === this.surface.placeOf(stream);
  }

  private attackOf(attempt: number): TimedAttack {
    return this.surface.scenario.interventions[attempt] as TimedAttack;
  }
}
