// A processor decides when jobs run. It pulls them from a source, which owns the queues and so decides their order.
import type { Ns } from '../time.ts';

export interface JobSource<Job> {
  /** Takes the job that the node should run next, if there is one. */
  next(node: number): Job | undefined;
  /** Starts a job and returns how long it takes. */
  start(node: number, job: Job): Ns;
  /** Called when a job ends, before the next one is taken. */
  finish?(node: number, job: Job): void;
  /** If a source has no `finish`, this saves the event at the end of a job that no other job waits for. */
  isEmpty?(node: number): boolean;
  /** Called with the job that was given to `offline`, once that work is done. */
  offlineDone?(node: number, job: Job): void;
}

export type ProcessorEvent<Job> =
  | { type: 'processor-free'; node: number; core: number; ended: Job | undefined }
  | { type: 'offline-due'; node: number; due: Ns; then: Job };

/** The processors of all the nodes in one lane. */
export interface Processor<Job> {
  /** Tells a node that its source may have a new job. */
  wake(node: number): void;
  /** Adds `ns` of background work, which never delays a job. */
  offline(node: number, ns: Ns, then: Job): void;
  /** The background work that a node has been given and has not yet done. */
  offlineLeftNs(node: number): Ns;
  /** The length of all the jobs that a node has started, and of all the background work that it has been given. */
  givenNs(node: number): { onlineNs: Ns; offlineNs: Ns };
  coresOf(node: number): number;
  /** The time that a node has worked so far, on jobs and in the background, summed over its cores. */
  busyNs(node: number): Ns;
  handle(event: ProcessorEvent<Job>): void;
}
