import type { Opener } from '../../scenarios/prepare.ts';
import type { SweepRow } from './row.ts';
import { runPoint, type PointResult } from './run-point.ts';
import { runAt, runCount, type Study } from './study.ts';

export interface SweepResult {
  version: 1;
  study: Study;
  /** By point, then seed, then lane. */
  rows: SweepRow[];
}

/** How a page is asked for one run, by its number. */
export type SweepRun = (study: Study, run: number, files: File[]) => Promise<PointResult>;

/** Every run in turn, on this thread. */
export async function runStudy(study: Study, open: Opener): Promise<SweepResult> {
  const rows: SweepRow[] = [];
  for (let run = 0; run < runCount(study); run++) {
    const { point, seed } = runAt(study, run);
    rows.push(...(await runPoint(study, point, seed, open)).rows);
  }
  return { version: 1, study, rows };
}
