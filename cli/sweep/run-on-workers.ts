// Shares a sweep's runs among workers, which are threads or browser tabs.
import { WorkerCrash, WorkerPool, type Spawn } from '../../sim/base/worker-pool.ts';
import { failedPoint, type PointResult } from '../../sim/features/sweep/run-point.ts';
import { limitHeapGrowth } from '../heap.ts';
import { startThread } from '../threads.ts';
import type { SweepJob } from './job.ts';
import type { SaveRun } from './journal.ts';

/** Starts a worker that computes a run, given the run's number. */
export type SpawnRunner = Spawn<(run: number) => Promise<PointResult>>;

/** A run that crashes its worker fails alone, and a new worker takes the next run. */
export async function runOnWorkers(
  job: SweepJob,
  runs: number[],
  size: number,
  save: SaveRun,
  spawn: SpawnRunner = threadsFor(job),
): Promise<void> {
  const pool = new WorkerPool(spawn, { size });
  const controller = new AbortController();
  // A sweep may have a million runs, so each is queued only when a worker is free for it.
  const remaining = runs.values();
  async function work(): Promise<void> {
    for (const run of remaining) {
      const result = await pool
        .run((compute) => compute(run), controller.signal)
        .catch((error: unknown) => {
          if (!(error instanceof WorkerCrash)) throw error;
          return failedPoint(job, run, `its worker stopped: ${error.cause.split('\n')[0]!}`);
        });
      await save(run, result);
    }
  }
  try {
    await Promise.all(Array.from({ length: size }, work));
  } finally {
    // After an error such as a full disk, the other workers take no more runs.
    controller.abort();
    pool.stop();
  }
}

function threadsFor(job: SweepJob): SpawnRunner {
  limitHeapGrowth();
  // Without this limit, V8 goes on enlarging each thread's young generation.
  const resourceLimits = { maxYoungGenerationSizeMb: 12 };
  return (crashed) => {
    const worker = startThread('sweep-worker.js', { workerData: job, stdout: true, resourceLimits }, crashed);
    // What a plug-in prints must not end up in the output of --json.
    worker.stdout.on('data', (chunk: Buffer) => process.stderr.write(chunk));
    const compute = (run: number) =>
      new Promise<PointResult>((resolve) => {
        // A thread that cannot go on answers with the reason in place of a result.
        worker.once('message', (answer: PointResult | string) =>
          typeof answer === 'string' ? crashed(answer) : resolve(answer),
        );
        worker.postMessage(run);
      });
    return { api: compute, terminate: () => void worker.terminate() };
  };
}
