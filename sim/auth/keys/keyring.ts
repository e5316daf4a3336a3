import { utf8ToBytes } from '@noble/hashes/utils.js';
import { LRUCache } from 'lru-cache';
import type { Core } from '../../../wasm/index.ts';
import type { Bytes } from '../../base/bytes.ts';

export const KEY_CACHE_BYTES = 256 * 1024 * 1024;

/** All runs share this cache. An evicted value can be generated again from its address. */
const cache = new LRUCache<string, object>({
  maxSize: KEY_CACHE_BYTES,
  dispose: (value) => {
    (value as { free?: () => void }).free?.();
  },
});

/**
 * The secrets of one owner under one scheme. Each is a function of (seed, owner, purpose, index), so it
 * is made on first use and no run's state has to hold it.
 */
export class Keyring {
  readonly address: string;

  constructor(
    readonly core: Core,
    seed: number,
    scheme: string,
    owner: string,
  ) {
    this.address = JSON.stringify([seed, scheme, owner]);
  }

  /** 32 pseudorandom bytes. */
  secret(purpose: string, index = 0): Bytes {
    return this.core.hash.sha256(utf8ToBytes(`${this.address}/${purpose}/${index}`));
  }

  /** The owner's secrets for one part of a scheme, which are independent of all its others. */
  within(scope: string): Keyring {
    return new ScopedKeyring(this, scope);
  }

  knows(name: string): boolean {
    return cache.has(`${this.address}/${name}`);
  }

  /**
   * Caches a costly value of about `bytes` bytes. `name` must include everything that the value depends on, except the
   * owner. A value with a `free` method is freed when it is evicted, so do not keep a reference to it.
   */
  remember<Value extends object>(name: string, bytes: number, make: () => Value): Value {
    const key = `${this.address}/${name}`;
    const known = cache.get(key);
    if (known) return known as Value;
    const value = make();
    cache.set(key, value, { size: bytes + 2 * key.length + 200 });
    return value;
  }

  /** Like `remember`, for precomputed values such as tokens. Making one takes `count` offline operations `op`. */
  ahead<Value extends object>(
    _op: string,
    _count: number,
    name: string,
    bytes: number,
    make: () => Value,
  ): Value {
    return this.remember(name, bytes, make);
  }
}

class ScopedKeyring extends Keyring {
  constructor(
    private readonly whole: Keyring,
    private readonly scope: string,
  ) {
    super(whole.core, 0, whole.address, scope);
  }

  override remember<Value extends object>(name: string, bytes: number, make: () => Value): Value {
    return this.whole.remember(`${this.scope}/${name}`, bytes, make);
  }

  override ahead<Value extends object>(
    op: string,
    count: number,
    name: string,
    bytes: number,
    make: () => Value,
  ): Value {
    return this.whole.ahead(op, count, `${this.scope}/${name}`, bytes, make);
  }

  override knows(name: string): boolean {
    return this.whole.knows(`${this.scope}/${name}`);
  }
}
