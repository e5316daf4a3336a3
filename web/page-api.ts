// `window.sigscope`: the library's functions. They run in workers, so that the page stays responsive.
import type { SweepRun } from '../sim/features/sweep/run-point.ts';
import type * as library from '../sim/index.ts';
import type { BenchOptions, BenchResult } from '../sim/features/bench/index.ts';
import { call } from './platform/client.ts';
import type { LabStore } from './state/store.ts';

type PageApi = Omit<typeof library, 'InputError'> & {
  bench: (options?: BenchOptions) => Promise<BenchResult>;
  /** Only `sigscope sweep --browser` uses this, and it may change. */
  internal: { sweepRun: SweepRun };
};

export const pageApi = (lab: LabStore): PageApi => ({
  run: (...args) => call('library.run', args),
  sweep: (...args) => call('library.sweep', args),
  inspect: (...args) => call('library.inspect', args),
  sign: (...args) => call('library.sign', args),
  verify: (...args) => call('library.verify', args),
  attack: (...args) => call('library.attack', args),
  reproduce: (...args) => call('library.reproduce', args),
  list: () => call('library.list', []),
  async bench(options) {
    const release = lab.hold();
    try {
      return await (await import('./views/bench/store.ts')).runSuites(options);
    } finally {
      release();
    }
  },
  internal: { sweepRun: async (study, run, files) => (await call('explore.run', [study, [run], files]))[0]! },
});
