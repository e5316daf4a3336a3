// Someone on a publisher's cable, who sees and changes bytes and holds no key.
import type { Bytes } from '../../auth/bytes.ts';
import type { Packet } from '../../auth/packet.ts';
import { noPhases } from '../../engine/delivery.ts';
import type { Ns } from '../../engine/time.ts';
import type { Intervention } from './params.ts';
import type { StationMessage } from './publishers.ts';
import type { Source } from './source.ts';

type StationPacket = Packet<StationMessage>;

export interface AdversaryState {
  /** The last genuine packet of each bay, the most recent last. */
  seen: Map<number, StationPacket>;
  /** Attacks that wait for a packet to pass. */
  pending: Intervention[];
}

export const newAdversaryState = (): AdversaryState => ({ seen: new Map(), pending: [] });

interface Means {
  readonly now: Ns;
  realBytes(packet: Packet): Bytes;
  nextId(): number;
}

export class Adversary {
  constructor(
    private readonly sources: Source[],
    private readonly state: AdversaryState,
    private readonly means: Means,
  ) {}

  /** Returns a forgery to send now, if the attack is one and there is a packet to model it on. */
  begin(attack: Intervention): StationPacket[] {
    const { seen, pending } = this.state;
    const model = attack.bay === undefined ? [...seen.values()].at(-1) : seen.get(attack.bay - 1);
    if (attack.kind === 'forge' && model) return [this.forgery(model)];
    pending.push(attack);
    return [];
  }

  /** What goes on in place of a genuine packet. */
  intercept(packet: StationPacket): StationPacket[] {
    const { state } = this;
    const { bay } = this.sources[packet.message.stream]!;
    state.seen.delete(bay);
    state.seen.set(bay, packet);
    if (state.pending.length === 0) return [packet];

    const due = state.pending.filter((attack) => attack.bay === undefined || attack.bay - 1 === bay);
    const tamper = due.find(({ kind }) => kind === 'tamper');
    const forgeries = due.filter(({ kind }) => kind === 'forge');
    state.pending = state.pending.filter((attack) => attack !== tamper && !forgeries.includes(attack));
    return [tamper ? this.tampered(packet, tamper) : packet, ...forgeries.map(() => this.forgery(packet))];
  }

  /** A trip, under the authenticator of an earlier message. */
  private forgery(model: StationPacket): StationPacket {
    const payload = this.sources[model.message.stream]!.payloads.forge(model.message.payload);
    const own = {
      id: this.means.nextId(),
      createdAt: this.means.now,
      title: 'forged trip',
      attack: 'forged',
    } as const;
    return { ...this.rewritten(model, payload, own), phases: noPhases() };
  }

  private tampered(packet: StationPacket, { field = 'state' }: Intervention): StationPacket {
    const payload = this.sources[packet.message.stream]!.payloads.tamper(packet.message.payload, field);
    return this.rewritten(packet, payload, { title: `altered ${packet.message.title}`, attack: 'tampered' });
  }

  private rewritten(packet: StationPacket, payload: Bytes, changes: Partial<StationMessage>): StationPacket {
    const trips = this.sources[packet.message.stream]!.payloads.trips(payload);
    return {
      message: { ...packet.message, payload, trips, ...changes },
      authenticator: { ...packet.authenticator, bytes: this.means.realBytes(packet) },
      phases: packet.phases,
    };
  }
}
