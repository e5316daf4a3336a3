// Picks a build and starts it. Modules are inlined, so that a page, a worker and Node all load them the same way;
// each build is a chunk of its own, so only the chosen one is fetched.
import probeUrl from '../probe.wasm?url&inline';
import type { Build, Core } from '../types.ts';
import { decodeDataUrl } from './data-url.ts';
import { instantiateCore } from './instantiate.ts';

const MODULES = {
  fma: () => import('../core-fma.wasm?url&inline'),
  simd128: () => import('../core.wasm?url&inline'),
};

/** Enough to make an engine send the probe to its optimising compiler. */
const HOT_ROUNDS = 300_000;

export const loadBuild = async (build: Build): Promise<Core> =>
  instantiateCore(build, decodeDataUrl((await MODULES[build]()).default));

export async function loadFastest(): Promise<Core> {
  const probe = decodeDataUrl(probeUrl);
  if (WebAssembly.validate(probe)) {
    const { instance } = await WebAssembly.instantiate(probe);
    const fuses = instance.exports.sg_probe as (rounds: number) => number;
    if (fuses(HOT_ROUNDS)) {
      const core = await loadBuild('fma');
      // The probe was optimised while that loaded, so this call tests the second compiler.
      if (fuses(1)) return core;
    }
  }
  return loadBuild('simd128');
}
