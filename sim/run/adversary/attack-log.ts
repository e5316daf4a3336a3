// Records the outcome of each attack in one lane.
import type { Message } from '../../auth/protocol.ts';
import { toUs, type Ns } from '../../engine/time.ts';

/** Effects of an accepted forgery, as singular and plural phrases. */
export const EFFECTS = {
  breakersOpened: ['a breaker opens', 'breakers open'],
  breakersHeld: ['a breaker is held open', 'breakers are held open'],
  breakersClosed: ['a breaker closes', 'breakers close'],
  vehiclesBraked: ['a vehicle brakes for nothing', 'vehicles brake for nothing'],
  packetsDelivered: ['a false packet is delivered', 'false packets are delivered'],
  routesHijacked: ['a route is hijacked', 'routes in all are hijacked'],
} as const;
export type Effect = keyof typeof EFFECTS;

export interface AttackOutcome {
  atS: number;
  kind: string;
  /** Messages that the adversary made or changed, and those that deceived at least one receiver. */
  sent: number;
  accepted: number;
  /**
   * The deliveries of those messages that were not accepted, counted by the check that failed or the cause of
   * the drop.
   */
  refused: Record<string, number>;
  effects: Partial<Record<Effect, number>>;
  /** Set if no receiver gave a verdict on any of them, so that the attack has tested nothing. */
  unchecked?: true;
  /** For a replay: deliveries to receivers that had missed the genuine message, and its greatest age then. */
  firstCopies?: { deliveries: number; oldestUs: number };
  /** For a flood: the genuine deliveries that began while it lasted, and those not on time. */
  during?: { expected: number; missed: number };
  /** Why it never took place, if it did not. */
  idle?: string;
}

/** A replay is a copy of its genuine message, so the two share one `original`. */
interface Traced extends Message {
  original?: { createdAt: Ns; acceptedBy: Set<number> };
}

export const newAttackLogState = (allowsFirstCopies: boolean) => ({
  /** Whether a replay deceives no one where it is the first copy that a receiver accepts. */
  allowsFirstCopies,
  /** By index in the scenario's list of interventions. */
  attempts: new Map<number, AttackOutcome>(),
  floods: [] as { attempt: number; from: Ns; until: Ns }[],
  deceived: new Set<number>(),
  forged: { sent: 0, accepted: 0 },
  tampered: { sent: 0, accepted: 0 },
});
export type AttackLogState = ReturnType<typeof newAttackLogState>;

export const attackResults = ({ attempts }: AttackLogState): AttackOutcome[] =>
  structuredClone([...attempts.values()]);

/** The ledger reports outcomes here. A world opens each attempt, and adds what it sent and what followed. */
export class AttackLog {
  constructor(private readonly state: AttackLogState) {}

  open(attempt: number, { atS, kind }: { atS: number; kind: string }): void {
    this.state.attempts.set(attempt, { atS, kind, sent: 0, accepted: 0, refused: {}, effects: {} });
  }

  /** `reason` can follow "because". */
  idle(attempt: number, reason: string): void {
    this.state.attempts.get(attempt)!.idle = reason;
  }

  flooding(attempt: number, from: Ns, until: Ns): void {
    this.state.attempts.get(attempt)!.during = { expected: 0, missed: 0 };
    this.state.floods.push({ attempt, from, until });
  }

  /** Starts to record who accepts a genuine message, so that a harmless replay of it can be recognised. */
  created(message: Traced): void {
    if (this.state.allowsFirstCopies && !message.attack)
      message.original = { createdAt: message.createdAt, acceptedBy: new Set() };
  }

  sent(message: Message): void {
    const attempt = this.state.attempts.get(message.attempt!)!;
    if (attempt.sent === 0) attempt.unchecked = true;
    this.count(message, 'sent');
  }

  /** A receiver has accepted or rejected one of the adversary's messages. */
  checked({ attempt }: Message): void {
    delete this.state.attempts.get(attempt!)!.unchecked;
  }

  /** Ignores a genuine message, and a replay that has deceived no one. */
  caused({ id, attack, attempt }: Message, effect: Effect): void {
    if (attempt === undefined) return;
    if (attack === 'replayed' && this.state.allowsFirstCopies && !this.state.deceived.has(id)) return;
    const { effects } = this.state.attempts.get(attempt)!;
    effects[effect] = (effects[effect] ?? 0) + 1;
  }

  /** Is called for every message that a receiver accepts, genuine or not. */
  accepted(message: Traced, receiver: number, now: Ns): void {
    const { attack, original } = message;
    if (!attack) original?.acceptedBy.add(receiver);
    else if (attack !== 'replayed' || !original || original.acceptedBy.has(receiver)) this.deceived(message);
    else {
      original.acceptedBy.add(receiver);
      const attempt = this.state.attempts.get(message.attempt!)!;
      const { deliveries = 0, oldestUs = 0 } = attempt.firstCopies ?? {};
      attempt.firstCopies = {
        deliveries: deliveries + 1,
        oldestUs: Math.max(oldestUs, toUs(now - original.createdAt)),
      };
    }
  }

  deceived(message: Message): void {
    this.checked(message);
    if (this.state.deceived.has(message.id)) return;
    this.state.deceived.add(message.id);
    this.count(message, 'accepted');
  }

  refused({ attempt }: Message, cause: string): void {
    const { refused } = this.state.attempts.get(attempt!)!;
    refused[cause] = (refused[cause] ?? 0) + 1;
  }

  genuineSettled(createdAt: Ns, onTime: boolean): void {
    for (const { attempt, from, until } of this.state.floods) {
      if (createdAt < from || createdAt >= until) continue;
      const during = this.state.attempts.get(attempt)!.during!;
      during.expected++;
      if (!onTime) during.missed++;
    }
  }

  close(): void {
    for (const attempt of this.state.attempts.values())
      if (attempt.sent === 0) attempt.idle ??= 'no message that it could use came by';
  }

  private count({ attack, attempt }: Message, what: 'sent' | 'accepted'): void {
    this.state.attempts.get(attempt!)![what]++;
    if (attack === 'forged' || attack === 'tampered') this.state[attack][what]++;
  }
}
