import type { Scheduler } from '../clock.ts';
import type { Ns } from '../time.ts';
import type { JobSource, Processor, ProcessorEvent } from './processor.ts';

export interface CoreState {
  /** Whether jobs are being started now, or a `processor-free` event will start them. */
  awake: boolean;
  /** When the running job ends. */
  freeAt: Ns;
  /** The length of all jobs started so far, and of all offline work given so far. */
  onlineNs: Ns;
  offlineNs: Ns;
  /** The reading of the offline clock at which all offline work given so far is done. */
  offlineDue: Ns;
}

export const newCores = (nodes: number): CoreState[] =>
  Array.from({ length: nodes }, () => ({
    awake: false,
    freeAt: 0,
    onlineNs: 0,
    offlineNs: 0,
    offlineDue: 0,
  }));

/**
 * Each node runs one job at a time, and runs it to its end. Offline work runs in order, on a clock that stops while
 * a job runs. If offline work has a core of its own, that clock never stops.
 */
export class SingleCore<Job> implements Processor<Job> {
  constructor(
    private readonly cores: CoreState[],
    private readonly clock: Scheduler<ProcessorEvent<Job>>,
    private readonly source: JobSource<Job>,
    private readonly offlineCore: 'shared' | 'dedicated' = 'shared',
  ) {}

  wake(node: number): void {
    if (!this.cores[node]!.awake) this.serve(node);
  }

  offline(node: number, ns: Ns, then: Job): void {
    const core = this.cores[node]!;
    core.offlineDue = Math.max(core.offlineDue, this.offlineClock(core)) + ns;
    core.offlineNs += ns;
    this.awaitOffline({ type: 'offline-due', node, due: core.offlineDue, then });
  }

  offlineLeftNs(node: number): Ns {
    const core = this.cores[node]!;
    return Math.max(0, core.offlineDue - this.offlineClock(core));
  }

  busyNs(node: number): Ns {
    const { freeAt, onlineNs, offlineNs } = this.cores[node]!;
    return onlineNs - Math.max(0, freeAt - this.clock.now) + offlineNs - this.offlineLeftNs(node);
  }

  handle(event: ProcessorEvent<Job>): void {
    const { node } = event;
    if (event.type === 'processor-free') {
      if (event.ended) this.source.finish?.(node, event.ended);
      this.serve(node);
    } else if (this.offlineClock(this.cores[node]!) >= event.due) this.source.offlineDone?.(node, event.then);
    else this.awaitOffline(event);
  }

  private serve(node: number): void {
    const { source, clock } = this;
    const { now } = clock;
    const core = this.cores[node]!;
    core.awake = true;
    let job: Job | undefined;
    while (core.freeAt <= now && (job = source.next(node))) {
      const ns = source.start(node, job);
      core.freeAt = now + ns;
      core.onlineNs += ns;
      if (ns === 0) source.finish?.(node, job);
    }
    core.awake = core.freeAt > now && (source.finish !== undefined || !source.isEmpty?.(node));
    if (core.awake) clock.at(core.freeAt, { type: 'processor-free', node, ended: job });
  }

  /** Checks again at the earliest time that the work could be done. Later jobs can only delay it. */
  private awaitOffline(event: ProcessorEvent<Job> & { due: Ns }): void {
    const core = this.cores[event.node]!;
    this.clock.at(this.resumesAt(core) + event.due - this.offlineClock(core), event);
  }

  private resumesAt(core: CoreState): Ns {
    return this.offlineCore === 'shared' ? Math.max(this.clock.now, core.freeAt) : this.clock.now;
  }

  private offlineClock(core: CoreState): Ns {
    return this.resumesAt(core) - (this.offlineCore === 'shared' ? core.onlineNs : 0);
  }
}
