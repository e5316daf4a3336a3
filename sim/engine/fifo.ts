/** A first-in, first-out queue in a ring, whose size is a power of two. An array's `shift` would move every item. */
export interface Fifo<Item> {
  ring: (Item | undefined)[];
  first: number;
  length: number;
}

export const newFifo = <Item>(): Fifo<Item> => ({ ring: [undefined], first: 0, length: 0 });

export function enqueue<Item>(fifo: Fifo<Item>, item: Item): void {
  if (fifo.length === fifo.ring.length) grow(fifo);
  fifo.ring[(fifo.first + fifo.length++) & (fifo.ring.length - 1)] = item;
}

export const peek = <Item>({ ring, first }: Fifo<Item>): Item | undefined => ring[first];

/** The queue must not be empty. */
export function dequeue<Item>(fifo: Fifo<Item>): Item {
  const { ring, first } = fifo;
  const item = ring[first]!;
  ring[first] = undefined;
  fifo.first = (first + 1) & (ring.length - 1);
  fifo.length--;
  return item;
}

function grow<Item>(fifo: Fifo<Item>): void {
  const { ring, first, length } = fifo;
  fifo.ring = ring.concat(ring);
  fifo.ring.fill(undefined, 0, first).fill(undefined, first + length);
}
