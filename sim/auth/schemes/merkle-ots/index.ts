// Merkle's signature scheme over Lamport or Winternitz keys, as the LoMoS paper describes it in section V-A:
// a short message is signed as it is, with keys of just its length. With its signed roots it is also the
// k-time signature that the ad hoc paper mentions. Written without Merkle's or the k-time paper at hand.
// Departure from RFC 8391 and RFC 8554: hashes are not told apart by their place in the tree.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { lasting } from '../../announced/calendar.ts';
import { announced, HEADER_BYTES, headerParts } from '../../announced/index.ts';
import { limitKey } from '../../announced/limits.ts';
import { examineAlone, EXAMINING, provingOverhead, type Series } from '../../announced/series.ts';
import type { Stream } from '../../protocol.ts';
import { defineScheme } from '../../scheme.ts';
import { defineTranscript, hexOf } from '../../transcript-format.ts';
import { bySize, copying, hashBlocks, operation, overhead, picking, sha256Blocks } from '../../work.ts';
import { bitItems, bitsMessage, EXAMPLE_BITS, readBits } from '../hashing/bit-transcript.ts';
import { NODE_BLOCKS } from '../hashing/merkle.ts';
import { DIGEST_BYTES } from '../hashing/values.ts';
import { DIGEST_BITS, digestBlocksOf, heightFor, wordsOf } from '../hashing/word.ts';
import { params, treeOf, type Params } from './tree.ts';

/** Whole messages vary in length, so they are always hashed. */
const keyBitsFor = ({ coverage }: Params, essentialBits: number) =>
  coverage === 'whole' ? DIGEST_BITS : Math.min(DIGEST_BITS, essentialBits);

function seriesOf(chosen: Params, stream: Stream): Series {
  const { height, oneTime } = chosen;
  const { coveredBits, bitsIn, messageOf } = wordsOf(chosen.coverage, stream);
  const bits = keyBitsFor(chosen, stream.essential.bits);
  const tree = treeOf(chosen, bits);
  const { ots, leaves, secretBytes } = tree;
  const reported = { bits, oneTime };
  const digestBlocks = (bytes: number) => (bits < DIGEST_BITS ? 0 : digestBlocksOf(bitsIn(bytes)));
  const leafBlocks = sha256Blocks(tree.rowBytes);
  return {
    reserve: chosen.trees,
    calendar: lasting(chosen.treeLifeS),
    validate() {
      limitKey('height', secretBytes);
    },
    slots: leaves,
    span: () => 1,
    coveredBits,
    shape: height,
    publicKeyBytes: DIGEST_BYTES,
    secretBytes,
    publicKey: tree.root,
    build: {
      unit: operation('merkle-ots.key', reported, [hashBlocks(ots.keyBlocks + leafBlocks + NODE_BLOCKS)]),
      count: leaves,
    },
    proofBytes: () => tree.proofBytes,
    prove: (keys, counter, leaf, payload) => tree.prove(keys, counter, leaf, messageOf(payload)),
    signWork: bySize((bytes) =>
      operation('merkle-ots.sign', reported, [
        hashBlocks(digestBlocks(bytes)),
        copying(ots.values + height),
        ...provingOverhead(tree.proofBytes),
        ...overhead({ arrays: 2 }),
        picking(ots.picked + height),
      ]),
    ),
    verifyWork: bySize((bytes) =>
      operation('merkle-ots.verify', reported, [
        hashBlocks(digestBlocks(bytes) + leafBlocks + NODE_BLOCKS * height),
        ...ots.recoverWork,
        ...EXAMINING,
        ...overhead({ calls: 1 + height, arrays: 2 + height, buffers: 1 }),
        picking(1 + height),
      ]),
    ),
    examine: examineAlone((core, root, payload, proof) => tree.verify(core, root, messageOf(payload), proof)),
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
  transcript: defineTranscript({
    publicKey: z.strictObject({ root: hexOf(DIGEST_BYTES), keyBits: z.int().min(1).max(DIGEST_BITS) }),
    message: bitsMessage,
    write(chosen: Params, keysOf, messages) {
      const keys = keysOf(0);
      const { oneTime, digitBits } = chosen;
      const height = heightFor(chosen.height, messages);
      const keyBits = keyBitsFor(chosen, EXAMPLE_BITS);
      const tree = treeOf({ ...chosen, height }, keyBits);
      limitKey('height', tree.secretBytes);
      return {
        params: { oneTime, digitBits, height },
        publicKey: { root: bytesToHex(tree.root(keys, 0)), keyBits },
        items: bitItems(keys, messages, (message, i) => tree.prove(keys, 0, i, message)),
      };
    },
    verifier(chosen, { root, keyBits }, core) {
      const tree = treeOf(chosen, keyBits);
      return ({ bits }, proof) => tree.verify(core, root, readBits(bits), proof);
    },
  }),
});
