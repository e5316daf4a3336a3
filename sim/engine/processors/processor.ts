import type { Scheduler } from '../clock.ts';
import type { Ns } from '../time.ts';

export interface Processor<Job> {
  urgent: Job[];
  waiting: Job[];
  /** Whether jobs are being started, or a `processor-free` event will start them. */
  attended: boolean;
  /** When the online job in hand ends. */
  freeAt: Ns;
  /** The length of all online jobs started so far. */
  onlineNs: Ns;
  /** The length of all offline work given so far. */
  offlineNs: Ns;
  /** The reading of the offline clock at which all offline work given so far is done. */
  offlineDue: Ns;
}

export type ProcessorEvent<Job> =
  { type: 'processor-free'; node: number } | { type: 'offline-due'; node: number; due: Ns; then: Job };

export const newProcessor = <Job>(): Processor<Job> => ({
  urgent: [],
  waiting: [],
  attended: false,
  freeAt: 0,
  onlineNs: 0,
  offlineNs: 0,
  offlineDue: 0,
});

interface Jobs<Job> {
  /** Starts a job and says how long it takes. */
  start(node: number, job: Job): Ns;
  isUrgent(job: Job): boolean;
}

/**
 * One processor per node. Online jobs run to their end: the urgent ones first, and otherwise first come
 * first served. Offline work runs in order on a clock that stops while an online job runs, or never stops if
 * it has a core of its own.
 */
export class Processors<Job> {
  constructor(
    private readonly nodes: Processor<Job>[],
    private readonly clock: Scheduler<ProcessorEvent<Job>>,
    private readonly jobs: Jobs<Job>,
    private readonly offlineCore: 'shared' | 'dedicated',
  ) {}

  backlog(node: number, urgent = false): number {
    const processor = this.nodes[node]!;
    return (urgent ? processor.urgent : processor.waiting).length;
  }

  /** The time that a node has worked so far, online and offline. */
  busyNs(node: number): Ns {
    const processor = this.nodes[node]!;
    const onlineLeft = Math.max(0, processor.freeAt - this.clock.now);
    return processor.onlineNs - onlineLeft + processor.offlineNs - this.offlineLeftNs(node);
  }

  /** The offline work that a node has been given and has not yet done. */
  offlineLeftNs(node: number): Ns {
    const processor = this.nodes[node]!;
    return Math.max(0, processor.offlineDue - this.offlineClock(processor));
  }

  submit(node: number, job: Job): void {
    const processor = this.nodes[node]!;
    const idle = !processor.attended && processor.freeAt <= this.clock.now;
    if (!idle) (this.jobs.isUrgent(job) ? processor.urgent : processor.waiting).push(job);
    if (!processor.attended) this.serve(node, processor, idle ? job : undefined);
  }

  /** Submits `then` once the node has spent `ns` on offline work. */
  offline(node: number, ns: Ns, then: Job): void {
    const processor = this.nodes[node]!;
    processor.offlineDue = Math.max(processor.offlineDue, this.offlineClock(processor)) + ns;
    processor.offlineNs += ns;
    this.awaitOffline({ type: 'offline-due', node, due: processor.offlineDue, then });
  }

  handle(event: ProcessorEvent<Job>): void {
    const processor = this.nodes[event.node]!;
    if (event.type === 'processor-free') this.serve(event.node, processor);
    else if (this.offlineClock(processor) >= event.due) this.submit(event.node, event.then);
    else this.awaitOffline(event);
  }

  /** `first` is a job that found the processor idle. */
  private serve(node: number, processor: Processor<Job>, first?: Job): void {
    const { now } = this.clock;
    const { urgent, waiting } = processor;
    processor.attended = true;
    for (
      let job = first;
      job ?? (urgent.length + waiting.length > 0 && processor.freeAt <= now);
      job = undefined
    ) {
      const ns = this.jobs.start(node, job ?? (urgent.length > 0 ? urgent : waiting).shift()!);
      processor.freeAt = now + ns;
      processor.onlineNs += ns;
    }
    processor.attended = urgent.length + waiting.length > 0;
    if (processor.attended) this.clock.at(processor.freeAt, { type: 'processor-free', node });
  }

  /** Looks again at the earliest time that the work could be done; later online jobs only delay it. */
  private awaitOffline(event: ProcessorEvent<Job> & { due: Ns }): void {
    const processor = this.nodes[event.node]!;
    this.clock.at(this.resumesAt(processor) + event.due - this.offlineClock(processor), event);
  }

  private resumesAt(processor: Processor<Job>): Ns {
    return this.offlineCore === 'shared' ? Math.max(this.clock.now, processor.freeAt) : this.clock.now;
  }

  private offlineClock(processor: Processor<Job>): Ns {
    return this.resumesAt(processor) - (this.offlineCore === 'shared' ? processor.onlineNs : 0);
  }
}
