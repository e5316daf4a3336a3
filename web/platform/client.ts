// The page computes only through `call`. Each service of workers/services.ts has a pool of its own. While the user
// has plug-ins, the workers of every service that can use them are in the sandbox.
import type { Remote } from 'comlink';
import { KeyError } from '../../sim/base/input-error.ts';
import { WorkerCrash, WorkerPool, type PoolOptions, type Spawn } from '../../sim/base/worker-pool.ts';
import { pluginChange, runningPlugins } from './plugins.ts';
import { sandboxedWorkers } from './sandbox/spawn.ts';
import type { Services } from './workers/sandboxed.ts';
import type { Dispatch } from './workers/services.ts';
import { portFor, webWorkers } from './workers/spawn.ts';

/** Each worker holds its own copy of the scenario's files, so there are at most eight. */
export const WORKERS = Math.min(8, navigator.hardwareConcurrency);

/** A short call that is cancelled may finish, so that its worker stays warm. */
const GRACE_MS = 400;

const POOLS: Record<keyof Services, PoolOptions> = {
  // These two keep state that several calls use at once, so a cancelled call never ends them.
  lab: { callsPerWorker: Infinity },
  bench: { callsPerWorker: Infinity },
  // It stops by itself after a slice, and its keys and tokens are worth waiting for.
  real: { graceMs: 10_000 },
  suites: { graceMs: 0 },
  papers: { graceMs: 0 },
  devices: { graceMs: GRACE_MS },
  lessons: { graceMs: GRACE_MS },
  assignments: { size: WORKERS, graceMs: GRACE_MS },
  explore: { size: WORKERS, graceMs: GRACE_MS },
  library: { size: WORKERS, graceMs: GRACE_MS },
  editor: {},
};

/** These run only built-in schemes, or in the editor's case only the text that it is given. */
const WITHOUT_PLUGINS: string[] = ['bench', 'papers', 'assignments', 'editor'] satisfies (keyof Services)[];

const pools: Partial<Record<keyof Services, WorkerPool<Remote<Dispatch>>>> = {};
const crashListeners: Partial<Record<keyof Services, PoolOptions['onCrash']>> = {};

function workersOf(name: keyof Services): Spawn<Remote<Dispatch>> {
  const plugins = WITHOUT_PLUGINS.includes(name) ? [] : runningPlugins();
  return plugins.length > 0 || name === 'editor'
    ? sandboxedWorkers({ service: name, plugins })
    : webWorkers(() => new Worker(new URL('./workers/worker.ts', import.meta.url), { type: 'module', name }));
}

pluginChange.subscribe(({ fault = 'your plug-ins have changed' }) => {
  for (const [name, pool] of Object.entries(pools))
    if (!WITHOUT_PLUGINS.includes(name)) pool.stop(new WorkerCrash(fault));
});

function poolOf(name: keyof Services) {
  const options: PoolOptions = { ...POOLS[name], onCrash: (crash) => crashListeners[name]?.(crash) };
  return (pools[name] ??= new WorkerPool((crashed) => workersOf(name)(crashed), options));
}

export const startWorkers = (service: keyof Services): void => poolOf(service).start();
export const stopWorkers = (service: keyof Services): void => poolOf(service).stop();

/** For a service that keeps state, which is lost even if its worker crashes between calls. */
export function onCrash(service: keyof Services, listener: (crash: WorkerCrash) => void): void {
  crashListeners[service] = listener;
}

type AnyFunction = (...args: never[]) => unknown;

/** Such as `lab.start`. */
type CallName = { [Id in keyof Services]: `${Id}.${keyof Services[Id] & string}` }[keyof Services];
type MethodOf<Name> = Name extends `${infer Id extends keyof Services}.${infer Method}`
  ? Extract<Services[Id][Method & keyof Services[Id]], AnyFunction>
  : never;

/** A method that reports progress takes a function as its last parameter. */
type Signature<Name> =
  Parameters<MethodOf<Name>> extends [...infer Input, infer Report extends AnyFunction]
    ? { input: Input; report: Report }
    : { input: Parameters<MethodOf<Name>>; report: never };

/**
 * Calls a method of a service, in a worker. Once the signal has aborted, the call rejects, and so does each of
 * the method's reports of progress. A method that awaits its reports therefore stops, and keeps its worker.
 */
export async function call<Name extends CallName>(
  name: Name,
  input: Signature<Name>['input'],
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: Signature<Name>['report'] } = {},
): Promise<Awaited<ReturnType<MethodOf<Name>>>> {
  const [service, method] = name.split('.') as [keyof Services, string];
  function report(...progress: never[]) {
    signal?.throwIfAborted();
    return onProgress!(...progress);
  }
  const { value, refused } = await poolOf(service).run(
    async (dispatch) => dispatch(method, input as unknown[], onProgress && portFor(report)),
    signal,
  );
  if (refused) throw new KeyError(refused.path, refused.fault);
  return value as never;
}
