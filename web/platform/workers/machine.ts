// The timer, GPU and signing workers that a worker of the page can use.
import { findAdapter, openGpu } from '../../../shaders/index.ts';
import type { Machine } from '../../../sim/auth/supply/machine.ts';
import { WorkerCrash, WorkerPool } from '../../../sim/base/worker-pool.ts';
import { loadCore } from '../../../wasm/index.ts';
import type { CpuSigner } from './cpu-worker.ts';
import { webWorkers } from './spawn.ts';

/** If there are enough cores, one is left for the thread that asks for the signatures. */
const SIGNERS = Math.max(2, Math.min(8, navigator.hardwareConcurrency - 1));

function createSigner(): Worker {
  const worker = new Worker(new URL('./cpu-worker.ts', import.meta.url), { type: 'module' });
  // An unhandled error would propagate, and count as a crash of this worker too.
  worker.addEventListener('error', (event) => event.preventDefault());
  return worker;
}

export async function thisMachine(): Promise<Machine> {
  const core = await loadCore();
  const signers = new WorkerPool(webWorkers<CpuSigner>(createSigner), { size: SIGNERS });
  /** If a worker crashes, this thread signs its share. */
  const sign: CpuSigner = (key, messages) =>
    signers
      .run((remote) => remote(key, messages))
      .catch((error: unknown) => {
        if (error instanceof WorkerCrash) return core.rsa.sign(key, messages);
        throw error;
      });
  return {
    core,
    nowMs: () => performance.now(),
    findAdapter,
    openGpu,
    async signOnCpu(key, messages) {
      // The sandbox cannot load the signers' script.
      if (origin === 'null') return core.rsa.sign(key, messages);
      const share = Math.ceil(messages.length / SIGNERS);
      const parts = Array.from({ length: Math.ceil(messages.length / share) }, (_, i) =>
        sign(key, messages.slice(i * share, (i + 1) * share)),
      );
      return (await Promise.all(parts)).flat();
    },
  };
}
