// The services that the page's workers offer, inside the sandbox or outside it.
import { expose, wrap, type Endpoint } from 'comlink';
import { KeyError } from '../../../sim/base/input-error.ts';
// The first chart waits for this service, so it is not loaded lazily.
import { LabService } from '../../../sim/features/lab/service.ts';
import type { BenchOptions } from '../../../sim/features/bench/index.ts';
import type { BenchMachine } from '../../../sim/features/bench/suites/suite.ts';
import { HOST } from '../host.ts';
import { LANE_HOST } from './lane-host.ts';

const { nowMs, sleep } = LANE_HOST;
const machine = async () => (await import('./machine.ts')).thisMachine();

const suites = (benchNowMs: () => number) => ({
  async run(options: BenchOptions | undefined, timePage: NonNullable<BenchMachine['timePage']>) {
    const { bench } = await import('../../../sim/features/bench/index.ts');
    const loadPeers = async () => (await import('./peers.ts')).loadPeers();
    return bench(
      { ...(await machine()), nowMs: benchNowMs, laneHost: LANE_HOST, loadPeers, timePage },
      HOST,
      options,
    );
  },
});

/** `benchNowMs` is the clock of the benchmark suites. */
export const servicesWith = (benchNowMs = nowMs) => ({
  lab: () => new LabService(LANE_HOST),
  real: async () =>
    new (await import('../../../sim/features/lab/real-service.ts')).RealService(await machine(), sleep),
  bench: async () =>
    new (await import('../../../sim/features/bench/haa/service.ts')).BenchService(await machine(), sleep),
  suites: () => suites(benchNowMs),
  explore: () => import('../../../sim/features/explore/service.ts'),
  papers: async () => new (await import('../../../sim/features/papers/service.ts')).PapersService(nowMs),
  devices: () => import('../../../sim/features/lab/other-devices.ts'),
  lessons: () => import('../../../sim/features/lessons/service.ts'),
  assignments: () => import('../../../sim/features/assignments/service.ts'),
  library: () => import('../../../sim/index.ts'),
});

type Openers = ReturnType<typeof servicesWith>;
export type OrdinaryServices = { [Id in keyof Openers]: Awaited<ReturnType<Openers[Id]>> };

/** Comlink would keep only the message of a `KeyError`, and the page needs its path too. */
export type Dispatch = (
  method: string,
  input: unknown[],
  progress?: MessagePort,
) => Promise<{ value?: unknown; refused?: Pick<KeyError, 'path' | 'fault'> }>;

export function serve(opening: object, endpoint?: Endpoint): void {
  const service = Promise.resolve(opening) as Promise<Record<string, (...args: unknown[]) => unknown>>;
  // A service that cannot be loaded counts as a crash, so that the next call tries again in a new worker.
  service.catch(reportError);
  const dispatch: Dispatch = async (method, input, progress) => {
    const methods = await service;
    try {
      return { value: await methods[method]!(...input, ...(progress ? [wrap(progress)] : [])) };
    } catch (error) {
      if (error instanceof KeyError) return { refused: { path: error.path, fault: error.fault } };
      throw error;
    }
  };
  expose(dispatch, endpoint);
}
