// The Lab's real run, in slices, with the mill that keeps its pool filled.
import type { BackEnd } from '../../../sim/auth/supply/machine.ts';
import { BatchSigner, type MillStatus } from '../../../sim/auth/supply/batch-signer.ts';
import type { Setup } from '../../../sim/run/setup.ts';
import { SuppliedRun, type TokenCount } from '../../../sim/run/supplied-run.ts';
import { thisMachine } from './machine.ts';

const EVENTS_AT_A_TIME = 10;
const LONGEST_WAIT_MS = 100;

export interface Supplies extends MillStatus {
  lanes: TokenCount[];
}

/** One for the life of the worker, so that the kernels compile once and what `auto` has measured is kept. */
let shared: Promise<BatchSigner> | undefined;

export async function startRealRun(setup: Setup, backEnd: BackEnd) {
  const mill = await (shared ??= thisMachine().then((machine) => new BatchSigner(machine, { backEnd })));
  mill.backEnd = backEnd;
  const supplied = new SuppliedRun(setup, mill);
  return {
    run: supplied.run,
    rest: () => supplied.pool.rest(),
    async advance(sliceMs: number): Promise<Supplies> {
      const until = performance.now() + sliceMs;
      let state;
      do state = supplied.advance(EVENTS_AT_A_TIME);
      while (state === 'moved' && performance.now() < until);
      if (state === 'waiting') {
        const pause = new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS));
        await Promise.race([supplied.pool.nextBatch(), pause]);
      }
      return { ...mill.status, lanes: supplied.counts };
    },
  };
}

export type RealRun = Awaited<ReturnType<typeof startRealRun>>;
