import { wrap, type Remote } from 'comlink';
import type * as library from '../../../sim/index.ts';
import type { LabService } from './lab-service.ts';

interface Services {
  library: Omit<typeof library, 'InputError'>;
  lab: Remote<LabService>;
}

type OnCrash = (cause: string) => void;

export interface Lazy<Api> {
  (): Api;
  /** Ends the worker, and with it its own workers and its GPU device. Calls under way never settle. */
  stop: () => void;
}

/** What the calls under way reject with when their worker crashes. */
export class WorkerCrash extends Error {
  constructor(cause: string) {
    super(`A worker stopped: ${cause}`);
  }
}

type Call = (...args: unknown[]) => Promise<unknown>;
type Reject = (error: unknown) => void;

/** The same API, which keeps in `waiting` a way to fail each call until it is answered. */
const tracked = (remote: Call, waiting: Set<Reject>): Call =>
  new Proxy(remote, {
    get: (target, key) => tracked(Reflect.get(target, key) as Call, waiting),
    apply: (target, _, args: unknown[]) =>
      new Promise((resolve, reject) => {
        waiting.add(reject);
        void target(...args)
          .then(resolve, reject)
          .finally(() => waiting.delete(reject));
      }),
  });

/** A worker that starts when it is first used, and again when it is used after a `stop` or a crash. */
export function lazily<Api>(spawn: () => Worker, onCrash?: OnCrash): Lazy<Api> {
  let running: { worker: Worker; api: Api } | undefined;
  function start() {
    const worker = spawn();
    const waiting = new Set<Reject>();
    worker.addEventListener('error', (event) => {
      if (running?.worker !== worker) return;
      const cause = event.message || 'it could not be loaded';
      stop();
      onCrash?.(cause);
      for (const reject of waiting) reject(new WorkerCrash(cause));
    });
    return { worker, api: tracked(wrap(worker) as unknown as Call, waiting) as Api };
  }
  function stop() {
    running?.worker.terminate();
    running = undefined;
  }
  return Object.assign(() => (running ??= start()).api, { stop });
}

export const lazyWorker = (onCrash?: OnCrash) =>
  lazily<Services>(() => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }), onCrash);
