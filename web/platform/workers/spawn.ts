import { wrap, type Remote } from 'comlink';
import type { Spawn } from '../../../sim/base/worker-pool.ts';

/** Lets a pool use web workers. Ending one also ends its own workers and frees its GPU device. */
export const webWorkers =
  <Api>(create: () => Worker): Spawn<Remote<Api>> =>
  (crashed) => {
    const worker = create();
    worker.addEventListener('error', (event) => crashed(event.message || 'it could not be loaded'));
    return { api: wrap<Api>(worker), terminate: () => worker.terminate() };
  };
