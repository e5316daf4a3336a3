// The two straw men of Esiner et al., "LoMoS", IEEE Transactions on Smart Grid 2022. Both can be forged.
// In the hash list (section V-A), the sender signs and sends a whole list of leaves. Departure: the list is
// announced ahead of use, and is not sent again with each message.
// The two-leaf tree (section V-B and Figure 3) has two nonces per leaf. It is LoMoS without its BREAK symbol.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Bits } from '../../../../wasm/index.ts';
import { log2 } from '../../../base/math.ts';
import { count } from '../../../base/parameter.ts';
import { announced, HEADER_BYTES, headerParts } from '../../announced/index.ts';
import {
  announcingParams,
  lifeParam,
  reserveParam,
  treeParams,
  heightParam,
} from '../../announced/params.ts';
import { coverageParam } from '../common/shared-params.ts';
import { defineScheme } from '../../scheme.ts';
import { PLAIN } from '../../traits.ts';
import { hex, hexOf } from '../../transcripts/transcript-format.ts';
import { bitTranscript, EXAMPLE_BITS } from '../hashing/bit-transcript.ts';
import { DIGEST_BYTES } from '../hashing/values.ts';
import { heightFor, heightForLongForm } from '../hashing/word.ts';
import { constructionOf, strawSeries, STRENGTH } from './construction.ts';
import type { Coverage } from '../../coverage/coverage.ts';
import type { Stream } from '../../protocol.ts';

const shared = {
  capabilities: { proves: 'sender', signature: true, reserve: 'leaves' } as const,
  fit: (chosen: { coverage: Coverage; height: number }, stream: Stream) =>
    heightForLongForm(chosen, stream, (symbols) => symbols),
};

const hashListParams = z.strictObject({
  coverage: coverageParam,
  height: count({
    title: 'List size',
    min: 2,
    max: 10,
    default: 8,
    description: 'A list has 2^height leaves of 32 bytes, and a message uses one for each bit.',
  }),
  lists: reserveParam('Lists', 2),
  ...announcingParams('List signature', 'list'),
  listLifeS: lifeParam('List'),
});

const heightOf = (list: Uint8Array) => log2(list.length / DIGEST_BYTES);

export const hashList = defineScheme({
  id: 'hash-list',
  name: 'Hash list',
  summary: 'A straw man for LoMoS: two nonces per bit, against a signed list of digests. It can be forged.',
  color: '#454d04',
  ...shared,
  params: hashListParams,
  priced: { 'hash-list.leaf': [], 'hash-list.sign': ['bits'], 'hash-list.verify': ['bits'] },
  detail: ({ height }) => `${2 ** height} leaves`,
  ...announced(
    (chosen: z.output<typeof hashListParams>, stream) =>
      strawSeries('hash-list', 'list', { ...chosen, reserve: chosen.lists, lifeS: chosen.listLifeS }, stream),
    () => ({
      ...STRENGTH,
      qualities: { ...PLAIN, lastingKey: 'no', clockFree: 'partly', lossTolerant: 'partly' },
    }),
  ),
  anatomy: (_, size) => ({
    explanation:
      'Each future bit has a nonce for 0 and one for 1, and receivers hold a signed list of their digests. The sender shows one nonce per bit. Nothing marks where a message ends, so published proofs can be cut and joined.',
    parts: [
      ...headerParts('list', 'The leaf of the first bit.'),
      {
        name: 'pairs',
        bytes: size - HEADER_BYTES,
        meaning: 'Per bit, its nonce and the digest of the other.',
      },
    ],
  }),
  transcript: bitTranscript({
    publicKey: z.strictObject({
      list: hex.refine(
        (list) => list.length >= DIGEST_BYTES && Number.isInteger(heightOf(list)),
        'must hold 32-byte leaves, as many as a power of two',
      ),
    }),
    prepare(chosen: z.output<typeof hashListParams>, keys, messages) {
      const list = constructionOf('list', heightFor(chosen.height, messages * EXAMPLE_BITS));
      const publicKey = { list: bytesToHex(list.publicKey(keys, 0)) };
      return { params: {}, publicKey, sign: (message, i) => list.prove(keys, 0, i * EXAMPLE_BITS, message) };
    },
    verifier(_, { list }, core) {
      const construction = constructionOf('list', heightOf(list));
      return (message, proof) => construction.verify(core, list, message, proof);
    },
  }),
});

const twoLeafParams = z.strictObject({
  coverage: coverageParam,
  height: heightParam(
    { min: 2, max: 16, default: 10 },
    'A tree has 2^height leaves, and a message uses one for each bit.',
  ),
  ...treeParams,
});

export const twoLeaf = defineScheme({
  id: 'two-leaf',
  name: 'Two-leaf tree',
  summary: 'A straw man for LoMoS: the same tree without the BREAK symbol. It can be forged.',
  color: '#36488f',
  ...shared,
  params: twoLeafParams,
  priced: { 'two-leaf.leaf': [], 'two-leaf.sign': ['bits'], 'two-leaf.verify': ['bits'] },
  detail: ({ height }) => `height ${height}`,
  ...announced(
    (chosen: z.output<typeof twoLeafParams>, stream) =>
      strawSeries('two-leaf', 'tree', { ...chosen, reserve: chosen.trees, lifeS: chosen.treeLifeS }, stream),
    () => STRENGTH,
  ),
  anatomy: (_, size) => ({
    explanation:
      'Each leaf of a tree holds a nonce for 0 and one for 1. The sender shows one nonce per bit, and the receiver hashes them up to a signed root. Nothing marks where a message ends, so published proofs can be cut and joined.',
    parts: [
      ...headerParts('tree', 'The leaf of the first bit.'),
      {
        name: 'leaves and siblings',
        bytes: size - HEADER_BYTES,
        meaning: 'Per bit, its nonce and the digest of the other; then the nodes beside the way to the root.',
      },
    ],
  }),
  transcript: bitTranscript({
    publicKey: z.strictObject({ root: hexOf(DIGEST_BYTES) }),
    prepare(chosen: z.output<typeof twoLeafParams>, keys, messages) {
      const height = heightFor(chosen.height, messages * EXAMPLE_BITS);
      const tree = constructionOf('tree', height);
      const sign = (message: Bits, i: number) => tree.prove(keys, 0, i * EXAMPLE_BITS, message);
      return { params: { height }, publicKey: { root: bytesToHex(tree.publicKey(keys, 0)) }, sign };
    },
    verifier({ height }, { root }, core) {
      const construction = constructionOf('tree', height);
      return (message, proof) => construction.verify(core, root, message, proof);
    },
  }),
});
