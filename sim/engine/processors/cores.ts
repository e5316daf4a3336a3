import type { Scheduler } from '../clock.ts';
import type { Ns } from '../time.ts';
import type { JobSource, Processor, ProcessorEvent } from './processor.ts';

interface Core {
  /** Whether a `processor-free` event will start its next job. */
  awake: boolean;
  /** When the running job ends. */
  freeAt: Ns;
}

/** One node's processor. Lengths of work are summed over its cores. */
export interface ProcessorState {
  cores: Core[];
  /** Whether jobs are being started now. */
  serving: boolean;
  /** The length of all jobs started so far, and of all offline work given so far. */
  onlineNs: Ns;
  offlineNs: Ns;
  /** The reading of the offline clock at which all offline work given so far is done. */
  offlineDue: Ns;
}

/**
 * A node's cores share one source of jobs. Each runs one job at a time, and runs it to its end. Offline work runs in
 * order and is spread over the idle cores, so its clock counts idle core time. If offline work has cores of its own,
 * that clock never slows.
 */
export class Cores<Job> implements Processor<Job> {
  /** `states` is by node; each is made when it is first used. */
  constructor(
    private readonly states: ProcessorState[],
    private readonly clock: Scheduler<ProcessorEvent<Job>>,
    private readonly source: JobSource<Job>,
    readonly coresOf: (node: number) => number,
    private readonly offlineCore: 'shared' | 'dedicated' = 'shared',
  ) {}

  wake(node: number): void {
    const state = this.at(node);
    if (state.serving) return;
    state.serving = true;
    for (let core = 0; core < state.cores.length; core++)
      if (!state.cores[core]!.awake) this.serve(node, state, core);
    state.serving = false;
  }

  offline(node: number, ns: Ns, then: Job): void {
    const state = this.at(node);
    state.offlineDue = Math.max(state.offlineDue, this.offlineClock(state)) + ns;
    state.offlineNs += ns;
    this.awaitOffline({ type: 'offline-due', node, due: state.offlineDue, then });
  }

  offlineLeftNs(node: number): Ns {
    const state = this.at(node);
    return Math.max(0, state.offlineDue - this.offlineClock(state));
  }

  givenNs(node: number): { onlineNs: Ns; offlineNs: Ns } {
    return this.at(node);
  }

  busyNs(node: number): Ns {
    const state = this.at(node);
    return this.onlineDoneNs(state) + state.offlineNs - this.offlineLeftNs(node);
  }

  handle(event: ProcessorEvent<Job>): void {
    const { node } = event;
    const state = this.at(node);
    if (event.type === 'processor-free') {
      if (event.ended) this.source.finish?.(node, event.ended);
      state.cores[event.core]!.awake = false;
      this.wake(node);
    } else if (this.offlineClock(state) >= event.due) this.source.offlineDone?.(node, event.then);
    else this.awaitOffline(event);
  }

  private at(node: number): ProcessorState {
    return (this.states[node] ??= {
      cores: Array.from({ length: this.coresOf(node) }, () => ({ awake: false, freeAt: 0 })),
      serving: false,
      onlineNs: 0,
      offlineNs: 0,
      offlineDue: 0,
    });
  }

  private serve(node: number, state: ProcessorState, index: number): void {
    const { source, clock } = this;
    const { now } = clock;
    const core = state.cores[index]!;
    let job: Job | undefined;
    while (core.freeAt <= now && (job = source.next(node))) {
      const ns = source.start(node, job);
      core.freeAt = now + ns;
      state.onlineNs += ns;
      if (ns === 0) source.finish?.(node, job);
    }
    core.awake = core.freeAt > now && (source.finish !== undefined || !source.isEmpty?.(node));
    if (core.awake) clock.at(core.freeAt, { type: 'processor-free', node, core: index, ended: job });
  }

  /** Checks again at the earliest time that the work could be done. Later jobs can only delay it. */
  private awaitOffline(event: ProcessorEvent<Job> & { due: Ns }): void {
    const { now } = this.clock;
    const state = this.at(event.node);
    let total = event.due - this.offlineClock(state);
    const { cores } = state;
    const byFreeTime = cores.length === 1 ? cores : cores.toSorted((a, b) => a.freeAt - b.freeAt);
    // The first k cores to fall idle are done at the time t for which the sum of (t − join time) is the work left.
    let doneAt = Infinity;
    for (let k = 1; k <= cores.length; k++) {
      total += this.offlineCore === 'shared' ? Math.max(now, byFreeTime[k - 1]!.freeAt) : now;
      doneAt = Math.min(doneAt, Math.ceil(total / k));
    }
    this.clock.at(doneAt, event);
  }

  private onlineDoneNs({ cores, onlineNs }: ProcessorState): Ns {
    let done = onlineNs;
    for (const { freeAt } of cores) done -= Math.max(0, freeAt - this.clock.now);
    return done;
  }

  private offlineClock(state: ProcessorState): Ns {
    const coreNs = state.cores.length * this.clock.now;
    return this.offlineCore === 'shared' ? coreNs - this.onlineDoneNs(state) : coreNs;
  }
}
