// `window.sigscope`: the library's functions, run in a worker of their own so that the page stays lively.
import type * as library from '../sim/index.ts';
import type { BenchOptions, BenchResult } from '../sim/features/bench/index.ts';
import type { SweepRun } from '../sim/features/sweep/sweep.ts';
import type { LabStore } from './state/store.ts';
import { lazyWorker } from './platform/workers/spawn.ts';

type PageApi = Omit<typeof library, 'InputError'> & {
  bench: (options?: BenchOptions) => Promise<BenchResult>;
  /** For `sigscope sweep --browser`, and free to change. */
  internal: { sweepRun: SweepRun };
};

const worker = lazyWorker();

export const pageApi = (lab: LabStore): PageApi => ({
  run: (...args) => worker().library.run(...args),
  sweep: (...args) => worker().library.sweep(...args),
  inspect: (...args) => worker().library.inspect(...args),
  sign: (...args) => worker().library.sign(...args),
  verify: (...args) => worker().library.verify(...args),
  attack: (...args) => worker().library.attack(...args),
  reproduce: (...args) => worker().library.reproduce(...args),
  list: () => worker().library.list(),
  async bench(options) {
    const release = lab.hold();
    try {
      return await (await import('./views/bench/store.ts')).benchStore.runSuites(options);
    } finally {
      release();
    }
  },
  internal: {
    async sweepRun(study, run, files) {
      const { onWorker } = await import('./views/explore/pool.ts');
      return (await onWorker(new AbortController().signal, (api) => api.run(study, [run], files)))[0]!;
    },
  },
});
