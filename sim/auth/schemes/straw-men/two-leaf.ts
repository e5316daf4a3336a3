// The tree with two nonces per leaf from Esiner et al., "LoMoS", IEEE Transactions on Smart Grid 2022,
// section V-B and Figure 3: LoMoS without its BREAK. It is forgeable.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { count } from '../../../base/parameter.ts';
import { announced, HEADER_BYTES, headerParts } from '../../announced/index.ts';
import { treeParams } from '../../announced/params.ts';
import { coverageParam } from '../common/shared-params.ts';
import { defineScheme } from '../../scheme.ts';
import { defineTranscript, hexOf } from '../../transcripts/transcript-format.ts';
import { bitItems, bitsMessage, EXAMPLE_BITS, readBits } from '../hashing/bit-transcript.ts';
import { DIGEST_BYTES } from '../hashing/values.ts';
import { heightFor, heightForLongForm } from '../hashing/word.ts';
import { constructionOf, strawSeries, STRENGTH } from './construction.ts';

const params = z.strictObject({
  coverage: coverageParam,
  height: count({
    title: 'Tree height',
    min: 2,
    max: 16,
    default: 10,
    description: 'A tree has 2^height leaves, and a message uses one for each bit.',
  }),
  ...treeParams,
});
type Params = z.output<typeof params>;

export const twoLeaf = defineScheme({
  id: 'two-leaf',
  name: 'Two-leaf tree',
  summary: 'A straw man for LoMoS: the same tree without the BREAK symbol. It can be forged.',
  color: '#36488f',
  capabilities: { proves: 'sender', signature: true, reserve: 'leaves' },
  params,
  priced: { 'two-leaf.leaf': [], 'two-leaf.sign': ['bits'], 'two-leaf.verify': ['bits'] },
  detail: ({ height }) => `height ${height}`,
  ...announced(
    (chosen: Params, stream) =>
      strawSeries('two-leaf', 'tree', { ...chosen, reserve: chosen.trees, lifeS: chosen.treeLifeS }, stream),
    () => STRENGTH,
  ),
  fit: (chosen, stream) => heightForLongForm(chosen, stream, (symbols) => symbols),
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
  transcript: defineTranscript({
    publicKey: z.strictObject({ root: hexOf(DIGEST_BYTES) }),
    message: bitsMessage,
    write(chosen: Params, keysOf, messages) {
      const keys = keysOf(0);
      const height = heightFor(chosen.height, messages * EXAMPLE_BITS);
      const tree = constructionOf('tree', height);
      const items = bitItems(keys, messages, (message, i) => tree.prove(keys, 0, i * EXAMPLE_BITS, message));
      return { params: { height }, publicKey: { root: bytesToHex(tree.publicKey(keys, 0)) }, items };
    },
    verifier({ height }, { root }, core) {
      const construction = constructionOf('tree', height);
      return ({ bits }, proof) => construction.verify(core, root, readBits(bits), proof);
    },
  }),
});
