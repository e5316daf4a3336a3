// Advances a run in slices and, once it proves to be long, hands lanes to workers. A lane's state is plain data, and
// lanes share nothing that changes, so the result does not depend on where or when they move.
import { proxy, type Remote } from 'comlink';
import { mean } from 'd3-array';
import { withParts } from '../auth/scheme.ts';
import { WorkerPool, type Spawn } from '../base/worker-pool.ts';
import type { Attachments } from '../run/attachments.ts';
import { STEPS } from '../run/lane.ts';
import type { Run } from '../run/run.ts';
import type { LaneService, OnStep } from './lane-service.ts';

/** Workers start only after this much computing, and take a lane only while this much seems to be left. */
const WORTHWHILE_MS = { spent: 300, left: 700 };
/** How long this thread sleeps when it can only wait for others. */
const WAIT_MS = 5;
const LONG_SLICE_MS = 100;
const EVENTS_AT_A_TIME = 200;

/** The host's timer and workers. They decide where a lane is computed, but never affect a value. */
export interface LaneHost {
  nowMs: () => number;
  sleep: (ms: number) => Promise<void>;
  spawn: Spawn<Remote<LaneService>>;
  /** The most workers that may run beside this thread. */
  workers: number;
}

interface Options {
  /** Whether a lane may go to a worker. By default all may. */
  mayMove?: (lane: number) => boolean;
  /** Does a little of the run, and returns false if it cannot for now. */
  step?: () => boolean;
}

export class ThreadedRun {
  /** How many lanes workers have finished. */
  finishedOnWorkers = 0;
  /** The steps that each lane on a worker has completed there. */
  private readonly away = new Map<number, number>();
  /** Lanes whose workers have ended before finishing them. */
  private readonly returned: number[] = [];
  private spentMs = 0;
  private pool?: WorkerPool<Remote<LaneService>>;

  constructor(
    readonly run: Run,
    private readonly attachments: Attachments,
    private readonly host: LaneHost,
    private readonly options: Options = {},
  ) {}

  /** The share of all the lanes' steps that are complete. */
  get progress(): number {
    const { run, away } = this;
    return mean(run.setup.lanes.keys(), (lane) => away.get(lane) ?? run.stateOf(lane).series.length)! / STEPS;
  }

  /** Computes one slice. The workers are heard only when the caller then returns to the event loop. */
  async advance(sliceMs: number): Promise<void> {
    const { nowMs, sleep } = this.host;
    const { step = () => this.run.advance(EVENTS_AT_A_TIME) } = this.options;
    for (const lane of this.returned.splice(0)) this.run.resume(lane);
    const since = nowMs();
    let moved;
    do moved = step();
    while (moved && nowMs() < since + sliceMs);
    this.spentMs += nowMs() - since;
    if (!this.pool && this.spentMs > WORTHWHILE_MS.spent) this.startWorkers();
    if (this.run.progress === 1) this.stop();
    else if (!moved) await sleep(WAIT_MS);
  }

  /** Advances to the end, and calls `afterSlice` along the way. */
  async finish(afterSlice?: () => unknown): Promise<Run> {
    try {
      while (this.run.progress < 1) {
        await this.advance(LONG_SLICE_MS);
        await afterSlice?.();
        await this.host.sleep(0);
      }
    } finally {
      this.stop();
    }
    return this.run;
  }

  /** Ends the workers. A later `advance` takes their lanes back, and may start new ones. */
  stop(): void {
    this.pool?.stop();
    this.pool = undefined;
  }

  /** The lanes that workers could take now. This thread keeps one, and is not relieved of a short remainder. */
  private spareLanes(): number[] {
    const { setup, options, unfinished } = this.run;
    const isLong = this.spentMs * (1 / this.progress - 1) > WORTHWHILE_MS.left;
    // A worker has neither the observer nor the plug-ins.
    if (!isLong || options.observe || setup.lanes.flatMap(withParts).some(({ own }) => own === 'plug-in'))
      return [];
    return unfinished
      .filter(this.options.mayMove ?? (() => true))
      .slice(0, Math.max(0, unfinished.length - 1));
  }

  private startWorkers(): void {
    const size = Math.min(this.host.workers, this.spareLanes().length);
    if (size === 0) return;
    const pool = (this.pool = new WorkerPool(this.host.spawn, { size }));
    for (let i = 0; i < size; i++) void this.employ(pool);
  }

  /** If the worker fails in any way, its lane goes on here, where a fault of the run itself is then thrown. */
  private async employ(pool: WorkerPool<Remote<LaneService>>): Promise<void> {
    const { run, away } = this;
    // The scenario has its device profiles written out.
    const files = new Map([...this.attachments].filter(([, { content }]) => content !== 'device profile'));
    let lane: number | undefined;
    const onStep: OnStep = (steps, state) => {
      if (lane === undefined) return;
      away.set(lane, steps);
      if (state) run.update(lane, state);
      if (steps === STEPS) this.finishedOnWorkers++;
      if (run.progress === 1) this.stop();
    };
    const work = async (worker: Remote<LaneService>) => {
      await worker.open(run.setup.scenario, files);
      while (this.pool === pool && (lane = this.spareLanes()[0]) !== undefined) {
        run.suspend(lane);
        await worker.finish(lane, run.stateOf(lane), run.options.seekable ?? false, proxy(onStep));
      }
    };
    await pool.run(work).catch(() => {
      if (lane === undefined) return;
      away.delete(lane);
      this.returned.push(lane);
      lane = undefined;
    });
  }
}
