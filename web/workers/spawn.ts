import { wrap, type Remote } from 'comlink';
import type * as library from '../../sim/index.ts';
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

/** A worker that starts when it is first used, and again when it is used after a `stop`. */
export function lazily<Api>(spawn: () => Worker, onCrash?: OnCrash): Lazy<Api> {
  let running: { worker: Worker; api: Api } | undefined;
  function start() {
    const worker = spawn();
    worker.addEventListener('error', (event) => onCrash?.(event.message || 'it could not be loaded'));
    return { worker, api: wrap(worker) as Api };
  }
  function stop() {
    running?.worker.terminate();
    running = undefined;
  }
  return Object.assign(() => (running ??= start()).api, { stop });
}

export const lazyWorker = (onCrash?: OnCrash) =>
  lazily<Services>(() => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }), onCrash);
