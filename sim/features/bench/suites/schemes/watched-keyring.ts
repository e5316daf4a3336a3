// A keyring makes what it lacks in the middle of signing, and never again. This one starts empty and notes each
// such making, so that it can be timed under its own heading.
import type { Core } from '../../../../../wasm/index.ts';
import { sameBytes, type Bytes } from '../../../../base/bytes.ts';
import { Keyring } from '../../../../auth/keys/keyring.ts';
import { everyPart, type Work } from '../../../../auth/work.ts';

export interface KeyCreation {
  make: () => object;
  /** What was made the first time, and then used for messages that verified. */
  made: object;
}

export const free = (value: object): void => (value as { free?: () => void }).free?.();

/** Compares all but functions. */
export function sameData(a: unknown, b: unknown): boolean {
  if (a instanceof Uint8Array && b instanceof Uint8Array) return sameBytes(a, b);
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b || typeof a === 'function';
  return Object.entries(a).every(([key, value]) => sameData(value, (b as Record<string, unknown>)[key]));
}

export class WatchedKeyring extends Keyring {
  readonly longTerm: KeyCreation[] = [];
  /** The first making of each kind of offline work. */
  readonly offline = new Map<string, KeyCreation & { count: number }>();
  private readonly kept = new Map<string, object>();
  private online = new Set<string>();
  private phase: 'opening' | 'watching' | 'done' = 'watching';

  /** Schemes share a name here, so that those with one kind of key search for the same primes. */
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

  /** What the scheme reports as part of signing is made anew each time, as a token is where there is no pool. */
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
