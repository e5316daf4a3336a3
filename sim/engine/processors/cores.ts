import type { Scheduler } from '../clock.ts';
import type { Ns } from '../time.ts';
import type { Hardware } from './hardware.ts';
import type { JobSource, Processor, ProcessorEvent } from './processor.ts';

/** The processors of a lane. A node without `hardware` has one core. Lengths of work are summed over a node's cores. */
export function newProcessorsState(nodes: number, hardware: (Hardware | undefined)[] = []) {
  const firstCore = new Int32Array(nodes + 1);
  for (let node = 0; node < nodes; node++)
    firstCore[node + 1] = firstCore[node]! + (hardware[node]?.cores ?? 1);
  return {
    /** By node, with one more entry at the end. Cores are numbered across the lane. */
    firstCore,
    /** By node: whether jobs are being started now. */
    serving: new Uint8Array(nodes),
    /** By node: the length of all jobs started so far, and of all offline work given so far. */
    onlineNs: new Float64Array(nodes),
    offlineNs: new Float64Array(nodes),
    /** By node: the reading of the offline clock at which all offline work given so far is done. */
    offlineDue: new Float64Array(nodes),
    /** By core: whether a `processor-free` event will start its next job. */
    awake: new Uint8Array(firstCore.at(-1)!),
    /** By core: when the running job ends. */
    freeAt: new Float64Array(firstCore.at(-1)!),
  };
}
export type ProcessorsState = ReturnType<typeof newProcessorsState>;

/**
 * A node's cores share one source of jobs. Each runs one job at a time, and runs it to its end. Offline work runs in
 * order and is spread over the idle cores, so its clock counts idle core time. If offline work has cores of its own,
 * that clock never slows.
 */
export class Cores<Job> implements Processor<Job> {
  constructor(
    private readonly state: ProcessorsState,
    private readonly clock: Scheduler<ProcessorEvent<Job>>,
    private readonly source: JobSource<Job>,
    private readonly offlineCore: 'shared' | 'dedicated' = 'shared',
  ) {}

  coresOf(node: number): number {
    const { firstCore } = this.state;
    return firstCore[node + 1]! - firstCore[node]!;
  }

  wake(node: number): void {
    const { serving, firstCore, awake } = this.state;
    if (serving[node] === 1) return;
    serving[node] = 1;
    for (let core = firstCore[node]!; core < firstCore[node + 1]!; core++)
      if (awake[core] === 0) this.serve(node, core);
    serving[node] = 0;
  }

  offline(node: number, ns: Ns, then: Job): void {
    const { offlineDue, offlineNs } = this.state;
    const due = (offlineDue[node] = Math.max(offlineDue[node]!, this.offlineClock(node)) + ns);
    offlineNs[node]! += ns;
    this.awaitOffline({ type: 'offline-due', node, due, then });
  }

  offlineLeftNs(node: number): Ns {
    return Math.max(0, this.state.offlineDue[node]! - this.offlineClock(node));
  }

  givenNs(node: number): { onlineNs: Ns; offlineNs: Ns } {
    return { onlineNs: this.state.onlineNs[node]!, offlineNs: this.state.offlineNs[node]! };
  }

  busyNs(node: number): Ns {
    return this.onlineDoneNs(node) + this.state.offlineNs[node]! - this.offlineLeftNs(node);
  }

  handle(event: ProcessorEvent<Job>): void {
    const { node } = event;
    if (event.type === 'processor-free') {
      if (event.ended) this.source.finish?.(node, event.ended);
      this.state.awake[event.core] = 0;
      this.wake(node);
    } else if (this.offlineClock(node) >= event.due) this.source.offlineDone?.(node, event.then);
    else this.awaitOffline(event);
  }

  private serve(node: number, core: number): void {
    const { source, clock } = this;
    const { freeAt, onlineNs, awake } = this.state;
    const { now } = clock;
    let job: Job | undefined;
    while (freeAt[core]! <= now && (job = source.next(node))) {
      const ns = source.start(node, job);
      freeAt[core] = now + ns;
      onlineNs[node]! += ns;
      if (ns === 0) source.finish?.(node, job);
    }
    if (freeAt[core]! <= now || (!source.finish && source.isEmpty?.(node))) return;
    awake[core] = 1;
    clock.at(freeAt[core]!, { type: 'processor-free', node, core, ended: job });
  }

  /** Checks again at the earliest time that the work could be done. Later jobs can only delay it. */
  private awaitOffline(event: ProcessorEvent<Job> & { due: Ns }): void {
    const { now } = this.clock;
    const { node } = event;
    const { firstCore, freeAt } = this.state;
    const cores = this.coresOf(node);
    const first = firstCore[node]!;
    const byFreeTime = cores > 1 ? freeAt.slice(first, first + cores).sort() : undefined;
    let total = event.due - this.offlineClock(node);
    // The first k cores to fall idle are done at the time t for which the sum of (t − join time) is the work left.
    let doneAt = Infinity;
    for (let k = 1; k <= cores; k++) {
      total += this.offlineCore === 'shared' ? Math.max(now, byFreeTime?.[k - 1] ?? freeAt[first]!) : now;
      doneAt = Math.min(doneAt, Math.ceil(total / k));
    }
    this.clock.at(doneAt, event);
  }

  private onlineDoneNs(node: number): Ns {
    const { firstCore, freeAt, onlineNs } = this.state;
    let done = onlineNs[node]!;
    for (let core = firstCore[node]!; core < firstCore[node + 1]!; core++)
      done -= Math.max(0, freeAt[core]! - this.clock.now);
    return done;
  }

  private offlineClock(node: number): Ns {
    const coreNs = this.coresOf(node) * this.clock.now;
    return this.offlineCore === 'shared' ? coreNs - this.onlineDoneNs(node) : coreNs;
  }
}
