// Writes results.csv and summary.csv from the journal, in the order of the points.
import { join } from 'node:path';
import type { AxisValue } from '../../sim/features/sweep/axis.ts';
import { resultsTable, summaryTable } from '../../sim/features/sweep/csv.ts';
import { pointCount } from '../../sim/features/sweep/points.ts';
import type { SweepRow } from '../../sim/features/sweep/row.ts';
import { failedPoint } from '../../sim/features/sweep/run-point.ts';
import { writeWhole } from '../files.ts';
import { checkStillClaimed, NAMES } from './folder.ts';
import type { SweepJob } from './job.ts';
import type { Journal } from './journal.ts';

const MOST_LISTED = 10;
const BATCH_CHARACTERS = 1 << 15;

interface RunProblem {
  point: number;
  settings: Record<string, AxisValue>;
  seed: number;
  label: string;
  cause: string;
}

export interface Merged {
  /** The runs that gave no result, and the lanes that could not run. Only the first few are listed. */
  failed: { count: number; first: RunProblem[] };
  refused: { count: number; first: RunProblem[] };
  notes: string[];
}

export async function merge(folder: string, study: SweepJob, journal: Journal): Promise<Merged> {
  await checkStillClaimed(folder, study);
  const merged: Merged = { failed: { count: 0, first: [] }, refused: { count: 0, first: [] }, notes: [] };
  function rowsOf(run: number): SweepRow[] {
    const { rows, notes } = journal.read(run) ?? failedPoint(study, run, 'its task ended without a result');
    for (const [lane, { status, point, settings, seed, label, cause }] of rows.entries()) {
      if (status === 'ok' || (status === 'failed' && lane > 0)) continue;
      if (merged[status].count++ < MOST_LISTED)
        merged[status].first.push({ point, settings, seed, label, cause });
    }
    for (const note of notes)
      if (merged.notes.length < MOST_LISTED && !merged.notes.includes(note)) merged.notes.push(note);
    return rows;
  }

  const tables = [resultsTable, summaryTable].map((table) => table(study.axes, journal.metrics()));
  const points = pointCount(study.axes);
  await writeWhole(join(folder, NAMES.results), (toResults) =>
    writeWhole(join(folder, NAMES.summary), async (toSummary) => {
      let texts = tables.map(({ header }) => header);
      for (let point = 0; point < points; point++) {
        const rows = Array.from({ length: study.seeds }, (_, i) => rowsOf(point * study.seeds + i)).flat();
        texts = tables.map(({ linesOf }, i) => texts[i]! + linesOf(rows));
        if (texts[0]!.length < BATCH_CHARACTERS && point < points - 1) continue;
        await toResults(texts[0]!);
        await toSummary(texts[1]!);
        texts = ['', ''];
      }
    }),
  );
  return merged;
}
