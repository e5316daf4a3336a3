// The timer, GPU and signing workers that a worker of the page can use.
import { findAdapter, openGpu } from '../../../shaders/index.ts';
import { cpuSigners, signWithCore, type CpuSigner } from '../../../sim/auth/supply/cpu-signers.ts';
import type { Machine } from '../../../sim/auth/supply/machine.ts';
import { loadCore } from '../../../wasm/index.ts';
import { IN_SANDBOX, nestedWorkers } from './spawn.ts';

/** If there are enough cores, one is left for the thread that asks for the signatures. */
const SIGNERS = Math.max(2, Math.min(8, navigator.hardwareConcurrency - 1));

const createSigner = () => new Worker(new URL('./cpu-worker.ts', import.meta.url), { type: 'module' });

export async function thisMachine(): Promise<Machine> {
  const signers = cpuSigners(nestedWorkers<CpuSigner>(createSigner), SIGNERS);
  return {
    core: await loadCore(),
    nowMs: () => performance.now(),
    findAdapter,
    openGpu,
    privateOpOnCpu: IN_SANDBOX ? signWithCore : signers.sign,
  };
}
