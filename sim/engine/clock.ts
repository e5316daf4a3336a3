import type { Ns } from './time.ts';

interface Entry<Event> {
  at: Ns;
  sequence: number;
  event: Event;
}

/** The time and the events still to come, in a binary heap ordered by time and then by sequence. */
export interface Clock<Event> {
  now: Ns;
  scheduled: number;
  heap: Entry<Event>[];
}

/** The part of a clock that a model needs. The same clock also carries other models' events. */
export interface Scheduler<Event> {
  readonly now: Ns;
  at: (time: Ns, event: Event) => void;
}

/** A scheduler for a part of a model, whose events reach `clock` inside those that `wrap` makes. */
export const wrapping = <Inner, Outer>(
  clock: Scheduler<Outer>,
  wrap: (event: Inner) => Outer,
): Scheduler<Inner> => ({
  get now() {
    return clock.now;
  },
  at: (time, event) => clock.at(time, wrap(event)),
});

export const newClock = <Event>(): Clock<Event> => ({ now: 0, scheduled: 0, heap: [] });

const precedes = <Event>(a: Entry<Event>, b: Entry<Event>): boolean =>
  a.at < b.at || (a.at === b.at && a.sequence < b.sequence);

export class EventLoop<Event> implements Scheduler<Event> {
  constructor(private readonly clock: Clock<Event>) {}

  get now(): Ns {
    return this.clock.now;
  }

  at(time: Ns, event: Event): void {
    const { heap, now } = this.clock;
    if (!Number.isInteger(time) || time < now) throw new Error(`Event scheduled for ${time} at ${now}`);
    const entry = { at: time, sequence: this.clock.scheduled++, event };
    let hole = heap.length;
    while (hole > 0 && precedes(entry, heap[(hole - 1) >> 1]!)) {
      heap[hole] = heap[(hole - 1) >> 1]!;
      hole = (hole - 1) >> 1;
    }
    heap[hole] = entry;
  }

  /**
   * Handles the events before `until`, but no more than `most` of them.
   * Returns whether the clock has reached `until`.
   */
  run(until: Ns, handle: (event: Event) => void, most = Infinity): boolean {
    const { clock } = this;
    for (let handled = 0; clock.heap.length > 0 && clock.heap[0]!.at < until; handled++) {
      if (handled >= most) return false;
      const { at, event } = this.takeFirst();
      clock.now = at;
      handle(event);
    }
    clock.now = Math.max(clock.now, until);
    return true;
  }

  private takeFirst(): Entry<Event> {
    const { heap } = this.clock;
    const first = heap[0]!;
    const last = heap.pop()!;
    if (heap.length === 0) return first;
    let hole = 0;
    for (let child = 1; child < heap.length; child = 2 * hole + 1) {
      if (child + 1 < heap.length && precedes(heap[child + 1]!, heap[child]!)) child++;
      if (!precedes(heap[child]!, last)) break;
      heap[hole] = heap[child]!;
      hole = child;
    }
    heap[hole] = last;
    return first;
  }
}
