// IEEE 802.11 as a link model. This file is the MAC: it queues, fragments, acknowledges and retries datagrams.
import type { Scheduler } from '../../engine/clock.ts';
import { fromMs, type Ns } from '../../engine/time.ts';
import {
  PRIORITY,
  type FrameCounts,
  type LinkLoss,
  type RadioHooks,
  type RadioLink,
  type RadioModel,
  type Reception,
} from '../link.ts';
import type { Positions } from '../movement/positions.ts';
import { EVERYBODY, NOBODY, type Transmission } from './antenna.ts';
import type { RadioConfig } from './config.ts';
import { Contention, type TurnEvent } from './contention.ts';
import { Framing } from './framing.ts';
import { WifiMedium } from './medium.ts';
import { Phy } from './phy.ts';
import { rangeShareAt } from './propagation.ts';
import { newRadio, type Datagram, type RadioState, type TransmitQueue } from './station.ts';

const MAX_ATTEMPTS = 7;

type WifiEvent =
  | TurnEvent
  | { type: 'link-frame-end'; node: number }
  | { type: 'link-ack'; node: number; to: number }
  | { type: 'link-no-ack'; node: number; reason: LinkLoss };

export const wifi = (config: RadioConfig): RadioModel => ({
  rangeM: config.rangeM,
  newState: (seed, nodes) => newRadio(config, seed, nodes),
  open: <Payload>(
    state: RadioState<Payload>,
    clock: Scheduler<WifiEvent>,
    hooks: RadioHooks<Payload>,
    positions: Positions,
  ) => new Wifi(config, state, positions, clock, hooks),
});

/** Hooks may send, so each is called only when the state is consistent. */
class Wifi<Payload> implements RadioLink<Payload> {
  readonly frameCounts: FrameCounts;
  private readonly phy: Phy;
  private readonly framing: Framing;
  private readonly medium: WifiMedium;
  private readonly contention: Contention;
  /** Scratch space for `reassemble`, by node. It is all zero between calls. */
  private readonly marks: Uint8Array;

  constructor(
    private readonly config: RadioConfig,
    private readonly state: RadioState<Payload>,
    positions: Positions,
    private readonly clock: Scheduler<WifiEvent>,
    private readonly hooks: RadioHooks<Payload>,
  ) {
    this.phy = new Phy(config.standard, config.rateMbps);
    this.framing = new Framing(config.encapsulation, config.mtuBytes, config.accessClasses);
    this.contention = new Contention(this.phy, config.accessClasses, state, clock);
    this.medium = new WifiMedium(config, this.phy, state.antennas, positions, clock, (sender, hearers) => {
      this.contention.freezeAll(sender, hearers);
    });
    this.marks = new Uint8Array(state.stations.length);
    this.frameCounts = state.counts;
  }

  send(from: number, audience: readonly number[], bytes: number, priority: number, payload: Payload): void {
    const reception = {
      audience,
      losses: audience.map(() => null),
      others: [],
    };
    this.enqueue(from, EVERYBODY, bytes, priority, payload, reception);
  }

  unicast(from: number, to: number, bytes: number, priority: number, payload: Payload): void {
    this.enqueue(from, to, bytes, priority, payload, null);
  }

  cost(bytes: number) {
    return { frames: this.framing.frames(bytes), wireBytes: this.framing.totalBytes(bytes) };
  }

  forceBackoff(node: number, priority: number): void {
    const index = this.queueOf(priority);
    if (this.state.stations[node]!.queues[index]!.frames === 0) this.contention.backOff(node, index);
  }

  limitPower(node: number, belowFullDb: number): void {
    this.state.antennas.rangeShare[node] = rangeShareAt(belowFullDb, this.config.lossExponent);
  }

  isOn(node: number): boolean {
    return this.medium.isLive(node);
  }

  neighbours(node: number): readonly number[] {
    return this.medium.liveWithin(node, this.config.rangeM);
  }

  busyNs(node: number): Ns {
    const { occupiedNs, countedUntil } = this.state.antennas;
    return occupiedNs[node]! - Math.max(0, countedUntil[node]! - this.clock.now);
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

  handle(event: WifiEvent): void {
    if (event.type === 'link-turn') this.takeTurn(event.node);
    else if (event.type === 'link-frame-end') this.endFrame(event.node);
    else if (event.type === 'link-ack') this.acknowledge(event.node, event.to);
    else this.fail(event.node, event.reason);
  }

  private queueOf(priority: number): number {
    return this.config.accessClasses && priority < PRIORITY.critical ? 1 : 0;
  }

  private enqueue(
    node: number,
    to: number,
    bytes: number,
    priority: number,
    payload: Payload,
    reception: Reception | null,
  ): void {
    const index = this.queueOf(priority);
    const queue = this.state.stations[node]!.queues[index]!;
    const frames = this.framing.frames(bytes);
    const datagram = {
      to,
      bytes,
      priority,
      payload,
      queuedAt: this.clock.now,
      frames,
      sent: 0,
      arrived: 0,
      reception,
    };
    if (!this.medium.isLive(node)) this.report(node, datagram, 'sender-off');
    else if (queue.frames + frames > this.config.queueFrames) this.report(node, datagram, 'queue-full');
    else {
      queue.frames += frames;
      if (queue.waiting.push(datagram) === 1) this.contention.wake(node, index);
    }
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
    const { to, bytes, priority, sent, payload } = queue.waiting[0]!;
    const frameBytes = this.framing.frameBytes(bytes, sent);
    const { counts } = this.state;
    if (to === EVERYBODY) counts.broadcast++;
    else counts.unicast++;
    counts.bytes += frameBytes;
    const airNs = this.phy.frameNs(frameBytes, to === EVERYBODY);
    this.transmit(node, to, payload, airNs, priority === PRIORITY.critical);
  }

  /** How many datagrams at the front of a queue have waited too long. */
  private expired({ waiting }: TransmitQueue<Payload>): number {
    const oldest = this.clock.now - fromMs(this.config.queueLifetimeMs);
    let count = 0;
    while (count < waiting.length && waiting[count]!.sent === 0 && waiting[count]!.queuedAt < oldest) count++;
    return count;
  }

  private transmit(
    node: number,
    to: number,
    payload: Payload | undefined,
    airNs: Ns,
    atFullPower = false,
  ): void {
    const { over } = this.medium.begin(node, to, payload === undefined, airNs, atFullPower);
    this.clock.at(over, { type: 'link-frame-end', node });
    const start = this.clock.now;
    this.hooks.transmitted?.({
      sender: node,
      to: to === EVERYBODY ? null : to,
      start,
      end: start + airNs,
      payload,
    });
  }

  private endFrame(node: number): void {
    const transmission = this.state.antennas.sending[node]!;
    const { to, isAck } = transmission;
    const readers = this.medium.end(node);
    // A frame that is read correctly ends an EIFS, so its readers may be able to send sooner.
    this.contention.requestAll(readers);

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
      this.reassemble(node, transmission, datagram.reception, datagram.sent === 0, readers);
      this.succeed(node);
      return;
    }

    if (!readers.includes(to)) {
      this.awaitAckTimeout(node, this.phy.ackTimeoutNs, this.medium.loss(node, transmission, to));
      return;
    }
    this.reserve(node, this.phy.sifsNs + this.phy.ackNs);
    this.clock.at(this.clock.now + this.phy.sifsNs, { type: 'link-ack', node: to, to: node });
    // A frame that is repeated after a lost ACK is acknowledged again, but not passed up again.
    if (datagram.arrived === datagram.sent && ++datagram.arrived === datagram.frames) {
      this.hooks.received?.(to, node, datagram.payload);
    }
  }

  /** A node has a broadcast only if it has read every frame of it. */
  private reassemble(
    sender: number,
    transmission: Transmission,
    reception: Reception,
    first: boolean,
    readers: readonly number[],
  ): void {
    const { marks } = this;
    const { audience, losses } = reception;
    if (first && readers === audience) return;
    for (const node of readers) marks[node] = 1;
    for (let i = 0; i < audience.length; i++) {
      const node = audience[i]!;
      if (marks[node] === 0) losses[i] ??= this.medium.loss(sender, transmission, node, i);
      else marks[node] = 2;
    }
    reception.others = (first ? readers : reception.others).filter((node) => marks[node] === 1);
    for (const node of readers) marks[node] = 0;
  }

  private acknowledge(node: number, to: number): void {
    const able = this.medium.isLive(node) && !this.state.antennas.sending[node];
    if (able) this.transmit(node, to, undefined, this.phy.ackNs);
    else this.awaitAckTimeout(to, this.phy.ackTimeoutNs - this.phy.sifsNs, 'ack-lost');
  }

  private awaitAckTimeout(node: number, ns: Ns, reason: LinkLoss): void {
    this.reserve(node, ns);
    this.clock.at(this.clock.now + ns, { type: 'link-no-ack', node, reason });
  }

  /** No queue of a node counts down while the node waits for an ACK. */
  private reserve(node: number, ns: Ns): void {
    const { reservedUntil } = this.state.antennas;
    reservedUntil[node] = Math.max(reservedUntil[node]!, this.clock.now + ns);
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
      if (reason !== 'sender-off') this.hooks.unacknowledged?.(node, to);
      if (arrived < frames) this.hooks.lost?.(node, [to], payload, reason);
      return;
    }
    reception.losses = reception.losses.map((loss) => loss ?? reason);
    reception.others = [];
    this.hooks.broadcastOver(node, payload, reception);
  }
}
