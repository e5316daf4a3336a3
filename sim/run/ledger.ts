// Follows every intended delivery from its message's creation to exactly one outcome.
import type { Judgement, Packet } from '../auth/layer/packet.ts';
import { isInjected, type Message } from '../auth/protocol.ts';
import { pooledBytes } from '../base/bytes.ts';
import { placeIn } from '../engine/by-node.ts';
import {
  isVerified,
  longestPhase,
  totalOf,
  type Delivery,
  type Outcome,
  type Phase,
  type Phases,
} from '../engine/delivery.ts';
import { countCause, countDelivery, countMessage, newTally, type Cause } from '../engine/tally.ts';
import type { Ns } from '../engine/time.ts';
import { AttackLog, newAttackLogState } from './adversary/attack-log.ts';

/** Where a delivery is. If the run ends there, this is the cause of its outcome. */
const STAGES = ['unsent', 'in-flight', 'unchecked', 'awaiting-key', 'settled'];
const [UNSENT, IN_FLIGHT, UNCHECKED, AWAITING_KEY, SETTLED] = [0, 1, 2, 3, 4];

/** The cause of a delivery that an adversary on its only path withheld. No scheme could have delivered it. */
export const WITHHELD = 'withheld';

const RENEWED_EVERY = 1024;

interface Flight {
  message: Message;
  receivers: readonly number[];
  /** For each receiver, an index in `STAGES`. */
  stages: Uint8Array;
  open: number;
  payloadBytes: number;
  authBytes: number;
  isLongForm: boolean;
  /** Set if the message was past its deadline when it left its sender: the phase that took longest there. */
  overdueIn?: Phase;
}

export const newLedgerState = (streams: number, allowsFirstCopies: boolean) => ({
  tally: newTally(streams),
  nextId: 0,
  flights: new Map<number, Flight>(),
  /** Sums over genuine messages that left their sender, and over control traffic. */
  traffic: {
    packets: 0,
    shortForms: 0,
    payloadBytes: 0,
    authBytes: 0,
    controlBytes: 0,
    wireBytes: 0,
    frames: 0,
  },
  /** The count of verified deliveries for each number of relays on their path. */
  relays: [0],
  /** Counted deliveries of messages that the adversary altered or withheld, and those among them that were on time. */
  altered: { deliveries: 0, onTime: 0 },
  /** Why the other deliveries missed. One that was overdue when it was sent is attributed to its sender. */
  rootCauses: [] as Cause[],
  longFormMisses: 0,
  attacks: newAttackLogState(allowsFirstCopies),
});
export type LedgerState = ReturnType<typeof newLedgerState>;

export class Ledger {
  readonly attacks: AttackLog;
  /** A broadcast is looked up for one receiver after another, so the last answer is usually the next. */
  private recent?: Flight;
  private recentAt = 0;
  /** One object describes each delivery in turn. */
  private readonly delivery: Delivery = {
    message: 0,
    stream: 0,
    receiver: 0,
    payloadBytes: 0,
    authBytes: 0,
    createdAt: 0,
    settledAt: 0,
    outcome: 'lost',
    cause: undefined,
    phases: undefined,
  };

  constructor(
    private readonly state: LedgerState,
    private readonly clock: { readonly now: Ns },
    /** By stream. */
    private readonly deadlines: Ns[],
    private readonly warmupNs: Ns,
    /**
     * Is called for every outcome, counted or not. `at` is the receiver's index among the message's receivers.
     * `delivery` is valid only during the call.
     */
    private readonly settled: (message: Message, at: number, delivery: Delivery) => void,
  ) {
    this.attacks = new AttackLog(state.attacks);
  }

  deadlineOf({ stream }: Message): Ns {
    return this.deadlines[stream]!;
  }

  nextId(): number {
    return this.state.nextId++;
  }

  /** Gives a message that is created now its id and its time. */
  newMessage<Fields extends Omit<Message, 'id' | 'createdAt'>>(fields: Fields): Fields & Message {
    const message = fields as Fields & Message;
    message.id = this.nextId();
    message.createdAt = this.clock.now;
    return message;
  }

  /** Whether what began at this time comes after the warm-up. */
  counts(time: Ns): boolean {
    return time >= this.warmupNs;
  }

  /** The adversary's own messages and the warm-up's are followed like any others, but are not counted. */
  expect(message: Message, receivers: readonly number[]): void {
    if (this.isCounted(message)) countMessage(this.state.tally, message.stream, receivers.length);
    this.attacks.created(message);
    if (receivers.length === 0) return;
    // V8 links each table of a Map to the next. Once one is in the old generation, every later flight is copied there too.
    if (message.id % RENEWED_EVERY === 0 && this.state.flights.size < 8 * RENEWED_EVERY)
      this.state.flights = new Map(this.state.flights);
    this.state.flights.set(message.id, {
      message,
      receivers,
      stages: pooledBytes(receivers.length),
      open: receivers.length,
      payloadBytes: message.payload.length,
      authBytes: 0,
      isLongForm: false,
      overdueIn: undefined,
    });
  }

  sent(packet: Packet, frames: number, wireBytes: number): void {
    const flight = this.state.flights.get(packet.message.id);
    if (flight) {
      flight.authBytes = packet.authenticator.size;
      flight.isLongForm = packet.authenticator.short === false;
      if (totalOf(packet.phases) > this.deadlineOf(packet.message))
        flight.overdueIn ??= longestPhase(packet.phases);
      const { stages } = flight;
      for (let i = 0; i < stages.length; i++) if (stages[i] === UNSENT) stages[i] = IN_FLIGHT;
    }
    this.carried(packet, frames, wireBytes);
  }

  /** Counts a packet's bytes. A message that each hop signs anew has many packets. */
  carried({ message, authenticator }: Packet, frames: number, wireBytes: number): void {
    if (!this.isCounted(message)) return;
    const { traffic } = this.state;
    traffic.packets++;
    if (authenticator.short) traffic.shortForms++;
    traffic.payloadBytes += message.payload.length;
    traffic.authBytes += authenticator.size;
    traffic.frames += frames;
    traffic.wireBytes += wireBytes;
  }

  /** The adversary has made this message, or has replaced the genuine message that has the same id. */
  attacked(message: Message): void {
    const flight = this.state.flights.get(message.id);
    if (flight) Object.assign(flight, { message, payloadBytes: message.payload.length });
    this.attacks.sent(message);
  }

  /** A hop has made the message's authenticator longer. */
  grown(message: Message, bytes: number): void {
    const flight = this.state.flights.get(message.id);
    if (flight) flight.authBytes += bytes;
    if (!this.isCounted(message)) return;
    this.state.traffic.authBytes += bytes;
    this.state.traffic.wireBytes += bytes;
  }

  sentControl(bytes: number, wireBytes: number): void {
    if (!this.counts(this.clock.now)) return;
    this.state.traffic.controlBytes += bytes;
    this.state.traffic.wireBytes += wireBytes;
  }

  arrived({ id }: Message, receiver: number): void {
    const flight = this.find(id, receiver);
    if (flight?.stages[this.recentAt] === IN_FLIGHT) flight.stages[this.recentAt] = UNCHECKED;
  }

  /** The receiver has looked at the message, and cannot judge it until something else arrives. */
  held({ id }: Message, receiver: number): void {
    const flight = this.find(id, receiver);
    if (flight?.stages[this.recentAt] === UNCHECKED) flight.stages[this.recentAt] = AWAITING_KEY;
  }

  /** Loses the message for the given receivers, or by default for all of them. */
  lose({ id }: Message, cause: string, receivers = this.state.flights.get(id)?.receivers ?? []): void {
    for (const receiver of receivers) this.settle(id, receiver, 'lost', cause);
  }

  loseAt({ id }: Message, receiver: number, cause: string): void {
    this.settle(id, receiver, 'lost', cause);
  }

  /** A receiver has the message, and will not verify it. */
  abandon({ id }: Message, receiver: number, cause: string): void {
    this.settle(id, receiver, 'unverified', cause);
  }

  judged({ message, node, result, cause, phases }: Judgement, relays = 0): void {
    if (message.attack && result !== 'abandoned') this.attacks.checked(message);
    if (result !== 'accepted') {
      this.settle(message.id, node, result === 'rejected' ? 'rejected' : 'unverified', cause, phases);
      return;
    }
    const { state } = this;
    this.attacks.accepted(message, node, this.clock.now);
    const late = this.clock.now - message.createdAt > this.deadlineOf(message);
    const counted = late
      ? this.settle(message.id, node, 'late', longestPhase(phases), phases)
      : this.settle(message.id, node, 'onTime', undefined, phases);
    if (!counted) return;
    while (state.relays.length <= relays) state.relays.push(0);
    state.relays[relays]!++;
  }

  /** At the end of the run, what has not arrived is lost and what has no verdict is unverified. */
  close(): void {
    for (const [id, { receivers, stages }] of this.state.flights) {
      stages.forEach((stage, i) =>
        this.settle(id, receivers[i]!, stage <= IN_FLIGHT ? 'lost' : 'unverified', STAGES[stage]),
      );
    }
    this.attacks.close();
  }

  /** Returns whether this was a counted delivery that was still open. */
  private settle(id: number, receiver: number, outcome: Outcome, cause?: string, phases?: Phases): boolean {
    const flight = this.find(id, receiver);
    const at = this.recentAt;
    if (!flight || flight.stages[at] === SETTLED) return false;
    flight.stages[at] = SETTLED;
    if (--flight.open === 0) this.state.flights.delete(id);

    const { message, authBytes } = flight;
    const { delivery } = this;
    delivery.message = id;
    delivery.stream = message.stream;
    delivery.receiver = receiver;
    delivery.payloadBytes = flight.payloadBytes;
    delivery.authBytes = authBytes;
    delivery.createdAt = message.createdAt;
    delivery.settledAt = this.clock.now;
    delivery.outcome = outcome;
    delivery.cause = cause;
    delivery.phases = phases;
    const counted = this.isCounted(message);
    const isOnTime = outcome === 'onTime';
    if (message.attack && !isVerified(outcome)) this.attacks.refused(message, cause!);
    if (counted) {
      const { tally, altered, rootCauses } = this.state;
      countDelivery(tally, delivery);
      if (message.attack || cause === WITHHELD) {
        altered.deliveries++;
        if (isOnTime) altered.onTime++;
      } else {
        this.attacks.genuineSettled(message.createdAt, isOnTime);
        if (!isOnTime) countCause(rootCauses, outcome, flight.overdueIn ?? cause!);
        if (!isOnTime && flight.isLongForm) this.state.longFormMisses++;
      }
    }
    this.settled(message, at, delivery);
    return counted;
  }

  /** Also stores the receiver's index in `recentAt`. */
  private find(id: number, receiver: number): Flight | undefined {
    const flight = this.recent?.message.id === id ? this.recent : this.state.flights.get(id);
    if (!flight) return undefined;
    const { receivers } = flight;
    // Receivers are nearly always in ascending order.
    let at = placeIn(receivers, receiver, flight === this.recent ? this.recentAt : undefined);
    if (at < 0) at = receivers.indexOf(receiver);
    if (at < 0) return undefined;
    if (flight !== this.recent) this.recent = flight;
    this.recentAt = at;
    return flight;
  }

  private isCounted(message: Message): boolean {
    return !isInjected(message) && this.counts(message.createdAt);
  }
}
