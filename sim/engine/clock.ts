import type { Ns } from './time.ts';

const NONE = -1;
/** An entry of the heap is three numbers: a batch's time, its sequence number, and the slot of its next event. */
const ENTRY = 3;

/**
 * The time and the events still to come. Events that are scheduled one after another for the same time, such as the
 * verdicts on one broadcast, form a batch. A binary heap orders the batches by time, and then by sequence.
 */
export interface Clock<Event> {
  now: Ns;
  scheduled: number;
  pending: number;
  heap: Float64Array;
  batches: number;
  /** By slot. */
  events: (Event | undefined)[];
  /** By slot: the next slot in its batch or, for a free slot, the next free one. */
  next: number[];
  firstFree: number;
  /** The slot and the time of the event that was scheduled last. The slot is NONE once that has been handled. */
  latest: number;
  latestAt: Ns;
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

export const newClock = <Event>(): Clock<Event> => ({
  now: 0,
  scheduled: 0,
  pending: 0,
  heap: new Float64Array(2 * ENTRY),
  batches: 0,
  events: [],
  next: [],
  firstFree: NONE,
  latest: NONE,
  latestAt: -Infinity,
});

const precedes = (heap: Float64Array, a: number, b: number): boolean =>
  heap[a]! < heap[b]! || (heap[a] === heap[b] && heap[a + 1]! < heap[b + 1]!);

function move(heap: Float64Array, from: number, to: number): void {
  heap[to] = heap[from]!;
  heap[to + 1] = heap[from + 1]!;
  heap[to + 2] = heap[from + 2]!;
}

export class EventLoop<Event> implements Scheduler<Event> {
  /** The clock's time. It starts as a float, so that V8 need not store it anew and recompile its readers at 2^31 ns. */
  now: Ns = Infinity;

  constructor(private readonly clock: Clock<Event>) {
    this.now = clock.now;
  }

  at(time: Ns, event: Event): void {
    const { clock, now } = this;
    const { events, next } = clock;
    if (!Number.isInteger(time) || time < now) throw new Error(`Event scheduled for ${time} at ${now}`);
    let slot = clock.firstFree;
    if (slot === NONE) slot = events.length;
    else clock.firstFree = next[slot]!;
    events[slot] = event;
    next[slot] = NONE;
    if (clock.latest !== NONE && clock.latestAt === time) next[clock.latest] = slot;
    else this.addBatch(time, slot);
    clock.latest = slot;
    clock.latestAt = time;
    clock.scheduled++;
    clock.pending++;
  }

  /**
   * Handles the events before `until`, but no more than `most` of them.
   * Returns whether the clock has reached `until`.
   */
  run(until: Ns, handle: (event: Event) => void, most = Infinity): boolean {
    const { clock } = this;
    for (let handled = 0; clock.batches > 0 && clock.heap[0]! < until; handled++) {
      if (handled >= most) {
        clock.now = this.now;
        return false;
      }
      this.now = clock.heap[0]!;
      handle(this.takeFirst());
    }
    clock.now = this.now = Math.max(this.now, until);
    return true;
  }

  private takeFirst(): Event {
    const { clock } = this;
    const { heap, events, next } = clock;
    const slot = heap[2]! | 0;
    const event = events[slot]!;
    if (next[slot] === NONE) this.removeFirstBatch();
    else heap[2] = next[slot]!;
    events[slot] = undefined;
    next[slot] = clock.firstFree;
    clock.firstFree = slot;
    if (clock.latest === slot) clock.latest = NONE;
    clock.pending--;
    return event;
  }

  /** The new batch has the highest sequence number, so it rises only past later times. */
  private addBatch(time: Ns, slot: number): void {
    const { clock } = this;
    if (ENTRY * clock.batches === clock.heap.length) {
      const full = clock.heap;
      (clock.heap = new Float64Array(2 * full.length)).set(full);
    }
    const { heap } = clock;
    let hole = clock.batches++;
    for (let parent; hole > 0 && time < heap[ENTRY * (parent = (hole - 1) >> 1)]!; hole = parent)
      move(heap, ENTRY * parent, ENTRY * hole);
    heap[ENTRY * hole] = time;
    heap[ENTRY * hole + 1] = clock.scheduled;
    heap[ENTRY * hole + 2] = slot;
  }

  private removeFirstBatch(): void {
    const { heap } = this.clock;
    const last = ENTRY * --this.clock.batches;
    let hole = 0;
    for (let child = ENTRY; child < last; child = 2 * hole + ENTRY) {
      if (child + ENTRY < last && precedes(heap, child + ENTRY, child)) child += ENTRY;
      if (!precedes(heap, child, last)) break;
      move(heap, child, hole);
      hole = child;
    }
    move(heap, last, hole);
  }
}
