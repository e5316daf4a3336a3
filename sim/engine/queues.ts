const NONE = -1;

/**
 * A fixed number of first-in, first-out queues, as linked lists in one pool of slots. The receivers of a broadcast each
 * add to their own, and with a `Fifo` for each that would read three scattered objects for every receiver.
 */
export interface Queues<Item> {
  /** By queue. `first` and `last` are slots, and mean nothing while the length is 0. */
  lengths: Int32Array;
  first: Int32Array;
  last: Int32Array;
  /** By slot. */
  items: (Item | undefined)[];
  /** By slot: the next slot in its queue or, for a free slot, the next free one. */
  next: number[];
  firstFree: number;
}

export const newQueues = <Item>(count: number): Queues<Item> => ({
  lengths: new Int32Array(count),
  first: new Int32Array(count),
  last: new Int32Array(count),
  items: [],
  next: [],
  firstFree: NONE,
});

export function append<Item>(queues: Queues<Item>, queue: number, item: Item): void {
  const { lengths, first, last, items, next } = queues;
  let slot = queues.firstFree;
  if (slot === NONE) slot = next.push(NONE) - 1;
  else queues.firstFree = next[slot]!;
  items[slot] = item;
  if (lengths[queue]!++ === 0) first[queue] = slot;
  else next[last[queue]!] = slot;
  last[queue] = slot;
}

/** The queue must not be empty. */
export function takeFirst<Item>(queues: Queues<Item>, queue: number): Item {
  const { lengths, first, items, next } = queues;
  const slot = first[queue]!;
  const item = items[slot]!;
  items[slot] = undefined;
  lengths[queue]!--;
  first[queue] = next[slot]!;
  next[slot] = queues.firstFree;
  queues.firstFree = slot;
  return item;
}
