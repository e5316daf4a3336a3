// Turns a plug-in's attempt to end the process, or its failure to return, into a fault that names the function.
import { syncBuiltinESMExports } from 'node:module';
import { createContext, Script } from 'node:vm';
import { Worker } from 'node:worker_threads';
import { InputError } from '../../sim/base/input-error.ts';
import { entryPath } from '../entry-path.ts';
import { timeLimit } from './time-limit.ts';

/** The original `process.exit`, which plug-ins cannot reach. */
export const exit = process.exit.bind(process);

/** Each attempt is recorded here as well as thrown, since the plug-in may catch the error. */
const attemptedExits: string[] = [];

export function forbidExit(): void {
  const refuse = (call: string): never => {
    attemptedExits.push(call);
    throw new Error(`a plug-in called ${call}`);
  };
  process.exit = (status) => refuse(`process.exit(${status ?? ''})`);
  process.abort = () => refuse('process.abort()');
  syncBuiltinESMExports();
}

/** A slice takes no further step after this long. */
const SLICE_MS = 100;

/** Guards the calls of one plug-in. */
export class Guard {
  /** Set once a call has been cut short. The plug-in's state is then unknown, so it is never called again. */
  fault: InputError | undefined;
  private readonly limit = timeLimit();
  // Only a script can be given a time limit, which then covers whatever the script calls.
  private readonly script = new Script('call()');
  private readonly context = createContext();
  private isInScript = false;
  /** The name of the call that began last. */
  private latest = '';
  /** These two are shared with the watchdog, which explains them. */
  private readonly names: string[] = [];
  private readonly calls = new Int32Array(new SharedArrayBuffer(8));
  private readonly watchdog = new Worker(entryPath('plugin-watchdog.js'), { workerData: this.calls });

  /** A time limit on a script starts a thread, which a benchmark must not time. It has only the watchdog. */
  constructor(private readonly forBenchmark = false) {
    this.watchdog.unref();
  }

  /** `name` says which function of which plug-in `call` runs. */
  run<T>(name: string, call: () => T): T {
    if (this.fault) throw this.fault;
    attemptedExits.length = 0;
    try {
      const result = this.watched(name, call);
      if (attemptedExits.length === 0) return result;
    } catch (error) {
      if (attemptedExits.length === 0) throw error;
    }
    throw (this.fault = new InputError(`${name} called ${attemptedExits[0]!}`));
  }

  /** Repeats `step` for a short while. The calls that it makes share one script, and so one thread. */
  inSlice(step: () => boolean): void {
    const endMs = performance.now() + SLICE_MS;
    this.withinLimit(SLICE_MS, () => {
      while (step() && performance.now() < endMs);
    });
  }

  private watched<T>(name: string, call: () => T): T {
    if (!this.names.includes(name)) {
      this.names.push(name);
      this.watchdog.postMessage(name);
    }
    this.latest = name;
    Atomics.add(this.calls, 0, 1);
    Atomics.store(this.calls, 1, this.names.indexOf(name));
    try {
      return this.withinLimit(0, call);
    } finally {
      Atomics.store(this.calls, 1, -1);
    }
  }

  private withinLimit<T>(extraMs: number, call: () => T): T {
    if (this.forBenchmark || this.isInScript) return call();
    this.context.call = call;
    this.isInScript = true;
    try {
      const timeout = this.limit.ms + extraMs;
      return this.script.runInContext(this.context, { timeout, displayErrors: false }) as T;
    } catch (error) {
      if ((error as NodeJS.ErrnoException | undefined)?.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      // A script that is stopped runs no `finally`, so the watchdog is told here.
      Atomics.store(this.calls, 1, -1);
      throw (this.fault = new InputError(`${this.latest} did not return ${this.limit.inWords}`));
    } finally {
      this.isInScript = false;
    }
  }
}
