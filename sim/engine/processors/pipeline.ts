// What follows a job's time on a core, at a node with several cores or with engines. The job's requests go to the
// engines, and its result is then held until the earlier results of its sequence are out. So nothing overtakes the
// work that it depends on, such as the check of a key.
import { wrapping, type Scheduler } from '../clock.ts';
import type { Ns } from '../time.ts';
import { Cores, newProcessorsState, type ProcessorsState } from './cores.ts';
import { engineTimes, type Engine, type EngineRequest, type Hardware } from './hardware.ts';
import type { Processor, ProcessorEvent } from './processor.ts';

interface Task<Result> {
  node: number;
  /** The queue of jobs that it came from. */
  origin: string;
  /** Tasks of one sequence give their results in the order in which they were added. */
  sequence: string;
  /** The requests that are still to be made. */
  requests: EngineRequest[];
  result: Result;
  isDone?: boolean;
}

/** The requests of one kind that wait at an engine. */
export interface EngineQueue<Result> {
  request: EngineRequest;
  waiting: { task: Task<Result>; since: Ns; left: number }[];
  operations: number;
  origins: Set<string>;
}

export interface PipelineState<Result> {
  /** Engines are numbered across the lane, by `engineId`. */
  engines: ProcessorsState;
  /** The most engines that any node has. */
  enginesPerNode: number;
  /** By node and kind. */
  queues: (Map<string, EngineQueue<Result>> | undefined)[];
  sequences: Map<string, Task<Result>[]>;
}

export function newPipelineState<Result>(hardware: (Hardware | undefined)[] = []): PipelineState<Result> {
  const enginesPerNode = hardware.reduce((most, one) => Math.max(most, one?.engines.length ?? 0), 0);
  const engines = newProcessorsState(hardware.length * enginesPerNode);
  return { engines, enginesPerNode, queues: [], sequences: new Map() };
}

/** An engine's job is a batch from one of its queues, or else offline work with its result. */
type EngineJob<Result> = { queue: EngineQueue<Result> } | { result: Result };

export type PipelineEvent<Result> = { type: 'pipeline' } & (
  { advance: Task<Result>[] } | { wake: number } | { event: ProcessorEvent<EngineJob<Result>> }
);

interface PipelineHooks<Result> {
  done(node: number, result: Result): void;
  /** An engine has taken a batch, so the node may no longer be backed up. */
  hasRoom(node: number): void;
}

export class Pipeline<Result> {
  /** Each engine is a processor of one core. */
  readonly engines: Processor<EngineJob<Result>>;

  constructor(
    private readonly state: PipelineState<Result>,
    private readonly clock: Scheduler<PipelineEvent<Result>>,
    private readonly hardwareOf: (node: number) => Hardware | undefined,
    private readonly hooks: PipelineHooks<Result>,
  ) {
    this.engines = new Cores<EngineJob<Result>>(
      state.engines,
      wrapping(clock, (event) => ({ type: 'pipeline' as const, event })),
      {
        next: (id) => this.nextBatch(id),
        start: (id, job) => ('queue' in job ? this.startBatch(this.nodeOf(id), job.queue) : 0),
        offlineDone: (id, job) => 'result' in job && hooks.done(this.nodeOf(id), job.result),
      },
    );
  }

  engineId(node: number, engine: number): number {
    return node * this.state.enginesPerNode + engine;
  }

  /** Adds a task whose time on a core ends at `at`. */
  add(task: Task<Result>, at: Ns): void {
    const { sequences } = this.state;
    const earlier = sequences.get(task.sequence);
    if (earlier) earlier.push(task);
    else sequences.set(task.sequence, [task]);
    if (at === this.clock.now) this.advance(task);
    else this.clock.at(at, { type: 'pipeline', advance: [task] });
  }

  /**
   * Whether a full batch waits at an engine that this queue of jobs uses. Its jobs then stay in it, where its limit,
   * its priority and its rule for stale jobs apply.
   */
  isBackedUp(node: number, origin: string): boolean {
    for (const queue of this.state.queues[node]?.values() ?? [])
      if (queue.origins.has(origin) && queue.operations >= this.engineOf(node, queue).batch) return true;
    return false;
  }

  handle(event: PipelineEvent<Result>): void {
    if ('advance' in event) for (const task of event.advance) this.advance(task);
    else if ('wake' in event) this.engines.wake(event.wake);
    else this.engines.handle(event.event);
  }

  private advance(task: Task<Result>): void {
    const [request, ...rest] = task.requests;
    task.requests = rest;
    if (request) this.enqueue(task, request);
    else this.release(task);
  }

  private release(task: Task<Result>): void {
    const { sequences } = this.state;
    const tasks = sequences.get(task.sequence)!;
    task.isDone = true;
    while (tasks[0]?.isDone) {
      const { node, result } = tasks.shift()!;
      if (tasks.length === 0) sequences.delete(task.sequence);
      this.hooks.done(node, result);
    }
  }

  private enqueue(task: Task<Result>, request: EngineRequest): void {
    const { now } = this.clock;
    const queues = (this.state.queues[task.node] ??= new Map<string, EngineQueue<Result>>());
    let queue = queues.get(request.kind);
    if (!queue)
      queues.set(request.kind, (queue = { request, waiting: [], operations: 0, origins: new Set() }));
    queue.origins.add(task.origin);
    queue.operations += request.count;
    if (queue.waiting.push({ task, since: now, left: request.count }) === 1) this.setTimer(task.node, queue);
    if (queue.operations >= this.engineOf(task.node, queue).batch)
      this.engines.wake(this.engineId(task.node, request.engine));
  }

  private setTimer(node: number, queue: EngineQueue<Result>): void {
    const { batch, maxWaitNs } = this.engineOf(node, queue);
    if (queue.operations === 0 || batch === 1) return;
    const at = Math.max(this.clock.now, queue.waiting[0]!.since + maxWaitNs);
    this.clock.at(at, { type: 'pipeline', wake: this.engineId(node, queue.request.engine) });
  }

  /** Of the queues that have a full batch or have waited long enough, takes the one that has waited longest. */
  private nextBatch(id: number): EngineJob<Result> | undefined {
    const node = this.nodeOf(id);
    let first: EngineQueue<Result> | undefined;
    for (const queue of this.state.queues[node]!.values()) {
      if (this.engineId(node, queue.request.engine) !== id || queue.operations === 0) continue;
      const { batch, maxWaitNs } = this.engineOf(node, queue);
      const { since } = queue.waiting[0]!;
      const isReady = queue.operations >= batch || this.clock.now >= since + maxWaitNs;
      if (isReady && (!first || since < first.waiting[0]!.since)) first = queue;
    }
    return first && { queue: first };
  }

  private startBatch(node: number, queue: EngineQueue<Result>): Ns {
    const engine = this.engineOf(node, queue);
    const { waiting } = queue;
    // A request that fills several batches has them one after another.
    const batches = Math.max(1, Math.floor(waiting[0]!.left / engine.batch));
    const count = Math.min(queue.operations, batches * engine.batch);
    let room = count;
    let whole = 0;
    while (whole < waiting.length && waiting[whole]!.left <= room) room -= waiting[whole++]!.left;
    const advance = waiting.splice(0, whole).map(({ task }) => task);
    if (room > 0) waiting[0]!.left -= room;
    queue.operations -= count;
    this.setTimer(node, queue);
    const { doneNs, busyNs } = engineTimes(engine, queue.request, count);
    this.clock.at(this.clock.now + doneNs, { type: 'pipeline', advance });
    this.hooks.hasRoom(node);
    return busyNs;
  }

  private nodeOf(engineId: number): number {
    return Math.floor(engineId / this.state.enginesPerNode);
  }

  private engineOf(node: number, { request }: EngineQueue<Result>): Engine {
    return this.hardwareOf(node)!.engines[request.engine]!;
  }
}
