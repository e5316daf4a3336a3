import type { Scheduler } from '../../engine/clock.ts';
import { fromMs, type Ns } from '../../engine/time.ts';
import type { Positions } from '../movement/positions.ts';
import { EVERYBODY, NOBODY } from './antenna.ts';
import type { AccessClass, RadioConfig } from './config.ts';
import { Contention, type TurnEvent } from './contention.ts';
import { Framing } from './framing.ts';
import { Medium } from './medium.ts';
import { Phy } from './phy.ts';
import { loseAll, newReception, Reassembly } from './reception.ts';
import type { Datagram, LinkLoss, TransmitQueue, RadioState, Reception } from './station.ts';

const MAX_ATTEMPTS = 7;

export type RadioEvent =
  | TurnEvent
  | { type: 'radio-end'; node: number }
  | { type: 'radio-ack'; node: number; to: number }
  | { type: 'radio-no-ack'; node: number; reason: LinkLoss };

export interface MacHooks<Payload> {
  received: (node: number, from: number, payload: Payload) => void;
  /** The sender has given up on a unicast datagram. If only its ACKs were lost, it has `arrived` even so. */
  gaveUp: (node: number, to: number, payload: Payload, reason: LinkLoss, arrived: boolean) => void;
  broadcastOver: (sender: number, payload: Payload, reception: Reception) => void;
  /** The payload of an ACK is null. */
  transmitted: (sender: number, to: number, payload: Payload | null, airNs: Ns) => void;
}

/**
 * Carries datagrams over one hop: queues, fragments, ACKs and retries. Hooks may send, so each is called
 * only when the state is in order.
 */
export class Mac<Payload> {
  readonly phy: Phy;
  readonly framing: Framing;
  readonly medium: Medium;
  private readonly contention: Contention;
  private readonly reassembly: Reassembly;

  constructor(
    private readonly config: RadioConfig,
    private readonly state: RadioState<Payload>,
    positions: Positions,
    private readonly clock: Scheduler<RadioEvent>,
    private readonly hooks: MacHooks<Payload>,
  ) {
    this.phy = new Phy(config.standard, config.rateMbps);
    this.framing = new Framing(config.encapsulation, config.mtuBytes, config.accessClasses);
    this.contention = new Contention(this.phy, config.accessClasses, state, clock);
    this.medium = new Medium(config, this.phy, state.antennas, positions, clock, (node, noticedAt) => {
      this.contention.freeze(node, noticedAt);
    });
    this.reassembly = new Reassembly(state.stations.length);
  }

  /** Makes the next datagram draw a backoff, even if it finds the channel idle. */
  hesitate(node: number, accessClass: AccessClass): void {
    const index = this.queueOf(accessClass);
    if (this.state.stations[node]!.queues[index]!.frames === 0) this.contention.backOff(node, index);
  }

  /** `to` is a node or EVERYBODY; only a broadcast has an audience. */
  send(
    node: number,
    to: number,
    bytes: number,
    payload: Payload,
    accessClass: AccessClass,
    audience: readonly number[] = [],
  ): void {
    const index = this.queueOf(accessClass);
    const queue = this.state.stations[node]!.queues[index]!;
    const frames = this.framing.frames(bytes);
    const reception = to === EVERYBODY ? newReception(audience) : null;
    const datagram = { to, bytes, payload, queuedAt: this.clock.now, frames, sent: 0, arrived: 0, reception };
    if (!this.medium.isLive(node)) this.report(node, datagram, 'sender-off');
    else if (queue.frames + frames > this.config.queueFrames) this.report(node, datagram, 'queue-full');
    else {
      queue.frames += frames;
      if (queue.waiting.push(datagram) === 1) this.contention.wake(node, index);
    }
  }

  /** A frame that is on the air when its sender is switched off is sent to its end. */
  setOn(node: number, on: boolean): void {
    this.medium.setOn(node, on);
    if (on) return;
    const { queues, serving } = this.state.stations[node]!;
    queues.forEach((queue, index) => {
      this.discard(node, queue, index === serving ? 1 : 0, queue.waiting.length, 'sender-off');
    });
  }

  handle(event: RadioEvent): void {
    if (event.type === 'radio-turn') this.takeTurn(event.node);
    else if (event.type === 'radio-end') this.endFrame(event.node);
    else if (event.type === 'radio-ack') this.acknowledge(event.node, event.to);
    else this.fail(event.node, event.reason);
  }

  private queueOf(accessClass: AccessClass): number {
    return this.config.accessClasses && accessClass === 'routine' ? 1 : 0;
  }

  private takeTurn(node: number): void {
    const index = this.contention.grant(node);
    if (index === NOBODY) return;
    const station = this.state.stations[node]!;
    const queue = station.queues[index]!;
    const live = this.medium.isLive(node);
    const unfit = live ? this.expired(queue) : queue.waiting.length;
    if (unfit > 0) {
      this.discard(node, queue, 0, unfit, live ? 'queue-timeout' : 'sender-off');
      this.contention.request(node);
      return;
    }
    station.serving = index;
    const { to, bytes, sent, payload } = queue.waiting[0]!;
    const frameBytes = this.framing.frameBytes(bytes, sent);
    const { counts } = this.state;
    if (to === EVERYBODY) counts.broadcast++;
    else counts.unicast++;
    counts.bytes += frameBytes;
    this.transmit(node, to, payload, this.phy.frameNs(frameBytes, to === EVERYBODY));
  }

  /** How many at the front of a queue have waited too long. */
  private expired({ waiting }: TransmitQueue<Payload>): number {
    const oldest = this.clock.now - fromMs(this.config.queueLifetimeMs);
    let count = 0;
    while (count < waiting.length && waiting[count]!.sent === 0 && waiting[count]!.queuedAt < oldest) count++;
    return count;
  }

  private transmit(node: number, to: number, payload: Payload | null, airNs: Ns): void {
    const { over } = this.medium.begin(node, to, payload === null, airNs);
    this.clock.at(over, { type: 'radio-end', node });
    this.hooks.transmitted(node, to, payload, airNs);
  }

  private endFrame(node: number): void {
    const transmission = this.state.antennas[node]!.sending!;
    const { to, isAck } = transmission;
    const readers = this.medium.end(node);
    // A good frame ends an EIFS, which can bring a turn forward.
    for (const reader of readers) this.contention.request(reader);

    if (isAck) {
      this.contention.request(node);
      if (!readers.includes(to)) {
        this.fail(to, 'ack-lost');
        return;
      }
      this.state.counts.acknowledged++;
      this.succeed(to);
      return;
    }

    const datagram = this.served(node).waiting[0]!;
    if (datagram.reception) {
      const why = (missed: number) => this.medium.loss(node, transmission, missed);
      this.reassembly.add(datagram.reception, datagram.sent === 0, readers, why);
      this.succeed(node);
      return;
    }

    if (!readers.includes(to)) {
      this.awaitInVain(node, this.phy.ackTimeoutNs, this.medium.loss(node, transmission, to));
      return;
    }
    this.reserve(node, this.phy.sifsNs + this.phy.ackNs);
    this.clock.at(this.clock.now + this.phy.sifsNs, { type: 'radio-ack', node: to, to: node });
    // A frame that is repeated after a lost ACK is acknowledged again, but not passed up again.
    if (datagram.arrived === datagram.sent && ++datagram.arrived === datagram.frames) {
      this.hooks.received(to, node, datagram.payload);
    }
  }

  private acknowledge(node: number, to: number): void {
    const able = this.medium.isLive(node) && !this.state.antennas[node]!.sending;
    if (able) this.transmit(node, to, null, this.phy.ackNs);
    else this.awaitInVain(to, this.phy.ackTimeoutNs - this.phy.sifsNs, 'ack-lost');
  }

  private awaitInVain(node: number, ns: Ns, reason: LinkLoss): void {
    this.reserve(node, ns);
    this.clock.at(this.clock.now + ns, { type: 'radio-no-ack', node, reason });
  }

  /** No queue of a node counts down while the node waits for an ACK. */
  private reserve(node: number, ns: Ns): void {
    const antenna = this.state.antennas[node]!;
    antenna.reservedUntil = Math.max(antenna.reservedUntil, this.clock.now + ns);
  }

  private succeed(node: number): void {
    const queue = this.served(node);
    const datagram = queue.waiting[0]!;
    const done = ++datagram.sent === datagram.frames;
    if (done) queue.waiting.shift();
    queue.frames--;
    queue.failures = 0;
    this.release(node);
    if (done && datagram.reception) this.hooks.broadcastOver(node, datagram.payload, datagram.reception);
  }

  private fail(node: number, reason: LinkLoss): void {
    const queue = this.served(node);
    if (++queue.failures < MAX_ATTEMPTS) {
      this.release(node);
      return;
    }
    this.state.counts.abandoned++;
    const [datagram] = this.remove(queue, 0, 1);
    this.release(node);
    this.report(node, datagram!, reason);
  }

  private served(node: number): TransmitQueue<Payload> {
    const { queues, serving } = this.state.stations[node]!;
    return queues[serving]!;
  }

  private release(node: number): void {
    const station = this.state.stations[node]!;
    const index = station.serving;
    station.serving = NOBODY;
    this.contention.backOff(node, index);
  }

  private remove(queue: TransmitQueue<Payload>, from: number, count: number): Datagram<Payload>[] {
    const removed = queue.waiting.splice(from, count);
    for (const { frames, sent } of removed) queue.frames -= frames - sent;
    if (from === 0) queue.failures = 0;
    return removed;
  }

  private discard(
    node: number,
    queue: TransmitQueue<Payload>,
    from: number,
    count: number,
    reason: LinkLoss,
  ): void {
    for (const datagram of this.remove(queue, from, count)) this.report(node, datagram, reason);
  }

  private report(node: number, datagram: Datagram<Payload>, reason: LinkLoss): void {
    const { to, payload, reception, arrived, frames } = datagram;
    if (!reception) {
      this.hooks.gaveUp(node, to, payload, reason, arrived === frames);
      return;
    }
    loseAll(reception, reason);
    this.hooks.broadcastOver(node, payload, reception);
  }
}
