// A real run that draws its tokens and table entries from a pool. A modelled copy sends the same messages under
// the same headers, so it runs ahead and requests exactly what the real run will need.
import type { Bytes } from '../base/bytes.ts';
import type { Protocol } from '../auth/protocol.ts';
import type { BatchSigner } from '../auth/supply/batch-signer.ts';
import type { TokenRequest } from '../auth/supply/token-request.ts';
import { Pool, type PoolSize } from '../auth/supply/pool.ts';
import { modelled } from './playback.ts';
import { Run, type RunSettings } from './run.ts';
import type { LaneSetup, Setup } from './setup.ts';

const USUAL_SIZE: PoolSize = { capacity: 8192, lowWater: 4096 };
/** The few messages of one `advance` usually need fewer values than this. Any further value is made on the spot. */
const NEEDED_SOON = 64;
const LOOK_AHEAD_EVENTS = 500;

/** The keyring caches values between runs, so this set remembers which of them the GPU made. */
const madeOnGpu = new WeakSet<Bytes>();

export interface TokenCount {
  label: string;
  tokens: number;
  fromGpu: number;
  /** Made on the spot, because the pool did not have them. */
  missed: number;
}

export const takesSupplies = ({ auth }: LaneSetup) =>
  auth.real && auth.protocols.some((one) => 'requestsFor' in one);

export class SuppliedRun {
  readonly run: Run;
  readonly pool: Pool;
  /** One for each lane that draws from the pool. */
  readonly counts: TokenCount[] = [];
  private lookAhead?: Run;

  constructor(setup: Setup, signer: Pick<BatchSigner, 'make'>, size = USUAL_SIZE, settings?: RunSettings) {
    this.pool = new Pool(signer, size);
    const lanes = setup.lanes.filter(takesSupplies);
    if (lanes.length > 0) this.lookAhead = this.lookAheadOf({ ...setup, lanes });
    const supplied = setup.lanes.map((lane) => (lanes.includes(lane) ? this.supplied(lane) : lane));
    this.run = new Run({ ...setup, lanes: supplied }, settings);
  }

  /** Advances the modelled copy, or the run by at most `most` events. After `waiting`, await the pool's next batch. */
  advance(most: number): 'moved' | 'waiting' | 'done' {
    if (this.lookAhead && !this.pool.full) {
      if (!this.lookAhead.advance(LOOK_AHEAD_EVENTS)) this.lookAhead = undefined;
      return 'moved';
    }
    if (!this.pool.hasReady(NEEDED_SOON)) return 'waiting';
    return this.run.advance(most) ? 'moved' : 'done';
  }

  private lookAheadOf(setup: Setup): Run {
    return new Run(modelled(setup), {
      observe: (lane, seen) => {
        if (seen.type !== 'sent' || !('message' in seen.sent) || seen.sent.message.attack) return;
        const { message, authenticator } = seen.sent;
        const protocol = setup.lanes[lane]!.auth.protocols[message.stream]!;
        const requests = protocol.requestsFor?.(authenticator.header, message.payload) ?? [];
        for (const request of requests) if (!request.known()) this.pool.add(request);
      },
    });
  }

  private supplied(lane: LaneSetup): LaneSetup {
    const count = { label: lane.label, tokens: 0, fromGpu: 0, missed: 0 };
    this.counts.push(count);
    const protocols = lane.auth.protocols.map((protocol): Protocol => ({
      ...protocol,
      authenticator: {
        ...protocol.authenticator,
        seal: (header, payload) => {
          for (const request of protocol.requestsFor?.(header, payload) ?? []) this.draw(request, count);
          return protocol.authenticator.seal(header, payload);
        },
      },
    }));
    return { ...lane, auth: { ...lane.auth, protocols } };
  }

  private draw(request: TokenRequest, count: TokenCount): void {
    const made = this.pool.draw(request);
    if (made?.maker === 'gpu') madeOnGpu.add(made.value);
    if (request.kind === 'token') {
      count.tokens++;
      if (!made && !request.known()) count.missed++;
      if (madeOnGpu.has(request.obtain(made?.value))) count.fromGpu++;
    } else if (made) request.obtain(made.value);
  }
}
