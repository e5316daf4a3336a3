import { sha256 } from '@noble/hashes/sha2.js';
import { uintBytes, type Bytes } from '../../../auth/bytes.ts';
import type { Case } from '../../timing.ts';

export const SEED = new Uint8Array(32);

/** Different strings of up to 32 bytes, the same in every run. */
export const noise = (count: number, length: number): Bytes[] =>
  Array.from({ length: count }, (_, i) => sha256(uintBytes(i, 4)).slice(0, length));

/** A case that does `batch` operations in one go, and checks its output after the clock has stopped. */
export function checked<Output>(
  [id, impl, batch]: [id: string, impl: string, batch: number],
  run: () => Output | Promise<Output>,
  isRight: (output: Output) => boolean,
): Case {
  return {
    id,
    impl,
    batch,
    async run() {
      const output = await run();
      return () => isRight(output);
    },
  };
}
