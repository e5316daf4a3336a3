// The trees of a LoMoS stream, and what each step costs.
import { z } from 'zod';
import type { LomosTree } from '../../../../wasm/index.ts';
import { count } from '../../../base/parameter.ts';
import { lasting } from '../../announced/calendar.ts';
import { formsOf } from '../../announced/forms.ts';
import { treeParams } from '../../announced/params.ts';
import {
  examineAlone,
  EXAMINING,
  OFFSET_BYTES,
  provingOverhead,
  type KeySeries,
} from '../../announced/series.ts';
import { coverageParam } from '../common/shared-params.ts';
import type { Keyring } from '../../keys/keyring.ts';
import type { Stream } from '../../protocol.ts';
import { batchHashing, bySize, CALL, copying, hashBlocks, operation, overhead } from '../../work.ts';
import { climbHashing, siblingCount } from '../hashing/merkle.ts';
import { DIGEST_BYTES } from '../hashing/values.ts';
import { requireLeaves, symbolsIn } from '../hashing/word.ts';

/** The core keeps three nonces, three digests and two nodes. */
const LEAF_BYTES = 8 * DIGEST_BYTES;

export const params = z.strictObject({
  coverage: coverageParam,
  height: count({
    title: 'Tree height',
    min: 2,
    max: 16,
    default: 10,
    description: 'A tree has 2^height leaves, and a message uses one more leaf than it has bits.',
  }),
  ...treeParams,
});
export type LomosParams = z.output<typeof params>;

export const treeOf = (keys: Keyring, height: number, counter: number): LomosTree =>
  keys.ahead('lomos.leaf', 1 << height, `tree/${height}/${counter}`, LEAF_BYTES << height, () =>
    keys.core.lomos.tree(keys.secret(`tree-${height}`, counter), height),
  );

/** One leaf for each symbol, and one for each of the two BREAKs. */
export const leavesFor = (symbols: number): number => symbols + 2;

export function forestOf({ coverage, height, trees, treeLifeS }: LomosParams, stream: Stream): KeySeries {
  const leaves = 1 << height;
  const forms = formsOf(coverage, stream);
  return {
    reserve: trees,
    calendar: lasting(treeLifeS),
    validate() {
      requireLeaves('tree', leaves, leavesFor(symbolsIn(forms.longestBits)), stream);
    },
    slots: leaves,
    // The closing BREAK also opens the next message.
    span: (bits) => symbolsIn(bits) + 1,
    overlap: 1,
    forms,
    shape: height,
    publicKeyBytes: DIGEST_BYTES,
    secretBytes: LEAF_BYTES * leaves,
    publicKey: (keys, tree) =>
      keys.remember(`root/${height}/${tree}`, DIGEST_BYTES, () => treeOf(keys, height, tree).root),
    // Per leaf: three nonces, the leaf's two blocks, and one node's two.
    build: { unit: operation('lomos.leaf', {}, [hashBlocks(7)]), count: leaves },
    proofBytes: (offset, span) =>
      OFFSET_BYTES + DIGEST_BYTES * (3 * (span + 1) + siblingCount(height, offset, offset + span)),
    prove: (keys, tree, offset, message) => treeOf(keys, height, tree).prove([{ offset, message }])[0]!,
    signWork: bySize((messageBits) => {
      const bits = symbolsIn(messageBits);
      // Siblings are charged at their mean, one per level.
      const values = 3 * (bits + 2) + height;
      return operation('lomos.sign', { bits }, [
        hashBlocks(forms.hashedBlocks(messageBits)),
        copying(values),
        ...provingOverhead(DIGEST_BYTES * values),
        // The core's proof is copied once more, to behind its address.
        ...overhead({ ...CALL, buffers: 1, moves: values }),
      ]);
    }),
    verifyWork: bySize((messageBits) => {
      const bits = symbolsIn(messageBits);
      // Per leaf one block for the nonce and two for the three digests. On average n leaves have
      // 1 + (n − 1)/2^i nodes above them at level i.
      const nodes = Math.round(height + ((bits + 1) * (leaves - 1)) / leaves);
      return operation('lomos.verify', { bits }, [
        hashBlocks(forms.hashedBlocks(messageBits)),
        ...batchHashing(bits + 2, DIGEST_BYTES),
        ...batchHashing(bits + 2, 3 * DIGEST_BYTES),
        ...climbHashing(height, bits + 2, nodes),
        ...EXAMINING,
        ...overhead(CALL),
      ]);
    }),
    examine: examineAlone(
      (core, root, message, proof) => core.lomos.verify(root, height, [{ message, proof }])[0]!,
    ),
  };
}
