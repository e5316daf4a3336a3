// Lets a pool use Node's worker threads.
import { MessageChannel, Worker, workerData, type WorkerOptions } from 'node:worker_threads';
import { expose, wrap, type Endpoint, type Remote } from 'comlink';
import { messageOf } from '../sim/base/message-of.ts';
import type { Spawn } from '../sim/base/worker-pool.ts';
import { entryPath } from './entry-path.ts';

export function startThread(entry: string, options: WorkerOptions, crashed: (cause: string) => void): Worker {
  const worker = new Worker(entryPath(entry), options);
  // A crash is reported only on exit, because Node aborts if a thread is terminated while it handles an error.
  let cause: string | undefined;
  worker.on('error', (error) => (cause = messageOf(error)));
  worker.on('exit', (status) => crashed(cause ?? `it exited with status ${status}`));
  return worker;
}

/** Threads whose entry calls `serveInThread`. */
export const threads =
  <Api>(entry: string): Spawn<Remote<Api>> =>
  (crashed) => {
    const { port1, port2 } = new MessageChannel();
    const worker = startThread(entry, { workerData: port2, transferList: [port2] }, crashed);
    return { api: wrap<Api>(port1 as unknown as Endpoint), terminate: () => void worker.terminate() };
  };

export const serveInThread = (api: object): void => expose(api, workerData as Endpoint);
