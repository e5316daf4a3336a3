// Shares batches of RSA's private operation among workers, in the page and in the command.
import { loadCore, type RsaPrivateKey } from '../../../wasm/index.ts';
import type { Bytes } from '../../base/bytes.ts';
import { WorkerCrash, WorkerPool, type Spawn } from '../../base/worker-pool.ts';

/** A signing worker offers this function. */
export const signWithCore = async (key: RsaPrivateKey, operands: Bytes[]): Promise<Bytes[]> =>
  (await loadCore()).rsa.privateOp(key, operands);
export type CpuSigner = typeof signWithCore;

export function cpuSigners(spawn: Spawn<CpuSigner>, size: number): { sign: CpuSigner; stop: () => void } {
  const pool = new WorkerPool(spawn, { size });
  /** If a worker crashes, this thread signs its share. */
  const signShare: CpuSigner = (key, operands) =>
    pool
      .run((remote) => remote(key, operands))
      .catch((error: unknown) => {
        if (error instanceof WorkerCrash) return signWithCore(key, operands);
        throw error;
      });
  return {
    async sign(key, operands) {
      const share = Math.ceil(operands.length / size);
      const parts = Array.from({ length: Math.ceil(operands.length / share) }, (_, i) =>
        // An operand may be a view of the whole batch's buffer, all of which would be copied to the worker.
        signShare(
          key,
          operands.slice(i * share, (i + 1) * share).map((operand) => operand.slice()),
        ),
      );
      return (await Promise.all(parts)).flat();
    },
    stop: () => pool.stop(),
  };
}
