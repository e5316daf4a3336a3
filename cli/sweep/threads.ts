import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import type { PointResult } from '../../sim/features/sweep/run-point.ts';
import { entryPath } from '../entry-path.ts';
import type { SweepJob } from './job.ts';
import type { Keep } from './journal.ts';
import { runOnPool, type SweepRunner } from './pool.ts';

/** V8 would otherwise go on widening each thread's nursery for as long as a sweep lasts. */
const resourceLimits = { maxYoungGenerationSizeMb: 12 };

function startThread(job: SweepJob): Promise<SweepRunner> {
  const worker = new Worker(entryPath('sweep-worker.js'), { workerData: job, stdout: true, resourceLimits });
  // What a plug-in prints must not spoil --json.
  worker.stdout.on('data', (chunk: Buffer) => process.stderr.write(chunk));
  let waiting: { resolve: (result: PointResult) => void; reject: (error: Error) => void } | undefined;
  let lost: Error | undefined;
  worker.on('message', (result: PointResult) => waiting?.resolve(result));
  worker.on('error', (error) => (lost = error));
  worker.on('exit', (status) => {
    lost ??= new Error(`it exited with status ${status}`);
    waiting?.reject(lost);
  });
  return Promise.resolve({
    run: (point, seed) =>
      new Promise((resolve, reject) => {
        waiting = { resolve, reject };
        if (lost) reject(lost);
        else worker.postMessage({ point, seed });
      }),
    stop: () => worker.terminate(),
  });
}

export function runOnThreads(job: SweepJob, runs: number[], threads: number, keep: Keep): Promise<void> {
  // A sweep keeps little and discards much. Left alone, V8 lets the garbage grow to four times what is kept.
  setFlagsFromString('--heap-growing-percent=30');
  return runOnPool(job, runs, threads, () => startThread(job), keep);
}
