// A keyring generates a missing key or token during signing, and then caches it. This keyring starts empty and records
// each such creation, so that the benchmark can time it as a step of its own.
import type { Core } from '../../../../../wasm/index.ts';
import { sameBytes, type Bytes } from '../../../../base/bytes.ts';
import { Keyring } from '../../../../auth/keys/keyring.ts';
import { everyPart, type Work } from '../../../../auth/work.ts';

export interface KeyCreation {
  make: () => object;
  /** The value that was made the first time. It is known to be right, because messages signed with it verified. */
  made: object;
}

export const free = (value: object): void => (value as { free?: () => void }).free?.();

/** Compares two values deeply, and ignores functions. */
export function sameData(a: unknown, b: unknown): boolean {
  if (a instanceof Uint8Array && b instanceof Uint8Array) return sameBytes(a, b);
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b || typeof a === 'function';
  return Object.entries(a).every(([key, value]) => sameData(value, (b as Record<string, unknown>)[key]));
}

export class WatchedKeyring extends Keyring {
  readonly longTerm: KeyCreation[] = [];
  /** The first creation for each kind of offline operation. */
  readonly offline = new Map<string, KeyCreation & { count: number }>();
  private readonly kept = new Map<string, object>();
  private online = new Set<string>();
  private phase: 'opening' | 'watching' | 'done' = 'watching';

  /** All schemes use the same name here, so that those with the same kind of key search for the same primes. */
  constructor(core: Core, seed: number) {
    super(core, seed, 'bench', 'stream');
  }

  /** The secrets that a scheme draws as it is opened are long-term keys too. */
  opening<Opened>(open: () => Opened): Opened {
    this.phase = 'opening';
    const opened = open();
    this.phase = 'watching';
    return opened;
  }

  /** Operations that the scheme reports as part of signing are not cached, such as a token when there is no pool. */
  chargeOnline(work: Work[]): void {
    this.online = new Set(work.flatMap(everyPart).map(({ op }) => op));
  }

  stopWatching(): void {
    this.phase = 'done';
  }

  free(): void {
    this.kept.forEach(free);
  }

  override secret(purpose: string, index?: number): Bytes {
    const made = super.secret(purpose, index);
    if (this.phase === 'opening') this.longTerm.push({ make: () => super.secret(purpose, index), made });
    return made;
  }

  override remember<Value extends object>(name: string, _: number, make: () => Value): Value {
    const known = this.kept.get(name);
    if (known) return known as Value;
    const made = make();
    this.kept.set(name, made);
    if (this.phase !== 'done') this.longTerm.push({ make, made });
    return made;
  }

  override ahead<Value extends object>(
    op: string,
    count: number,
    name: string,
    _: number,
    make: () => Value,
  ): Value {
    const known = this.kept.get(name);
    if (known) return known as Value;
    const made = make();
    if (this.online.has(op)) return made;
    this.kept.set(name, made);
    if (!this.offline.has(op)) this.offline.set(op, { make, made, count });
    return made;
  }
}
