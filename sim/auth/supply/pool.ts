// The pool that real signing draws from. Unlike the simulated one of token-pool.ts it holds real values, and
// takes real time to refill. An order stays booked until it is drawn, so a failed batch loses nothing.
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
  /** A refill starts when fewer than this are ready, and goes on until all that is booked is made. */
  lowWater: number;
}

interface Booking {
  order: TokenRequest;
  made?: Made;
}

export class Pool {
  /** How many values are ready. */
  level = 0;
  /** In the order in which they will be drawn. */
  private readonly bookings = new Map<string, Booking>();
  private refilling = false;
  private batch?: Promise<void>;
  private fault?: Error;

  constructor(
    private readonly signer: Pick<BatchSigner, 'make'>,
    private readonly size: PoolSize,
  ) {}

  get fullyBooked(): boolean {
    return this.bookings.size >= this.size.capacity;
  }

  book(order: TokenRequest): void {
    if (!this.bookings.has(order.name)) this.bookings.set(order.name, { order });
  }

  /** Ends a booking, and hands over its value if that is ready. No value is handed over twice. */
  draw(order: TokenRequest): Made | undefined {
    const made = this.bookings.get(order.name)?.made;
    this.bookings.delete(order.name);
    if (made) this.level--;
    return made;
  }

  /** Whether the next `count` bookings are ready. Starts a refill if they are not, or if the pool is low. */
  covers(count: number): boolean {
    if (this.fault) throw this.fault;
    let covered = true;
    for (const { made } of this.bookings.values()) {
      if (count-- === 0) break;
      covered &&= made !== undefined;
    }
    if (!covered || this.level < this.size.lowWater) {
      this.refilling = true;
      this.carryOn();
    }
    return covered;
  }

  /** Settles when the batch in hand is in the pool. */
  async nextBatch(): Promise<void> {
    await this.batch;
  }

  /** Starts no further batch until `covers` is called again. */
  pause(): void {
    this.refilling = false;
  }

  private carryOn(): void {
    if (this.batch || !this.refilling) return;
    const open = [...this.bookings.values()].filter(({ made }) => !made);
    this.refilling = open.length > 0;
    if (!this.refilling) return;
    this.batch = this.fill(open).then(
      () => {
        this.batch = undefined;
        this.carryOn();
      },
      (cause: unknown) => {
        this.fault = cause instanceof Error ? cause : new Error(String(cause));
      },
    );
  }

  /** A batch has one key: that of the most urgent order. */
  private async fill(open: Booking[]): Promise<void> {
    const { key: keyOf } = open[0]!.order;
    const key = keyOf();
    const alike = open.filter(({ order }) => order.key === keyOf);
    const orders = alike.map(({ order }) => order);
    const { maker, values } = await this.signer.make(key, orders);
    values.forEach((value, i) => {
      const booking = alike[i]!;
      // It may have been drawn as a miss meanwhile.
      if (this.bookings.get(booking.order.name) !== booking) return;
      booking.made = { value, maker };
      this.level++;
    });
  }
}
