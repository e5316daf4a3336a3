import { ORIGINS } from '../../auth/devices/price.ts';
import { percentile } from '../../engine/histogram.ts';
import { KeyError } from '../../base/input-error.ts';
import { messageOf } from '../../base/message-of.ts';
import { toUs } from '../../engine/time.ts';
import { prepare, type Opener } from '../../scenarios/prepare.ts';
import { Run } from '../../run/run.ts';
import type { Setup } from '../../run/setup.ts';
import { CDF_PERCENTS, cdfColumn, measure } from './metrics.ts';
import { settingsOf } from './points.ts';
import type { SweepRow } from './row.ts';
import { runAt, runCount, scenarioAt, type Study } from './study.ts';

export interface PointResult {
  /** One for each of the study's lanes, in their order. */
  rows: SweepRow[];
  /** The run's assumptions and warnings. */
  notes: string[];
}

function blankRows(study: Study, run: number): SweepRow[] {
  const { point, seed } = runAt(study, run);
  return study.scenario.schemes.map(({ id, label }) => ({
    point,
    settings: settingsOf(study.axes, point),
    scheme: id,
    label,
    seed,
    status: 'ok',
    cause: '',
    securityBits: null,
    coveredBits: null,
    timings: '',
    digest: '',
    cannotWin: null,
    metrics: {},
  }));
}

export const failedPoint = (study: Study, run: number, cause: string): PointResult => ({
  rows: blankRows(study, run).map((row) => ({ ...row, status: 'failed', cause })),
  notes: [],
});

/** Leaves out each lane that is refused, and marks its row. Lanes share nothing, so the others are unchanged. */
async function setUpAcceptedLanes(study: Study, rows: SweepRow[], open: Opener): Promise<Setup | undefined> {
  const scenario = scenarioAt(study, rows[0]!.point, rows[0]!.seed);
  for (const accepted = [...rows.keys()]; accepted.length > 0;) {
    const schemes = accepted.map((lane) => (scenario.schemes as unknown[])[lane]);
    try {
      return (await prepare({ scenario: { ...scenario, schemes } }, {}, open)).setup;
    } catch (error) {
      const [key, lane] = error instanceof KeyError ? error.path : [];
      if (key !== 'schemes' || typeof lane !== 'number') throw error;
      Object.assign(rows[accepted.splice(lane, 1)[0]!]!, {
        status: 'refused',
        cause: (error as KeyError).fault,
      });
    }
  }
  return undefined;
}

function fillIn(rows: SweepRow[], setup: Setup): void {
  const accepted = rows.filter(({ status }) => status === 'ok');
  const run = new Run(setup).finish();
  run.result().lanes.forEach((lane, i) => {
    const row = accepted[i]!;
    row.securityBits = lane.securityBits;
    row.coveredBits = lane.coveredBits;
    row.timings = ORIGINS.filter((origin) => lane.prices.some((price) => price.origin === origin)).join('+');
    row.digest = lane.digest;
    row.cannotWin = lane.cannotWin;
    row.metrics = measure(setup.kind, lane);
    const latencies = run.latencies(i);
    for (const percent of CDF_PERCENTS)
      row.metrics[cdfColumn(percent)] = latencies.count > 0 ? toUs(percentile(latencies, percent)) : null;
  });
}

/** An error in the run is not thrown. It is recorded in the rows' `status` and `cause`. */
export async function runPoint(study: Study, run: number, open: Opener): Promise<PointResult> {
  const rows = blankRows(study, run);
  try {
    const setup = await setUpAcceptedLanes(study, rows, open);
    if (!setup) return { rows: rows.map((row) => ({ ...row, status: 'failed' })), notes: [] };
    fillIn(rows, setup);
    return { rows, notes: setup.plan.notes };
  } catch (error) {
    return failedPoint(study, run, messageOf(error));
  }
}

export interface SweepResult {
  version: 1;
  study: Study;
  /** By point, then seed, then lane. */
  rows: SweepRow[];
}

/** The function by which the command asks a page for one run, by its number. */
export type SweepRun = (study: Study, run: number, files: File[]) => Promise<PointResult>;

/** Runs the whole study in order, on this thread. */
export async function runStudy(study: Study, open: Opener): Promise<SweepResult> {
  const rows: SweepRow[] = [];
  for (let run = 0; run < runCount(study); run++) rows.push(...(await runPoint(study, run, open)).rows);
  return { version: 1, study, rows };
}
