// The public keys that one router holds. A full cache drops its oldest keys, but gives one that has been used
// again a second chance.
import { fromMs, type Ns } from '../../engine/time.ts';
import type { Bgpsec } from './params.ts';

/** By owner, the oldest first. `readyAt` is when the key came, or will come. */
export type KeyCache = Map<number, { readyAt: Ns; reused: boolean }>;

/** This share goes at once, because finding the front of a Map anew for each key is slow. */
const DROPPED_SHARE = 1 / 64;

function shrink(cache: KeyCache, size: number): void {
  for (const [owner, key] of cache) {
    if (cache.size <= size) return;
    cache.delete(owner);
    if (key.reused) cache.set(owner, { readyAt: key.readyAt, reused: false });
  }
}

/** Fetches those of the keys that are missing, and says when the last of them is there. */
export function fetchKeys(
  cache: KeyCache,
  owners: readonly number[],
  now: Ns,
  { keyCache, cacheKeys, keyFetchMs }: Bgpsec,
): { readyAt: Ns; fetched: number } {
  const warm = keyCache === 'warm';
  let readyAt = now;
  let fetched = 0;
  for (const owner of owners) {
    if (warm && owner < cacheKeys) continue;
    let key = cache.get(owner);
    if (key) key.reused = true;
    else {
      key = { readyAt: now + fromMs(keyFetchMs), reused: false };
      fetched++;
      if (!warm) cache.set(owner, key);
    }
    readyAt = Math.max(readyAt, key.readyAt);
  }
  if (cache.size > cacheKeys) shrink(cache, Math.ceil(cacheKeys * (1 - DROPPED_SHARE)));
  return { readyAt, fetched };
}
