// The pool of precomputed values that real signing draws from. Unlike the simulated pool in token-pool.ts, it holds
// real values and takes real time to refill. A request stays until its value is drawn, so a failed batch loses nothing.
import type { Bytes } from '../../base/bytes.ts';
import type { Maker } from './machine.ts';
import type { BatchSigner } from './batch-signer.ts';
import type { TokenRequest } from './token-request.ts';

interface Made {
  value: Bytes;
  maker: Maker;
}

export interface PoolSize {
  capacity: number;
  /** A refill starts when fewer than this are ready, and goes on until every request is met. */
  lowWater: number;
}

interface Entry {
  request: TokenRequest;
  made?: Made;
}

export class Pool {
  /** How many values are ready. */
  level = 0;
  /** By the name of the request. The first entry will be drawn first. */
  private readonly entries = new Map<string, Entry>();
  private refilling = false;
  private batch?: Promise<void>;
  private failure?: Error;

  constructor(
    private readonly signer: Pick<BatchSigner, 'make'>,
    private readonly size: PoolSize,
  ) {}

  get full(): boolean {
    return this.entries.size >= this.size.capacity;
  }

  add(request: TokenRequest): void {
    if (!this.entries.has(request.name)) this.entries.set(request.name, { request });
  }

  /** Removes a request, and returns its value if that is ready. No value is returned twice. */
  draw(request: TokenRequest): Made | undefined {
    const made = this.entries.get(request.name)?.made;
    this.entries.delete(request.name);
    if (made) this.level--;
    return made;
  }

  /** Whether the next `count` values are ready. Starts a refill if they are not, or if the pool is low. */
  hasReady(count: number): boolean {
    if (this.failure) throw this.failure;
    let ready = true;
    for (const { made } of this.entries.values()) {
      if (count-- === 0) break;
      ready &&= made !== undefined;
    }
    if (!ready || this.level < this.size.lowWater) {
      this.refilling = true;
      this.startBatch();
    }
    return ready;
  }

  /** Resolves once the current batch is in the pool. */
  async nextBatch(): Promise<void> {
    await this.batch;
  }

  /** Starts no further batch until `hasReady` is called again. */
  pause(): void {
    this.refilling = false;
  }

  private startBatch(): void {
    if (this.batch || !this.refilling) return;
    const unmet = [...this.entries.values()].filter(({ made }) => !made);
    this.refilling = unmet.length > 0;
    if (!this.refilling) return;
    this.batch = this.fill(unmet).then(
      () => {
        this.batch = undefined;
        this.startBatch();
      },
      (cause: unknown) => {
        this.failure = cause instanceof Error ? cause : new Error(String(cause));
      },
    );
  }

  /** A batch is made under one key, which is that of the most urgent request. */
  private async fill(unmet: Entry[]): Promise<void> {
    const { key: keyOf } = unmet[0]!.request;
    const key = keyOf();
    const sameKey = unmet.filter(({ request }) => request.key === keyOf);
    const requests = sameKey.map(({ request }) => request);
    const { maker, values } = await this.signer.make(key, requests);
    values.forEach((value, i) => {
      const entry = sameKey[i]!;
      // The request may have been drawn, as a miss, while the batch was being made.
      if (this.entries.get(entry.request.name) !== entry) return;
      entry.made = { value, maker };
      this.level++;
    });
  }
}
