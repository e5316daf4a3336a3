// The sweep that Explore shows. It outlives the view, so that a return from the Lab finds it as it was left.
import { createStore } from 'zustand';
import { messageOf } from '../../../sim/base/message-of.ts';
import { checkSize, openResults } from '../../../sim/features/explore/files.ts';
import { coarseToFine } from '../../../sim/features/explore/order.ts';
import type { StudyInput } from '../../../sim/features/explore/questions.ts';
import { SweepTable } from '../../../sim/features/explore/sweep-table.ts';
import { ascending } from '../../../sim/features/sweep/grouping.ts';
import { runCount, type Study } from '../../../sim/features/sweep/study.ts';
import { call, startWorkers, stopWorkers, WORKERS } from '../../platform/client.ts';

/** The store replaces this object whenever the charts should be drawn again. */
export interface Sweep {
  shelf: SweepTable;
  study?: Study;
  /** The study that was asked for, or the name of the file that was opened. */
  source: StudyInput | string;
  notes: string[];
}

export interface Pin {
  shelf: SweepTable;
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

export const sweepState = createStore<SweepState>(() => ({
  coordinates: [],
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
let opened: File[] | undefined;
let controller = new AbortController();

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
  const gridOf = (shelf?: SweepTable) => JSON.stringify(shelf?.axes);
  const coordinates =
    gridOf(before.sweep?.shelf) === gridOf(sweep.shelf)
      ? before.coordinates
      : sweep.shelf.axes.map((axis) => ascending(axis)[(axis.values.length - 1) >> 1]!);
  update({ sweep, coordinates, done: 0, total });
}

function report({ sweep, missing }: Job, draw: boolean): void {
  update({ done: runCount(sweep.study) - missing.size, ...(draw && { sweep: { ...sweep } }) });
}

/** Computes the runs that the job still lacks, on all workers. */
async function runMissing(current: Job, signal: AbortSignal): Promise<void> {
  const { study, shelf, notes } = current.sweep;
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
      for (const result of results) shelf.add(result.rows);
      if (notes.length === 0) notes.push(...results[0]!.notes);
      if (now - reportedAt < PROGRESS_MS) continue;
      const draw = now - drawnAt > shelf.size * DRAW_MS_PER_ROW;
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

/** Starts or continues the sweep of a study. If the study is refused, the previous sweep stays. */
export function show(plan: StudyInput, files: File[]): void {
  if (job?.files === files && JSON.stringify(job.sweep.source) === JSON.stringify(plan)) {
    if (job.cancelled) update({ error: undefined });
    else resume();
    return;
  }
  startTask(async (signal) => {
    const study = await call('explore.resolve', [plan, files], { signal });
    checkSize(runCount(study) * study.scenario.schemes.length);
    const sweep = { shelf: new SweepTable(study.axes), study, source: plan, notes: [] };
    opened = undefined;
    job = { sweep, files, missing: new Set(coarseToFine(study)), cancelled: false };
    present(sweep, runCount(study));
    await runMissing(job, signal);
  });
}

export function open(files: File[]): void {
  if (files === opened) {
    update({ error: undefined });
    return;
  }
  startTask(async (signal) => {
    const { name, shelf, study } = await openResults(files);
    signal.throwIfAborted();
    [job, opened] = [undefined, files];
    present({ shelf, study, source: name, notes: [] }, 0);
  });
}
