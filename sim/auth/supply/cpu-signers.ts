// Shares batches of RSA-FDH signatures among workers, in the page and in the command.
import { loadCore, type RsaPrivateKey } from '../../../wasm/index.ts';
import type { Bytes } from '../../base/bytes.ts';
import { WorkerCrash, WorkerPool, type Spawn } from '../../base/worker-pool.ts';

/** A signing worker offers this function. */
export const signWithCore = async (key: RsaPrivateKey, messages: Bytes[]): Promise<Bytes[]> =>
  (await loadCore()).rsa.sign(key, messages);
export type CpuSigner = typeof signWithCore;

export function cpuSigners(spawn: Spawn<CpuSigner>, size: number): { sign: CpuSigner; stop: () => void } {
  const pool = new WorkerPool(spawn, { size });
  /** If a worker crashes, this thread signs its share. */
  const signShare: CpuSigner = (key, messages) =>
    pool
      .run((remote) => remote(key, messages))
      .catch((error: unknown) => {
        if (error instanceof WorkerCrash) return signWithCore(key, messages);
        throw error;
      });
  return {
    async sign(key, messages) {
      const share = Math.ceil(messages.length / size);
      const parts = Array.from({ length: Math.ceil(messages.length / share) }, (_, i) =>
        signShare(key, messages.slice(i * share, (i + 1) * share)),
      );
      return (await Promise.all(parts)).flat();
    },
    stop: () => pool.stop(),
  };
}
