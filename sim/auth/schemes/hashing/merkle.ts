// Merkle trees with node = H(left ‖ right). The proof for a range of leaves holds, level by level from the
// leaves up, the range's left sibling and then its right one, where it has them.
import type { Core } from '../../../../wasm/index.ts';
import type { Bytes } from '../../../base/bytes.ts';
import { batchHashing, hashBlocks, inLanes, type Work } from '../../work.ts';
import { copy, DIGEST_BYTES } from './values.ts';

/** Two digests and their padding fill two blocks. */
export const NODE_BLOCKS = 2;

/** The work of hashing `nodes` nodes in total above `width` consecutive leaves, one level at a time. */
export function climbHashing(height: number, width: number, nodes: number): Work[] {
  let [alone, passes] = [0, 0];
  for (let level = 1; level <= height; level++) {
    // The level has `least` nodes or one more, depending on the position of the leaves.
    const mean = Math.min(1 + (width - 1) / 2 ** level, 2 ** (height - level));
    const least = Math.floor(mean);
    for (const [items, share] of [
      [least, least + 1 - mean],
      [least + 1, mean - least],
    ] as const) {
      const [batched, single] = batchHashing(items, 2 * DIGEST_BYTES);
      passes += share * batched!.count;
      alone += share * single!.count;
    }
  }
  alone = passes > 0 ? Math.min(Math.round(alone), NODE_BLOCKS * nodes) : NODE_BLOCKS * nodes;
  return [hashBlocks(alone), inLanes(NODE_BLOCKS * nodes - alone, passes, 2 * DIGEST_BYTES)];
}

/** Returns the levels of a tree, from the leaves up to the root. */
export function levelsOf(core: Core, leaves: Bytes): Bytes[] {
  const levels = [leaves];
  while (levels.at(-1)!.length > DIGEST_BYTES)
    levels.push(core.hash.sha256Batch(levels.at(-1)!, 2 * DIGEST_BYTES));
  return levels;
}

/** On each level, a proof needs one sibling for each end of the range that splits a pair. */
export function siblingCount(height: number, first: number, last: number): number {
  let siblings = 0;
  for (let level = 0; level < height; level++) siblings += ((first >> level) & 1) + 1 - ((last >> level) & 1);
  return siblings;
}

/** Writes the siblings of a range into a proof, from `at` on. */
export function siblingsIn(levels: Bytes[], first: number, last: number, proof: Bytes, at: number): void {
  for (let level = 0; level < levels.length - 1; level++, first >>= 1, last >>= 1) {
    if (first & 1) {
      copy(proof, at, levels[level]!, (first - 1) * DIGEST_BYTES, DIGEST_BYTES);
      at += DIGEST_BYTES;
    }
    if (!(last & 1)) {
      copy(proof, at, levels[level]!, (last + 1) * DIGEST_BYTES, DIGEST_BYTES);
      at += DIGEST_BYTES;
    }
  }
}

/** Computes the root from consecutive leaves, which start at `first`, and exactly their siblings. */
export function climb(core: Core, height: number, first: number, leaves: Bytes, siblings: Bytes): Bytes {
  const row = new Uint8Array(leaves.length + 2 * DIGEST_BYTES);
  let nodes = leaves;
  for (let level = 0, taken = 0; level < height; level++, first >>= 1) {
    const start = (first & 1) * DIGEST_BYTES;
    const end = start + nodes.length;
    const after = end % (2 * DIGEST_BYTES);
    copy(row, 0, siblings, taken, start);
    row.set(nodes, start);
    copy(row, end, siblings, taken + start, after);
    taken += start + after;
    nodes = core.hash.sha256Batch(row.subarray(0, end + after), 2 * DIGEST_BYTES);
  }
  return nodes;
}
