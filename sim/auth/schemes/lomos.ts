// Esiner et al., "LoMoS: Less-Online/More-Offline Signatures for Extremely Time-Critical Systems", IEEE
// Transactions on Smart Grid 2022. Each leaf of a tree holds nonces for 0, 1 and BREAK; a message reveals
// one nonce per bit, between two BREAKs. Departures: a leaf hashes its three digests and verification
// climbs all h levels, which the paper's Algorithm 3 omits; a message of 256 bits or more is hashed with
// its length, so that no digest can pass as a message; and by default the word is a code whose template is signed
// with the root, where the paper signs only the static fields (announced/forms.ts).
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { announced, HEADER_BYTES, headerParts } from '../announced/index.ts';
import { defineScheme } from '../scheme.ts';
import { hexOf } from '../transcripts/transcript-format.ts';
import { bitTranscript, EXAMPLE_BITS } from './hashing/bit-transcript.ts';
import { heightFor, heightForLongForm, requireLeaves, symbolsIn } from './hashing/word.ts';
import type { LomosTree } from '../../../wasm/index.ts';
import { lasting } from '../announced/calendar.ts';
import { formsOf } from '../announced/forms.ts';
import { treeParams, heightParam } from '../announced/params.ts';
import {
  examineAlone,
  EXAMINING,
  OFFSET_BYTES,
  provingOverhead,
  type KeySeries,
} from '../announced/series.ts';
import { coverageParam } from './common/shared-params.ts';
import type { Keyring } from '../keys/keyring.ts';
import type { Stream } from '../protocol.ts';
import { batchHashing, bySize, CALL, copying, hashBlocks, operation, overhead } from '../work.ts';
import { climbHashing, siblingCount } from './hashing/merkle.ts';
import { DIGEST_BYTES } from './hashing/values.ts';

/** For each leaf, the core stores three nonces, three digests and two nodes. */
const LEAF_BYTES = 8 * DIGEST_BYTES;

const params = z.strictObject({
  coverage: coverageParam,
  height: heightParam(
    { min: 2, max: 16, default: 10 },
    'A tree has 2^height leaves, and a message uses one more leaf than it has bits.',
  ),
  ...treeParams,
});
export type LomosParams = z.output<typeof params>;

export const treeOf = (keys: Keyring, height: number, counter: number): LomosTree =>
  keys.ahead('lomos.leaf', 1 << height, `tree/${height}/${counter}`, LEAF_BYTES << height, () =>
    keys.core.lomos.tree(keys.secret(`tree-${height}`, counter), height),
  );

/** One leaf for each symbol, and one for each of the two BREAKs. */
const leavesFor = (symbols: number): number => symbols + 2;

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
    // Each leaf takes three blocks for its nonces, two for the leaf itself and two for one inner node.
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
        // The core's proof is copied once more, to put the address in front of it.
        ...overhead({ ...CALL, buffers: 1, moves: values }),
      ]);
    }),
    verifyWork: bySize((messageBits) => {
      const bits = symbolsIn(messageBits);
      // Each leaf takes one block for the nonce and two for the three digests. On average, n leaves have 1 + (n −
      // 1)/2^i nodes above them at level i.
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

const transcript = bitTranscript({
  publicKey: z.strictObject({ root: hexOf(32) }),
  prepare(chosen: LomosParams, keys, count) {
    const height = heightFor(chosen.height, count * (EXAMPLE_BITS + 1) + 1);
    const tree = treeOf(keys, height, 0);
    return {
      params: { height },
      publicKey: { root: bytesToHex(tree.root) },
      sign: (message, i) => tree.prove([{ offset: i * (EXAMPLE_BITS + 1), message }])[0]!,
    };
  },
  verifier:
    ({ height }, { root }, core) =>
    (message, proof) =>
      message.length === 0 ? 'length' : core.lomos.verify(root, height, [{ message, proof }])[0]!,
});

export const lomos = defineScheme({
  id: 'lomos',
  name: 'LoMoS',
  summary: 'Reveals nonces from a prebuilt hash tree with a signed root: no online arithmetic, large proofs.',
  color: '#009e73',
  capabilities: { proves: 'sender', signature: true, reserve: 'leaves' },
  params,
  priced: { 'lomos.leaf': [], 'lomos.sign': ['bits'], 'lomos.verify': ['bits'] },
  detail: ({ height }) => `height ${height}`,
  ...announced(forestOf, () => ({ securityBits: 128 })),
  fit: (chosen, stream) => heightForLongForm(chosen, stream, leavesFor),
  anatomy: (_, size) => ({
    explanation:
      'Each leaf of a prebuilt tree holds secret nonces for 0, 1 and BREAK. The sender shows one nonce per bit, between two BREAKs, and the receiver hashes them up to a root whose signature it has already checked.',
    parts: [
      ...headerParts('tree', 'The leaf of the opening BREAK.'),
      {
        name: 'leaves and siblings',
        bytes: size - HEADER_BYTES,
        meaning:
          'Per leaf, one nonce and the digests of the other two; then the nodes beside the way to the root.',
      },
    ],
  }),
  transcript,
});
