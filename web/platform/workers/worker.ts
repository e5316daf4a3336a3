// The entry of the page's workers. A worker's name says which service it loads.
import { expose } from 'comlink';
import { KeyError } from '../../../sim/base/input-error.ts';
// The first chart waits for this service, so it is not loaded lazily.
import { LabService } from '../../../sim/features/lab/service.ts';
import type { BenchOptions } from '../../../sim/features/bench/index.ts';
import type { BenchMachine } from '../../../sim/features/bench/suites/suite.ts';
import { HOST } from '../host.ts';

const nowMs = () => performance.now();
const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));
const machine = async () => (await import('./machine.ts')).thisMachine();

async function runSuites(options: BenchOptions | undefined, timePage: NonNullable<BenchMachine['timePage']>) {
  const { bench } = await import('../../../sim/features/bench/index.ts');
  const loadPeers = async () => (await import('./peers.ts')).loadPeers();
  return bench({ ...(await machine()), loadPeers, timePage }, HOST, options);
}

const SERVICES = {
  lab: () => new LabService(nowMs),
  real: async () =>
    new (await import('../../../sim/features/lab/real-service.ts')).RealService(await machine(), sleep),
  bench: async () =>
    new (await import('../../../sim/features/bench/haa/service.ts')).BenchService(await machine(), sleep),
  suites: () => ({ run: runSuites }),
  explore: () => import('../../../sim/features/explore/service.ts'),
  papers: async () => new (await import('../../../sim/features/papers/service.ts')).PapersService(nowMs),
  devices: () => import('../../../sim/features/lab/other-devices.ts'),
  lessons: () => import('../../../sim/features/lessons/service.ts'),
  library: () => import('../../../sim/index.ts'),
};

export type Services = { [Id in keyof typeof SERVICES]: Awaited<ReturnType<(typeof SERVICES)[Id]>> };

const service = Promise.resolve<object>(SERVICES[self.name as keyof Services]());
// A service that cannot be loaded counts as a crash, so that the next call tries again in a new worker.
service.catch(reportError);

/** Comlink would keep only the message of a `KeyError`, and the page needs its path too. */
async function dispatch(method: string, ...args: unknown[]) {
  const methods = (await service) as Record<string, (...args: unknown[]) => unknown>;
  try {
    return { value: await methods[method]!(...args) };
  } catch (error) {
    if (error instanceof KeyError) return { refused: { path: error.path, fault: error.fault } };
    throw error;
  }
}
export type Dispatch = typeof dispatch;

expose(dispatch);
