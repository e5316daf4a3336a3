// Signs in real time. Messages become due at a chosen rate, and each is signed with a token from the pool and then
// verified.
import type { Machine, Maker } from '../../../auth/supply/machine.ts';
import { BatchSigner, type SignerStatus } from '../../../auth/supply/batch-signer.ts';
import { Pool, type PoolSize } from '../../../auth/supply/pool.ts';
import { HAA, haaWorkload, type Workload } from './workload.ts';

export const FACTORY_POOL: PoolSize = { capacity: HAA.poolTokens, lowWater: HAA.poolTokens / 2 };
/** A step signs at most this many messages, so that the thread can soon handle finished batches. */
const MOST_AT_A_STEP = 256;
/** The first message waits until the pool is this full. */
const OPENING_SHARE = 1 / 8;

export interface FactoryStatus extends SignerStatus {
  level: number;
  /** Messages signed, by where their tokens were made. */
  signed: Record<Maker, number>;
  verified: number;
  /** Messages that were not signed because the pool was empty or the signer was too busy. */
  unsigned: number;
}

export class TokenFactory {
  readonly signer: BatchSigner;
  readonly pool: Pool;
  private readonly workload: Workload;
  /** The messages whose tokens have been requested, with the next one first. */
  private readonly upcoming: ReturnType<Workload['message']>[] = [];
  private requested = 0;
  private open = false;
  /** The fraction of a message that has become due since the last whole one. */
  private owed = 0;
  private readonly counts = { signed: { gpu: 0, wasm: 0 }, verified: 0, unsigned: 0 };

  constructor(
    private readonly machine: Machine,
    private readonly size = FACTORY_POOL,
  ) {
    this.workload = haaWorkload(machine.core);
    this.signer = new BatchSigner(machine, { backEnd: 'auto', timeSoftware: true });
    this.pool = new Pool(this.signer, size);
  }

  get status(): FactoryStatus {
    return { ...this.signer.status, ...structuredClone(this.counts), level: this.pool.level };
  }

  /** Signs and verifies `messages` more messages, which may be a fraction. Returns their signatures. */
  step(messages: number) {
    const { pool, workload, upcoming, counts } = this;
    while (!pool.full) {
      upcoming.push(workload.message(this.requested++));
      pool.add(upcoming.at(-1)!.token);
    }
    this.open ||= pool.level >= OPENING_SHARE * this.size.capacity;
    if (this.open) this.owed += messages;
    const due = Math.floor(this.owed);
    this.owed -= due;
    // Tokens are made first come, first served, so those that are ready are the next ones.
    const taken = upcoming.splice(0, Math.min(due, pool.level, MOST_AT_A_STEP));
    const items = taken.map((message) => {
      const { value, maker } = pool.draw(message.token)!;
      counts.signed[maker]++;
      return workload.factors(message, value);
    });
    const signatures = this.machine.core.ra.sign(workload.key.publicKey, items);
    counts.verified += workload.verify(taken, signatures).filter(Boolean).length;
    counts.unsigned += due - taken.length;
    pool.hasReady(0);
    return signatures;
  }
}
