// Merkle's signature scheme over Lamport or Winternitz keys, as the LoMoS paper describes it in section V-A:
// a short message is signed as it is, with keys of just its length. With its signed roots it is also the
// k-time signature that the ad hoc paper mentions. Written without Merkle's or the k-time paper at hand.
// Departure from RFC 8391 and RFC 8554: hashes are not told apart by their place in the tree.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Bits, Core } from '../../../../wasm/index.ts';
import { lasting } from '../../announced/calendar.ts';
import { formsOf } from '../../announced/forms.ts';
import { announced, HEADER_BYTES, headerParts } from '../../announced/index.ts';
import {
  limitKey,
  examineAlone,
  EXAMINING,
  OFFSET_BYTES,
  provingOverhead,
  type KeySeries,
} from '../../announced/series.ts';
import { joined, readUint, type Bytes } from '../../../base/bytes.ts';
import type { Stream, VerifyStatus } from '../../protocol.ts';
import { defineScheme } from '../../scheme.ts';
import { hexOf } from '../../transcripts/transcript-format.ts';
import {
  bySize,
  copying,
  hashBlocks,
  operation,
  overhead,
  picking,
  sha256Blocks,
  times,
  type Work,
} from '../../work.ts';
import { bitTranscript, EXAMPLE_BITS } from '../hashing/bit-transcript.ts';
import { NODE_BLOCKS } from '../hashing/merkle.ts';
import { DIGEST_BYTES } from '../hashing/values.ts';
import { DIGEST_BITS, heightFor, raisedHeight, requireLeaves } from '../hashing/word.ts';
import { params, treeOf, type MerkleOtsParams } from './tree.ts';
import { wordsFor } from './one-time.ts';

function seriesOf(chosen: MerkleOtsParams, stream: Stream): KeySeries {
  const { height, oneTime } = chosen;
  const forms = formsOf(chosen.coverage, stream);
  const { keyBits, keysFor, wordsOf, hashedBlocks } = wordsFor(forms);
  const tree = treeOf(chosen, keyBits);
  const { ots, leaves, secretBytes, proofBytes } = tree;
  const reported = { bits: keyBits, oneTime };
  const leafBlocks = sha256Blocks(tree.rowBytes);
  /** The message is hashed once, and that cost is divided among the keys that sign it. */
  const forEachKey = (op: string, parts: Work[]) =>
    bySize((bits) =>
      times(
        keysFor(bits),
        operation(op, reported, [hashBlocks(hashedBlocks(bits) / keysFor(bits)), ...parts]),
      ),
    );

  function verify(core: Core, root: Bytes, message: Bits, proof: Bytes): VerifyStatus {
    const words = wordsOf(core, message);
    if (proof.length !== words.length * proofBytes) return 'length';
    for (const [i, word] of words.entries()) {
      const own = proof.subarray(i * proofBytes, (i + 1) * proofBytes);
      if (readUint(own, 0, OFFSET_BYTES) !== readUint(proof, 0, OFFSET_BYTES) + i) return 'range';
      const verdict = tree.verify(core, root, word, own);
      if (verdict !== 'ok') return verdict;
    }
    return 'ok';
  }

  return {
    reserve: chosen.trees,
    calendar: lasting(chosen.treeLifeS),
    validate() {
      limitKey('height', secretBytes);
      requireLeaves('tree', leaves, keysFor(forms.longestBits), stream);
    },
    forms,
    slots: leaves,
    span: keysFor,
    shape: height,
    publicKeyBytes: DIGEST_BYTES,
    secretBytes,
    publicKey: tree.root,
    build: {
      unit: operation('merkle-ots.key', reported, [hashBlocks(ots.keyBlocks + leafBlocks + NODE_BLOCKS)]),
      count: leaves,
    },
    proofBytes: (_, span) => span * proofBytes,
    prove: (keys, counter, leaf, message) =>
      joined(...wordsOf(keys.core, message).map((word, i) => tree.prove(keys, counter, leaf + i, word))),
    signWork: forEachKey('merkle-ots.sign', [
      copying(ots.values + height),
      ...provingOverhead(proofBytes),
      ...overhead({ arrays: 2 }),
      picking(ots.picked + height),
    ]),
    verifyWork: forEachKey('merkle-ots.verify', [
      hashBlocks(leafBlocks + NODE_BLOCKS * height),
      ...ots.recoverWork,
      ...EXAMINING,
      ...overhead({ calls: 1 + height, arrays: 2 + height, buffers: 1 }),
      picking(1 + height),
    ]),
    examine: examineAlone(verify),
  };
}

export const merkleOts = defineScheme({
  id: 'merkle-ots',
  name: 'Merkle OTS',
  summary: 'A Lamport or Winternitz key for each message, under a hash tree with a signed root.',
  color: '#6684fb',
  capabilities: { proves: 'sender', signature: true, reserve: 'one-time keys' },
  params,
  priced: {
    'merkle-ots.key': ['bits', 'oneTime'],
    'merkle-ots.sign': ['bits', 'oneTime'],
    'merkle-ots.verify': ['bits', 'oneTime'],
  },
  detail: ({ oneTime, digitBits }) => (oneTime === 'lamport' ? 'Lamport' : `Winternitz ${digitBits}`),
  ...announced(seriesOf, () => ({ securityBits: 128 })),
  fit({ coverage, height }, stream) {
    const forms = formsOf(coverage, stream);
    return raisedHeight(height, wordsFor(forms).keysFor(forms.longestBits));
  },
  anatomy: ({ oneTime, height }, size) => ({
    explanation:
      'Each leaf of a tree is the digest of a key that signs once. The receiver works that key out from the message and its signature, and hashes it up to a root whose signature it has already checked.',
    parts: [
      ...headerParts('tree', 'Which leaf’s key signed.'),
      {
        name: 'one-time signature',
        bytes: size - HEADER_BYTES - height * DIGEST_BYTES,
        meaning:
          oneTime === 'lamport'
            ? 'Per bit, its nonce and the digest of the other.'
            : 'Per digit of the message and of its checksum, the value that far along a hash chain.',
      },
      { name: 'siblings', bytes: height * DIGEST_BYTES, meaning: 'The nodes beside the way to the root.' },
    ],
  }),
  transcript: bitTranscript({
    publicKey: z.strictObject({ root: hexOf(DIGEST_BYTES), keyBits: z.int().min(1).max(DIGEST_BITS) }),
    prepare(chosen: MerkleOtsParams, keys, messages) {
      const { oneTime, digitBits } = chosen;
      const height = heightFor(chosen.height, messages);
      const keyBits = chosen.coverage === 'essential' ? EXAMPLE_BITS : DIGEST_BITS;
      const tree = treeOf({ ...chosen, height }, keyBits);
      limitKey('height', tree.secretBytes);
      return {
        params: { oneTime, digitBits, height },
        publicKey: { root: bytesToHex(tree.root(keys, 0)), keyBits },
        sign: (message, i) => tree.prove(keys, 0, i, message),
      };
    },
    verifier(chosen, { root, keyBits }, core) {
      const tree = treeOf(chosen, keyBits);
      return (message, proof) => tree.verify(core, root, message, proof);
    },
  }),
});
