import type { Scheduler } from '../../engine/clock.ts';
import type { Ns } from '../../engine/time.ts';
import { accessRules, type AccessRules } from './backoff.ts';
import { idleFrom, isBusy, NOBODY } from './antenna.ts';
import { DETECTION_NS, type Phy } from './phy.ts';
import type { RadioState } from './station.ts';

export interface TurnEvent {
  type: 'link-turn';
  node: number;
}

/**
 * Decides when each node may send, and from which queue. A frame that delays a node schedules no event for it. The node
 * wakes at the old time, finds that it is too early, and waits again.
 */
export class Contention {
  private readonly rules: AccessRules[];

  constructor(
    phy: Phy,
    accessClasses: boolean,
    private readonly state: RadioState<unknown>,
    private readonly clock: Scheduler<TurnEvent>,
  ) {
    this.rules = accessRules(phy, accessClasses);
  }

  /** Call this when a datagram arrives at an empty queue. */
  wake(node: number, index: number): void {
    const { stations, antennas, contending } = this.state;
    const { now } = this.clock;
    const queue = stations[node]!.queues[index]!;
    this.rules[index]!.wake(queue, idleFrom(antennas, node), isBusy(antennas, node, now), now);
    contending[node] = 1;
    this.request(node);
  }

  /** Call this after every attempt, even if the queue is now empty. */
  backOff(node: number, index: number): void {
    this.rules[index]!.draw(this.state.stations[node]!.queues[index]!, this.clock.now);
    this.state.contending[node] = 1;
    this.request(node);
  }

  /** Stops the counters of a frame's sender, and of the hearers whose channel was idle. Call it before it is on the air. */
  freezeAll(sender: number, hearers: readonly number[]): void {
    const { contending, antennas } = this.state;
    const { now } = this.clock;
    this.freeze(sender, now);
    for (let i = 0; i < hearers.length; i++) {
      const node = hearers[i]!;
      if (contending[node] === 1 && antennas.busyUntil[node]! <= now) this.freeze(node, now + DETECTION_NS);
    }
  }

  requestAll(nodes: readonly number[]): void {
    const { contending } = this.state;
    for (let i = 0; i < nodes.length; i++) if (contending[nodes[i]!] === 1) this.request(nodes[i]!);
  }

  /** Makes sure that a node with something to send wakes no later than it may send. */
  request(node: number): void {
    const { stations, antennas } = this.state;
    const station = stations[node]!;
    if (station.serving !== NOBODY || antennas.sending[node]) return;
    const idle = idleFrom(antennas, node);
    let turn = Infinity;
    for (let index = 0; index < station.queues.length; index++) {
      const queue = station.queues[index]!;
      if (queue.frames > 0) turn = Math.min(turn, this.rules[index]!.turn(queue, idle));
    }
    turn = Math.max(turn, this.clock.now);
    if (turn >= station.wakeAt) return;
    station.wakeAt = turn;
    this.clock.at(turn, { type: 'link-turn', node });
  }

  /** Handles a `link-turn` event. Returns the queue that may send now, or NOBODY. */
  grant(node: number): number {
    const { now } = this.clock;
    const { stations, antennas } = this.state;
    const station = stations[node]!;
    if (station.wakeAt !== now) return NOBODY;
    station.wakeAt = Infinity;
    if (station.serving !== NOBODY || antennas.sending[node]) return NOBODY;
    const idle = idleFrom(antennas, node);
    let winner = NOBODY;
    for (let index = 0; index < station.queues.length; index++) {
      const queue = station.queues[index]!;
      const due = queue.frames > 0 && this.rules[index]!.turn(queue, idle) <= now;
      if (due && winner === NOBODY) winner = index;
      else if (due) this.rules[index]!.draw(queue, now);
      else if (winner !== NOBODY) queue.committedAt = Infinity;
    }
    if (winner === NOBODY) this.request(node);
    return winner;
  }

  /** Stops a node's counters at the moment when it notices a frame. */
  private freeze(node: number, noticedAt: Ns): void {
    const { stations, antennas, contending } = this.state;
    const { queues, serving } = stations[node]!;
    const idle = idleFrom(antennas, node);
    contending[node] = 0;
    for (let index = 0; index < queues.length; index++) {
      const queue = queues[index]!;
      if (queue.frames > 0 && serving === NOBODY) {
        const turn = this.rules[index]!.turn(queue, idle);
        if (turn < noticedAt) queue.committedAt = turn;
      }
      this.rules[index]!.countDown(queue, idle, noticedAt);
      if (queue.frames > 0 || queue.slots > 0) contending[node] = 1;
    }
  }
}
