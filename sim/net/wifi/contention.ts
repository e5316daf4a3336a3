import type { Scheduler } from '../../engine/clock.ts';
import type { Ns } from '../../engine/time.ts';
import { accessRules, type AccessRules } from './backoff.ts';
import { NOBODY } from './antenna.ts';
import type { Phy } from './phy.ts';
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
    const { stations, antennas } = this.state;
    this.rules[index]!.wake(stations[node]!.queues[index]!, antennas[node]!, this.clock.now);
    this.request(node);
  }

  /** Call this after every attempt, even if the queue is now empty. */
  backOff(node: number, index: number): void {
    this.rules[index]!.draw(this.state.stations[node]!.queues[index]!, this.clock.now);
    this.request(node);
  }

  /** Stops a node's counters at the moment when it notices a frame. */
  freeze(node: number, noticedAt: Ns): void {
    const { queues, serving } = this.state.stations[node]!;
    const antenna = this.state.antennas[node]!;
    for (let index = 0; index < queues.length; index++) {
      const queue = queues[index]!;
      if (queue.frames > 0 && serving === NOBODY) {
        const turn = this.rules[index]!.turn(queue, antenna);
        if (turn < noticedAt) queue.committedAt = turn;
      }
      if (queue.slots > 0) this.rules[index]!.countDown(queue, antenna, noticedAt);
    }
  }

  /** Makes sure that a node with something to send wakes no later than it may send. */
  request(node: number): void {
    const station = this.state.stations[node]!;
    const antenna = this.state.antennas[node]!;
    if (station.serving !== NOBODY || antenna.sending) return;
    let turn = Infinity;
    for (let index = 0; index < station.queues.length; index++) {
      const queue = station.queues[index]!;
      if (queue.frames > 0) turn = Math.min(turn, this.rules[index]!.turn(queue, antenna));
    }
    turn = Math.max(turn, this.clock.now);
    if (turn >= station.wakeAt) return;
    station.wakeAt = turn;
    this.clock.at(turn, { type: 'link-turn', node });
  }

  /** Handles a `link-turn` event. Returns the queue that may send now, or NOBODY. */
  grant(node: number): number {
    const { now } = this.clock;
    const station = this.state.stations[node]!;
    const antenna = this.state.antennas[node]!;
    if (station.wakeAt !== now) return NOBODY;
    station.wakeAt = Infinity;
    if (station.serving !== NOBODY || antenna.sending) return NOBODY;
    let winner = NOBODY;
    for (let index = 0; index < station.queues.length; index++) {
      const queue = station.queues[index]!;
      const due = queue.frames > 0 && this.rules[index]!.turn(queue, antenna) <= now;
      if (due && winner === NOBODY) winner = index;
      else if (due) this.rules[index]!.draw(queue, now);
      else if (winner !== NOBODY) queue.committedAt = Infinity;
    }
    if (winner === NOBODY) this.request(node);
    return winner;
  }
}
