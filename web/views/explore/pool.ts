// Workers that stay warm from one study to the next, and take one call each at a time.
import type { Remote } from 'comlink';
import { lazily } from '../../platform/workers/spawn.ts';
import type { service } from './service.ts';

type Api = Remote<typeof service>;

/** Each holds its own copy of the scenario's files. */
const MOST_WORKERS = 8;
/** A call that is no longer wanted may take this much longer before its worker is ended. */
const GRACE_MS = 400;

export const WORKERS = Math.min(MOST_WORKERS, navigator.hardwareConcurrency);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

class PoolWorker {
  private fail?: (error: Error) => void;
  readonly worker = lazily<Api>(
    () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
    (cause) => this.end(cause),
  );

  end(cause = 'it was no longer needed'): void {
    this.worker.stop();
    this.fail?.(new Error(`A worker stopped: ${cause}`));
  }

  async call<T>(work: (api: Api) => Promise<T>, signal: AbortSignal): Promise<T> {
    let timer: number | undefined;
    const giveUp = () => (timer = window.setTimeout(() => this.end(), GRACE_MS));
    signal.addEventListener('abort', giveUp);
    try {
      return await new Promise<T>((resolve, reject) => {
        this.fail = reject;
        work(this.worker()).then(resolve, reject);
      });
    } finally {
      signal.removeEventListener('abort', giveUp);
      clearTimeout(timer);
    }
  }
}

const hands = Array.from({ length: WORKERS }, () => new PoolWorker());
const idle = [...hands];
const waiting: ((hand: PoolWorker) => void)[] = [];

/** Rejects if the signal aborts at any time before the answer. */
export async function onWorker<T>(signal: AbortSignal, work: (api: Api) => Promise<T>): Promise<T> {
  const hand = idle.pop() ?? (await new Promise<PoolWorker>((take) => waiting.push(take)));
  try {
    signal.throwIfAborted();
    const answer = await hand.call(work, signal);
    signal.throwIfAborted();
    return answer;
  } finally {
    const next = waiting.shift();
    if (next) next(hand);
    else idle.push(hand);
  }
}

/** Starts all the workers at once, so that none is still loading when it is needed. Returns what ends them. */
export function keepWorkers(): () => void {
  for (const { worker } of hands) worker();
  return () => hands.forEach((hand) => hand.end());
}
