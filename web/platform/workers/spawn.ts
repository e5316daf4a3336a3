import { expose, transfer, wrap, type Remote } from 'comlink';
import type { Spawn } from '../../../sim/base/worker-pool.ts';

/** Lets a pool use web workers. Ending one also ends its own workers and frees its GPU device. */
export const webWorkers =
  <Api>(create: () => Worker): Spawn<Remote<Api>> =>
  (crashed) => {
    const worker = create();
    worker.addEventListener('error', (event) => crashed(event.message || 'it could not be loaded'));
    return { api: wrap<Api>(worker), terminate: () => worker.terminate() };
  };

/** The sandbox cannot load a script, so a worker in it has no workers of its own. */
export const IN_SANDBOX = globalThis.origin === 'null';

/** Lets a worker's pool use web workers. */
export const nestedWorkers = <Api>(create: () => Worker): Spawn<Remote<Api>> =>
  webWorkers(() => {
    const worker = create();
    // An unhandled error would propagate, and count as a crash of this worker too.
    worker.addEventListener('error', (event) => event.preventDefault());
    return worker;
  });

/**
 * A port through which a worker can call `report`, and do nothing else. Comlink's own `proxy` would let it follow the
 * function's properties to `Function`, and so run any code in the page.
 */
export function portFor(report: (...args: never[]) => unknown): MessagePort {
  const { port1, port2 } = new MessageChannel();
  port1.addEventListener('message', (event: MessageEvent<{ type?: string; path?: unknown } | null>) => {
    const { type, path } = event.data ?? {};
    const isCall = type === 'APPLY' && Array.isArray(path) && path.length === 0;
    if (!isCall) event.stopImmediatePropagation();
    if (type === 'RELEASE') port1.close();
  });
  expose(report, port1);
  return transfer(port2, [port2]);
}
