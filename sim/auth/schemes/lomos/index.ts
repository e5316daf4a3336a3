// Esiner et al., "LoMoS: Less-Online/More-Offline Signatures for Extremely Time-Critical Systems", IEEE
// Transactions on Smart Grid 2022. Each leaf of a tree holds nonces for 0, 1 and BREAK; a message reveals
// one nonce per bit, between two BREAKs. Departures: a leaf hashes its three digests and verification
// climbs all h levels, which the paper's Algorithm 3 omits; a message of 256 bits or more is hashed with
// its length, so that no digest can pass as a message; and by default the word is a code whose template is signed
// with the root, where the paper signs only the static fields (announced/forms.ts).
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { announced, HEADER_BYTES, headerParts } from '../../announced/index.ts';
import { defineScheme } from '../../scheme.ts';
import { defineTranscript, hexOf } from '../../transcripts/transcript-format.ts';
import { bitItems, bitsMessage, EXAMPLE_BITS, readBits } from '../hashing/bit-transcript.ts';
import { heightFor, heightForLongForm } from '../hashing/word.ts';
import { forestOf, leavesFor, params, treeOf, type LomosParams } from './forest.ts';

const transcript = defineTranscript({
  publicKey: z.strictObject({ root: hexOf(32) }),
  message: bitsMessage,
  write(chosen: LomosParams, keysOf, count) {
    const height = heightFor(chosen.height, count * (EXAMPLE_BITS + 1) + 1);
    const tree = treeOf(keysOf(0), height, 0);
    const items = bitItems(
      keysOf(0),
      count,
      (message, i) => tree.prove([{ offset: i * (EXAMPLE_BITS + 1), message }])[0]!,
    );
    return { params: { height }, publicKey: { root: bytesToHex(tree.root) }, items };
  },
  verifier:
    ({ height }, { root }, core) =>
    ({ bits }, proof) =>
      bits === '' ? 'length' : core.lomos.verify(root, height, [{ message: readBits(bits), proof }])[0]!,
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
