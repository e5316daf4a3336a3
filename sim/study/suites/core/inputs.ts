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

/**
 * How WebCrypto is driven. Chromium does these operations within the call, so starting them all at once gains
 * nothing there; a browser with a thread pool would gain other cores.
 */
export async function inTurn<Item, Output>(
  items: Item[],
  one: (item: Item) => Promise<Output>,
): Promise<Output[]> {
  const outputs = [];
  for (const item of items) outputs.push(await one(item));
  return outputs;
}
