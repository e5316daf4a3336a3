// The one pool of workers, for the page and the command. It queues calls, starts workers when they are needed,
// replaces those that crash, and ends those that go on with a cancelled call.
import PQueue from 'p-queue';

export interface SpawnedWorker<Api> {
  api: Api;
  terminate: () => void;
}

/** Starts a worker, such as a web worker, a Node thread or a browser tab. It calls `crashed` if the worker fails. */
export type Spawn<Api> = (crashed: (cause: string) => void) => SpawnedWorker<Api>;

export interface PoolOptions {
  /** The largest number of workers. */
  size?: number;
  /** How many calls one worker takes at a time. */
  callsPerWorker?: number;
  /** How long a cancelled call may go on before its worker is ended. By default it may finish. */
  graceMs?: number;
  /** Called for every crash, even that of an idle worker, before the worker's calls reject. */
  onCrash?: (crash: WorkerCrash) => void;
}

/** A worker's calls reject with this error when it crashes. */
export class WorkerCrash extends Error {
  constructor(override readonly cause: string) {
    super(`A worker stopped: ${cause}`);
  }
}

interface LiveWorker<Api> extends SpawnedWorker<Api> {
  /** The function that rejects each call under way. */
  calls: Set<(error: Error) => void>;
}

export class WorkerPool<Api> {
  private readonly workers = new Set<LiveWorker<Api>>();
  private readonly options;
  private readonly queue;

  constructor(
    private readonly spawn: Spawn<Api>,
    options: PoolOptions = {},
  ) {
    this.options = { size: 1, callsPerWorker: 1, ...options };
    this.queue = new PQueue({ concurrency: this.options.size * this.options.callsPerWorker });
  }

  /**
   * Runs `work` on the oldest free worker, whose caches are the warmest. If the signal aborts before the answer,
   * the call rejects with the signal's reason, but only once it no longer occupies a worker.
   */
  run<T>(work: (api: Api) => Promise<T>, signal?: AbortSignal): Promise<T> {
    return this.queue.add(() => {
      signal?.throwIfAborted();
      const free = [...this.workers].find(({ calls }) => calls.size < this.options.callsPerWorker);
      return this.runOn(free ?? this.add(), work, signal);
    });
  }

  /** Starts every worker now, so that none is still loading when it is needed. */
  start(): void {
    while (this.workers.size < this.options.size) this.add();
  }

  /** Ends every worker at once, and rejects the calls under way. A later call starts a new worker. */
  stop(crash?: WorkerCrash): void {
    for (const worker of [...this.workers]) this.end(worker, crash);
  }

  private add(): LiveWorker<Api> {
    const crashed = (cause: string) => {
      if (this.workers.has(worker)) this.end(worker, new WorkerCrash(cause));
    };
    const worker: LiveWorker<Api> = { ...this.spawn(crashed), calls: new Set() };
    this.workers.add(worker);
    return worker;
  }

  private end(worker: LiveWorker<Api>, crash?: WorkerCrash): void {
    this.workers.delete(worker);
    worker.terminate();
    if (crash) this.options.onCrash?.(crash);
    for (const reject of worker.calls) reject(crash ?? new Error('The worker was stopped'));
  }

  /* eslint-disable no-restricted-globals -- Every host has timers, and no simulated result depends on this one. */
  private async runOn<T>(worker: LiveWorker<Api>, work: (api: Api) => Promise<T>, signal?: AbortSignal) {
    const { graceMs } = this.options;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const startGrace = () => (timer = setTimeout(() => this.end(worker), graceMs));
    if (graceMs !== undefined) signal?.addEventListener('abort', startGrace);
    let fail!: (error: Error) => void;
    try {
      return await new Promise<T>((resolve, reject) => {
        worker.calls.add((fail = reject));
        work(worker.api).then(resolve, reject);
      });
    } finally {
      worker.calls.delete(fail);
      clearTimeout(timer);
      signal?.removeEventListener('abort', startGrace);
      signal?.throwIfAborted();
    }
  }
}
