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

/** A new object whenever the charts should be drawn again. */
export interface Sweep {
  shelf: SweepTable;
  study?: Study;
  /** What was asked for, or the name of the file that was opened. */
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

export const update = (changes: Partial<SweepState>): void => sweepState.setState(changes);

interface Job {
  sweep: Sweep & { study: Study };
  files: File[];
  missing: Set<number>;
  cancelled: boolean;
}

let job: Job | undefined;
let opened: File[] | undefined;
let underWay = new AbortController();

/** Ends what is under way, and does `work` instead. */
function attempt(work: (signal: AbortSignal) => Promise<void>): void {
  underWay.abort();
  const own = (underWay = new AbortController());
  update({ running: true, error: undefined });
  const end = (error?: string) => {
    if (own.signal.aborted) return;
    pause();
    update({ error });
  };
  work(own.signal).then(
    () => end(),
    (error: unknown) => end(messageOf(error)),
  );
}

/** The chosen point stays where it is if the grid does. */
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

async function fill(own: Job, signal: AbortSignal): Promise<void> {
  const { study, shelf, notes } = own.sweep;
  const queue = [...own.missing];
  let [reportedAt, drawnAt] = [0, 0];
  async function work(): Promise<void> {
    for (let batch = 1; queue.length > 0;) {
      const runs = queue.splice(0, batch);
      const began = performance.now();
      const results = await call('explore.run', [study, runs, own.files], { signal });
      const now = performance.now();
      batch = Math.max(1, Math.min(2 * batch, Math.floor((batch * BATCH_MS) / (now - began))));
      for (const run of runs) own.missing.delete(run);
      for (const result of results) shelf.add(result.rows);
      if (notes.length === 0) notes.push(...results[0]!.notes);
      if (now - reportedAt < PROGRESS_MS) continue;
      const draw = now - drawnAt > shelf.size * DRAW_MS_PER_ROW;
      [reportedAt, drawnAt] = [now, draw ? now : drawnAt];
      report(own, draw);
    }
  }
  await Promise.all(Array.from({ length: WORKERS }, work));
}

/** Starts Explore's workers, and keeps them warm until the returned function is called. */
export function keepWorkers(): () => void {
  startWorkers('explore');
  return () => stopWorkers('explore');
}

/** Stops the work, which `show` or `resume` takes up again. */
export function pause(): void {
  underWay.abort();
  if (job) report(job, true);
  update({ running: false });
}

export function cancel(): void {
  if (job) job.cancelled = true;
  pause();
}

export function resume(): void {
  const own = job!;
  own.cancelled = false;
  attempt((signal) => fill(own, signal));
}

/** If the plan is refused, the sweep before it stays. */
export function show(plan: StudyInput, files: File[]): void {
  if (job?.files === files && JSON.stringify(job.sweep.source) === JSON.stringify(plan)) {
    if (job.cancelled) update({ error: undefined });
    else resume();
    return;
  }
  attempt(async (signal) => {
    const study = await call('explore.resolve', [plan, files], { signal });
    checkSize(runCount(study) * study.scenario.schemes.length);
    const sweep = { shelf: new SweepTable(study.axes), study, source: plan, notes: [] };
    opened = undefined;
    job = { sweep, files, missing: new Set(coarseToFine(study)), cancelled: false };
    present(sweep, runCount(study));
    await fill(job, signal);
  });
}

export function open(files: File[]): void {
  if (files === opened) {
    update({ error: undefined });
    return;
  }
  attempt(async (signal) => {
    const { name, shelf, study } = await openResults(files);
    signal.throwIfAborted();
    [job, opened] = [undefined, files];
    present({ shelf, study, source: name, notes: [] }, 0);
  });
}
