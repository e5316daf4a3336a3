import { randomStream, uniform } from '../../engine/random.ts';
import type { Ns } from '../../engine/time.ts';
import type { Phy } from './phy.ts';

/** The backoff counter of one queue. */
export const newBackoff = (seed: number, node: number, queue: number) => ({
  /** Idle slots still to wait, counted from `countFrom` at the earliest. */
  slots: 0,
  countFrom: 0,
  /** Missed ACKs since the window was last reset. */
  failures: 0,
  /**
   * When the queue sends, if another frame began too shortly before that for the node to notice. Otherwise it is
   * Infinity.
   */
  committedAt: Infinity,
  random: randomStream(seed, `backoff ${queue}`, node),
});
export type Backoff = ReturnType<typeof newBackoff>;

/**
 * The rules by which one access class waits. No event marks a slot: the counter is brought up to date
 * when the channel turns busy, and the time of the next turn follows from it. `idleFrom` is when the channel falls idle.
 */
export class AccessRules {
  private readonly aifsNs: Ns;

  constructor(
    private readonly phy: Phy,
    aifsn: number,
    private readonly cwMin: number,
    private readonly cwMax: number,
  ) {
    this.aifsNs = phy.sifsNs + aifsn * phy.slotNs;
  }

  /** When the queue may send, if nothing more is heard until then. */
  turn(backoff: Backoff, idleFrom: Ns): Ns {
    return Math.min(
      backoff.committedAt,
      this.countStart(backoff, idleFrom) + backoff.slots * this.phy.slotNs,
    );
  }

  /** Takes off the whole idle slots that have passed by `time`. */
  countDown(backoff: Backoff, idleFrom: Ns, time: Ns): void {
    if (backoff.slots === 0) return;
    const start = this.countStart(backoff, idleFrom);
    if (start > time) return;
    const passed = Math.min(backoff.slots, Math.floor((time - start) / this.phy.slotNs));
    backoff.slots -= passed;
    backoff.countFrom = start + passed * this.phy.slotNs;
  }

  /** A frame has come to an empty queue. It draws a backoff only if it finds the channel busy. */
  wake(backoff: Backoff, idleFrom: Ns, isBusy: boolean, now: Ns): void {
    backoff.committedAt = Infinity;
    this.countDown(backoff, idleFrom, now);
    if (backoff.slots > 0) return;
    if (isBusy) this.draw(backoff, now);
    else backoff.countFrom = now + this.aifsNs;
  }

  /** Draws a backoff uniformly from 0 to CW. Each failure turns the contention window CW into 2 CW + 1. */
  draw(backoff: Backoff, now: Ns): void {
    const choices = Math.min((this.cwMin + 1) << backoff.failures, this.cwMax + 1);
    backoff.slots = Math.floor(choices * uniform(backoff.random));
    backoff.countFrom = now;
    backoff.committedAt = Infinity;
  }

  private countStart(backoff: Backoff, idleFrom: Ns): Ns {
    return Math.max(backoff.countFrom, idleFrom + this.aifsNs);
  }
}

/** The rules of each queue, highest priority first: plain DCF, or critical and then routine. */
export function accessRules(phy: Phy, accessClasses: boolean): AccessRules[] {
  const { cwMin, cwMax } = phy;
  if (!accessClasses) return [new AccessRules(phy, 2, cwMin, cwMax)];
  return [
    new AccessRules(phy, 2, (cwMin + 1) / 4 - 1, (cwMin + 1) / 2 - 1),
    new AccessRules(phy, 4, cwMin, cwMax),
  ];
}
