// This computer, as a worker sees it.
import { wrap } from 'comlink';
import { findAdapter, openGpu } from '../../../shaders/index.ts';
import type { Machine } from '../../../sim/auth/supply/machine.ts';
import { loadCore, type Core } from '../../../wasm/index.ts';
import type { CpuSigner } from './cpu-worker.ts';

/** The thread that signs keeps a core to itself, if there are enough. */
const WORKERS = Math.max(2, Math.min(8, navigator.hardwareConcurrency - 1));

/** If a worker cannot be had, its share is made on this thread. */
function spawnSigner(core: Core): CpuSigner {
  const worker = new Worker(new URL('./cpu-worker.ts', import.meta.url), { type: 'module' });
  const remote = wrap<CpuSigner>(worker);
  const waiting = new Set<() => void>();
  let broken = false;
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    broken = true;
    for (const wake of waiting) wake();
  });
  return async (key, messages) => {
    const made = await new Promise<Awaited<ReturnType<CpuSigner>> | undefined>((resolve, reject) => {
      const wake = () => resolve(undefined);
      if (broken) {
        wake();
        return;
      }
      waiting.add(wake);
      void remote(key, messages)
        .then(resolve, reject)
        .finally(() => waiting.delete(wake));
    });
    return made ?? core.rsa.sign(key, messages);
  };
}

export async function thisMachine(): Promise<Machine> {
  const core = await loadCore();
  const signers: CpuSigner[] = [];
  return {
    core,
    nowMs: () => performance.now(),
    findAdapter,
    openGpu,
    async signOnCpu(key, messages) {
      const share = Math.ceil(messages.length / WORKERS);
      const parts = Array.from({ length: Math.ceil(messages.length / share) }, (_, i) =>
        (signers[i] ??= spawnSigner(core))(key, messages.slice(i * share, (i + 1) * share)),
      );
      return (await Promise.all(parts)).flat();
    },
  };
}
