// "Hash to obtain a random subset": a message's digest picks which of a key's secrets are shown.
import type { Core } from '../../../../wasm/index.ts';
import { log2, power } from '../../../base/math.ts';
import { OFFSET_BYTES } from '../../announced/series.ts';
import { writeUint, type Bytes } from '../../../base/bytes.ts';
import { overhead, picking, sha256Blocks, type Work } from '../../work.ts';

/**
 * Cuts H(u32 offset ‖ message) into `revealed` numbers of min(16, ⌊256 / revealed⌋) bits, and scales each to
 * an index below `secrets`. Indices may repeat.
 */
export function subsetOf(
  core: Core,
  offset: number,
  message: Bytes,
  secrets: number,
  revealed: number,
): number[] {
  const input = new Uint8Array(OFFSET_BYTES + message.length);
  writeUint(input, 0, offset, OFFSET_BYTES);
  input.set(message, OFFSET_BYTES);
  const digest = core.hash.sha256(input);
  const width = Math.min(16, Math.floor(256 / revealed));
  const indices = new Array<number>(revealed);
  for (let i = 0, at = 0, held = 0, pool = 0; i < revealed; i++, pool &= (1 << held) - 1) {
    for (; held < width; held += 8) pool = (pool << 8) | digest[at++]!;
    held -= width;
    indices[i] = ((pool >> held) * secrets) >> width;
  }
  return indices;
}

export const subsetBlocks = (messageBytes: number): number => sha256Blocks(OFFSET_BYTES + messageBytes);

/** The overhead of choosing a subset: the input, the call, and each index that is taken from the digest. */
export const subsetOverhead = (revealed: number): Work[] => [
  ...overhead({ arrays: 2, calls: 1 }),
  picking(revealed, 2),
];

/**
 * A forger searches for a message that selects only secrets that `uses` signatures have revealed. While those are few,
 * the search takes about revealed × log2(secrets / (uses × revealed)) bits of work. The forger can instead invert the
 * truncated digests, so `valueBits` is a bound too.
 */
export function subsetSecurity(secrets: number, revealed: number, uses: number, valueBits: number): number {
  const publicShare = 1 - power(1 - 1 / secrets, uses * revealed);
  return Math.min(valueBits, Math.floor(revealed * log2(1 / publicShare)));
}
