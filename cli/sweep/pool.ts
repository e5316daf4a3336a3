// Shares runs out among workers of any sort.
import { failedPoint, type PointResult } from '../../sim/features/sweep/run-point.ts';
import { runAt, type Study } from '../../sim/features/sweep/study.ts';
import type { Keep } from './journal.ts';

export interface SweepRunner {
  /** Rejects only if the worker itself is lost. */
  run(point: number, seed: number): Promise<PointResult>;
  stop(): Promise<unknown>;
}

/** A run that brings its worker down fails alone, and a new worker takes over. */
export async function runOnPool(
  study: Study,
  runs: number[],
  workers: number,
  start: () => Promise<SweepRunner>,
  keep: Keep,
): Promise<void> {
  let next = 0;
  async function work(): Promise<void> {
    let runner: SweepRunner | undefined;
    try {
      while (next < runs.length) {
        const run = runs[next++]!;
        const { point, seed } = runAt(study, run);
        runner ??= await start();
        const result = await runner.run(point, seed).catch(async (error: unknown) => {
          await runner?.stop();
          runner = undefined;
          return failedPoint(
            study,
            point,
            seed,
            `its worker stopped: ${(error as Error).message.split('\n')[0]!}`,
          );
        });
        await keep(run, result);
      }
    } finally {
      // After a fault such as a full disk, the other workers take no more.
      next = runs.length;
      await runner?.stop();
    }
  }
  await Promise.all(Array.from({ length: Math.min(workers, runs.length) }, work));
}
