// Runs a scenario on all cores. Lanes go to threads, and so do the tokens of those that stay here.
import { availableParallelism } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import type { BatchSigner } from '../../sim/auth/supply/batch-signer.ts';
import { cpuSigners, type CpuSigner } from '../../sim/auth/supply/cpu-signers.ts';
import { operandsOf } from '../../sim/auth/supply/token-request.ts';
import { realSeconds } from '../../sim/run/real-cost.ts';
import { Run, type RunSettings } from '../../sim/run/run.ts';
import { SuppliedRun, takesSupplies } from '../../sim/run/supplied-run.ts';
import type { LaneService } from '../../sim/scenarios/lane-service.ts';
import type { Prepared } from '../../sim/scenarios/prepare.ts';
import { ThreadedRun, type LaneHost } from '../../sim/scenarios/threaded-run.ts';
import { threads } from '../threads.ts';

const CORES = availableParallelism();
/** Signing threads start only for a lane whose cryptography is estimated to take this long. */
const WORTH_SIGNERS_S = 0.5;
const TOKENS_PER_THREAD = 256;
const EVENTS_AT_A_TIME = 50;

export const NODE_LANE_HOST: LaneHost = {
  nowMs: () => performance.now(),
  sleep: (ms) => setTimeout(ms),
  spawn: threads<LaneService>('lane-worker.js'),
  workers: CORES - 1,
};

export interface RunOnThreads {
  run: Run;
  /** `afterSlice` is given the share that is done. */
  finish(afterSlice: (share: number) => unknown): Promise<unknown>;
}

/** `onStep` is called whenever all lanes have reached the same time. */
export function runOnThreads(
  { setup, attachments }: Prepared,
  settings: RunSettings,
  onStep: () => void,
): RunOnThreads {
  const signers = cpuSigners(threads<CpuSigner>('signing-worker.js'), CORES);
  const make: BatchSigner['make'] = async (key, requests) => {
    const operands = operandsOf(setup.lanes[0]!.auth.core, key, requests.slice(0, CORES * TOKENS_PER_THREAD));
    return { maker: 'wasm', values: await signers.sign(key, operands) };
  };
  const isSupplied =
    CORES > 1 &&
    setup.lanes.some((lane) => takesSupplies(lane) && realSeconds(setup, lane) > WORTH_SIGNERS_S);
  const supplied = isSupplied ? new SuppliedRun(setup, { make }, undefined, settings) : undefined;
  const run = supplied?.run ?? new Run(setup, settings);
  const threaded = new ThreadedRun(run, attachments, NODE_LANE_HOST, {
    // Such lanes also share their tokens through this thread's keyring.
    mayMove: (lane) => !supplied || !takesSupplies(setup.lanes[lane]!),
    step() {
      const before = run.progress;
      const moved = supplied ? supplied.advance(EVENTS_AT_A_TIME) === 'moved' : run.advance();
      if (run.progress > before) onStep();
      return moved;
    },
  });
  return {
    run,
    finish: (afterSlice) => threaded.finish(() => afterSlice(threaded.progress)).finally(signers.stop),
  };
}
