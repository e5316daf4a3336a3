// The public keys that one router holds. An owner keeps its slot when its key is dropped, so that a dump's endless
// fetching and dropping allocates nothing.
import { dequeue, enqueue, newFifo } from '../../engine/fifo.ts';
import { fromMs, type Ns } from '../../engine/time.ts';
import type { Bgpsec } from './params.ts';

const ABSENT = 0;
const HELD = 1;
const REUSED = 2;

/** A cache that overflows drops this share of its keys at once. */
const DROPPED_SHARE = 1 / 64;

export const newKeyCache = () => ({
  /** By owner. */
  slots: new Map<number, number>(),
  /** By slot. */
  statuses: [] as number[],
  /** By slot, when the key arrived or will arrive. */
  readyAt: [] as Ns[],
  /** The slots of the keys that are held, oldest first. */
  held: newFifo<number>(),
});
export type KeyCache = ReturnType<typeof newKeyCache>;

/** Drops the oldest keys, but gives a second chance to each key that has been used again. */
function shrink({ statuses, held }: KeyCache, size: number): void {
  while (held.length > size) {
    const slot = dequeue(held);
    const stays = statuses[slot] === REUSED;
    statuses[slot] = stays ? HELD : ABSENT;
    if (stays) enqueue(held, slot);
  }
}

/** Fetches the keys that are missing, and returns when the last of them arrives. */
export function fetchKeys(
  cache: KeyCache,
  owners: readonly number[],
  now: Ns,
  { keyCache, cacheKeys, keyFetchMs }: Bgpsec,
): { readyAt: Ns; fetched: number } {
  const fetchedAt = now + fromMs(keyFetchMs);
  if (keyCache === 'warm') {
    const fetched = owners.filter((owner) => owner >= cacheKeys).length;
    return { readyAt: fetched > 0 ? fetchedAt : now, fetched };
  }
  const { slots, statuses, held } = cache;
  let readyAt = now;
  let fetched = 0;
  for (const owner of owners) {
    let slot = slots.get(owner);
    if (slot === undefined) slots.set(owner, (slot = statuses.push(ABSENT) - 1));
    if (statuses[slot] === ABSENT) {
      statuses[slot] = HELD;
      cache.readyAt[slot] = fetchedAt;
      enqueue(held, slot);
      fetched++;
    } else statuses[slot] = REUSED;
    readyAt = Math.max(readyAt, cache.readyAt[slot]!);
  }
  if (held.length > cacheKeys) shrink(cache, Math.ceil(cacheKeys * (1 - DROPPED_SHARE)));
  return { readyAt, fetched };
}
