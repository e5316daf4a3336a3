// Finds what belongs to a node. A large run waits mostly for memory, so each lookup here reads as little as it can.

const EMPTY = -1;

/**
 * Values for some of the nodes, as a hash table with linear probing. Each node stands just before its value, so a
 * lookup reads one place in memory, where a Map reads several.
 */
export interface ByNode<Value> {
  slots: (number | Value)[];
  size: number;
}

const emptySlots = (length: number) => new Array<number>(length).fill(EMPTY);

export const newByNode = <Value>(): ByNode<Value> => ({ slots: emptySlots(4), size: 0 });

/** The slot that holds the node, or else the empty one where it belongs. */
function slotOf(slots: unknown[], node: number): number {
  const mask = slots.length - 1;
  let slot = (2 * node) & mask;
  while (slots[slot] !== node && slots[slot] !== EMPTY) slot = (slot + 2) & mask;
  return slot;
}

export function valueAt<Value>({ slots }: ByNode<Value>, node: number): Value | undefined {
  const slot = slotOf(slots, node);
  return slots[slot] === node ? (slots[slot + 1] as Value) : undefined;
}

export function setAt<Value>(table: ByNode<Value>, node: number, value: Value): void {
  const { slots } = table;
  const slot = slotOf(slots, node);
  slots[slot + 1] = value;
  if (slots[slot] === node) return;
  slots[slot] = node;
  // The table doubles when it is three quarters full.
  if (8 * ++table.size < 3 * slots.length) return;
  table.slots = emptySlots(2 * slots.length);
  table.size = 0;
  for (let old = 0; old < slots.length; old += 2)
    if (slots[old] !== EMPTY) setAt(table, slots[old] as number, slots[old + 1] as Value);
}

/** The index of a node in an ascending list, or −1. The search starts at `guess`, by default where even spacing would put it. */
export function placeIn(nodes: readonly number[], node: number, guess?: number): number {
  const last = nodes.length - 1;
  if (last < 0) return -1;
  let at = Math.min(last, guess ?? ((node * last) / (nodes[last]! + 1)) | 0);
  while (at < last && nodes[at]! < node) at++;
  while (at > 0 && nodes[at]! > node) at--;
  return nodes[at] === node ? at : -1;
}
