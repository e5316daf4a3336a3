// The sweep that Explore shows. It outlives the view, so that a return from the Lab finds it as it was left.
import { createStore, type StoreApi } from 'zustand';
import { messageOf } from '../../../sim/base/message-of.ts';
import { checkSize, openResults } from '../../../sim/features/explore/files.ts';
import { coarseToFine } from '../../../sim/features/explore/order.ts';
import type { StudyInput } from '../../../sim/features/explore/questions.ts';
import { SweepTable } from '../../../sim/features/explore/sweep-table.ts';
import { ascending } from '../../../sim/features/sweep/grouping.ts';
import { runCount, type Study } from '../../../sim/features/sweep/study.ts';
import { InputError } from '../../../sim/base/input-error.ts';
import { coordinatesOf } from '../../../sim/features/sweep/points.ts';
import { sameJson } from '../../../sim/features/explore/command.ts';
import { call, startWorkers, stopWorkers, WORKERS } from '../../platform/client.ts';
import { keptOverReload } from '../../platform/kept.ts';
import { keptFile } from '../../platform/kept-files.ts';
import { pluginChange } from '../../platform/plugins.ts';

/** The store replaces this object whenever the charts should be drawn again. */
export interface Sweep {
  table: SweepTable;
  study?: Study;
  /** The study that was asked for, or the name of the file that was opened. */
  source: StudyInput | string;
  notes: string[];
}

export interface Pin {
  table: SweepTable;
  study?: Study;
  coordinates: number[];
}

export interface SweepState {
  sweep?: Sweep;
  /** The chosen point. */
  coordinates: number[];
  pin?: Pin;
  running: boolean;
  done: number;
  total: number;
  error?: string;
}

/** Quick runs go to a worker several at a time, so that it does not wait while the page draws. */
const BATCH_MS = 100;
const PROGRESS_MS = 100;
/** Drawing takes time in proportion to the rows, so a large sweep is drawn less often. */
const DRAW_MS_PER_ROW = 0.15;

/** A chart draws only the lines through the pinned point, so only their rows are saved. */
function savedPin({ table, study, coordinates }: Pin) {
  const isOnLine = (point: number) =>
    coordinatesOf(table.axes, point).filter((at, i) => at !== coordinates[i]).length <= 1;
  const rows = table
    .points()
    .filter(isOnLine)
    .flatMap((point) => table.rowsAt(point));
  return { axes: table.axes, rows, study, coordinates };
}

function restoredPin({ axes, rows, ...pin }: ReturnType<typeof savedPin>): Pin {
  const table = new SweepTable(axes);
  table.add(rows);
  return { ...pin, table };
}

const reloaded = keptOverReload('explore', () => {
  const { sweep, coordinates, pin }: SweepState = sweepState.getState();
  return { axes: sweep?.table.axes, coordinates, pin: pin && savedPin(pin) };
});

export const sweepState: StoreApi<SweepState> = createStore<SweepState>(() => ({
  coordinates: reloaded?.coordinates ?? [],
  pin: reloaded?.pin && restoredPin(reloaded.pin),
  running: false,
  done: 0,
  total: 0,
}));

export const update = sweepState.setState;

interface Job {
  sweep: Sweep & { study: Study };
  files: File[];
  missing: Set<number>;
  cancelled: boolean;
}

let job: Job | undefined;
/** The ids of the files that are shown, if the sweep was opened from files. */
let opened: string | undefined;
let controller = new AbortController();

// The finished runs may be those of a plug-in's earlier text.
pluginChange.subscribe(() => {
  if (!job) return;
  job = undefined;
  controller.abort();
  update({ sweep: undefined, running: false });
});

/** Cancels the current task, and starts `work` instead. */
function startTask(work: (signal: AbortSignal) => Promise<void>): void {
  controller.abort();
  const { signal } = (controller = new AbortController());
  update({ running: true, error: undefined });
  const end = (error?: string) => {
    if (signal.aborted) return;
    pause();
    update({ error });
  };
  work(signal).then(
    () => end(),
    (error: unknown) => end(messageOf(error)),
  );
}

/** Shows a new sweep. If its axes are those of the previous one, the chosen point stays. */
function present(sweep: Sweep, total: number): void {
  const before = sweepState.getState();
  const coordinates = sameJson(before.sweep?.table.axes ?? reloaded?.axes, sweep.table.axes)
    ? before.coordinates
    : sweep.table.axes.map((axis) => ascending(axis)[(axis.values.length - 1) >> 1]!);
  update({ sweep, coordinates, done: 0, total });
}

function report({ sweep, missing }: Job, draw: boolean): void {
  update({ done: runCount(sweep.study) - missing.size, ...(draw && { sweep: { ...sweep } }) });
}

/** Computes the runs that the job still lacks, on all workers. */
async function runMissing(current: Job, signal: AbortSignal): Promise<void> {
  const { study, table, notes } = current.sweep;
  const queue = [...current.missing];
  let [reportedAt, drawnAt] = [0, 0];
  async function work(): Promise<void> {
    for (let batch = 1; queue.length > 0;) {
      const runs = queue.splice(0, batch);
      const began = performance.now();
      const results = await call('explore.run', [study, runs, current.files], { signal });
      const now = performance.now();
      batch = Math.max(1, Math.min(2 * batch, Math.floor((batch * BATCH_MS) / (now - began))));
      for (const run of runs) current.missing.delete(run);
      for (const result of results) table.add(result.rows);
      if (notes.length === 0) notes.push(...results[0]!.notes);
      if (now - reportedAt < PROGRESS_MS) continue;
      const draw = now - drawnAt > table.size * DRAW_MS_PER_ROW;
      [reportedAt, drawnAt] = [now, draw ? now : drawnAt];
      report(current, draw);
    }
  }
  await Promise.all(Array.from({ length: WORKERS }, work));
}

/** Starts Explore's workers, and keeps them warm until the returned function is called. */
export function keepWorkers(): () => void {
  startWorkers('explore');
  return () => stopWorkers('explore');
}

/** Stops the sweep's runs. `show` or `resume` continues them. */
export function pause(): void {
  controller.abort();
  if (job) report(job, true);
  update({ running: false });
}

export function cancel(): void {
  if (job) job.cancelled = true;
  pause();
}

export function resume(): void {
  const current = job!;
  current.cancelled = false;
  startTask((signal) => runMissing(current, signal));
}

export async function checkedStudy(plan: StudyInput, files: File[], signal?: AbortSignal): Promise<Study> {
  const study = await call('explore.resolve', [plan, files], { signal });
  checkSize(runCount(study) * study.scenario.schemes.length);
  return study;
}

/** Starts or continues the sweep of a study. If the study is refused, the previous sweep stays. */
export function show(plan: StudyInput, files: File[]): void {
  if (job?.files === files && JSON.stringify(job.sweep.source) === JSON.stringify(plan)) {
    if (job.cancelled) update({ error: undefined });
    else resume();
    return;
  }
  startTask(async (signal) => {
    const study = await checkedStudy(plan, files, signal);
    const sweep = { table: new SweepTable(study.axes), study, source: plan, notes: [] };
    opened = undefined;
    job = { sweep, files, missing: new Set(coarseToFine(study)), cancelled: false };
    present(sweep, runCount(study));
    await runMissing(job, signal);
  });
}

/** Shows the results in the kept files whose ids are joined by commas. */
export function open(ids: string): void {
  if (ids === opened) {
    update({ error: undefined });
    return;
  }
  startTask(async (signal) => {
    const files = await Promise.all(ids.split(',').map((id) => keptFile({ id })));
    if (!files.every((file) => file !== undefined))
      throw new InputError(
        'This browser does not have the results that the link names. Open their file again.',
      );
    const { name, table, study } = await openResults(files);
    signal.throwIfAborted();
    [job, opened] = [undefined, ids];
    present({ table, study, source: name, notes: [] }, 0);
  });
}
