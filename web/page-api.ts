// `window.sigscope`: the library's functions, run in a worker of their own so that the page stays lively.
import type * as library from '../sim/index.ts';
import { lazyWorker } from './workers/spawn.ts';

const worker = lazyWorker();

export const pageApi: Omit<typeof library, 'InputError'> = {
  run: (...args) => worker().library.run(...args),
  inspect: (...args) => worker().library.inspect(...args),
  sign: (...args) => worker().library.sign(...args),
  verify: (...args) => worker().library.verify(...args),
  list: () => worker().library.list(),
};
