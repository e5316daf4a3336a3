// The first straw man of Esiner et al., "LoMoS", IEEE Transactions on Smart Grid 2022, section V-A: the
// sender signs and sends a whole list of leaves. It is forgeable. Departure: the list is announced ahead of
// use, and not sent again with each message.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { log2 } from '../../../base/math.ts';
import { count } from '../../../base/parameter.ts';
import { announced, HEADER_BYTES, headerParts } from '../../announced/index.ts';
import { announcingParams, lifeParam, reserveParam } from '../../announced/params.ts';
import { coverageParam } from '../common/shared-params.ts';
import { defineScheme } from '../../scheme.ts';
import { PLAIN } from '../../traits.ts';
import { defineTranscript, hex } from '../../transcripts/transcript-format.ts';
import { bitItems, bitsMessage, EXAMPLE_BITS, readBits } from '../hashing/bit-transcript.ts';
import { DIGEST_BYTES } from '../hashing/values.ts';
import { heightFor, heightForLongForm } from '../hashing/word.ts';
import { constructionOf, strawSeries, STRENGTH } from './construction.ts';

const params = z.strictObject({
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
type Params = z.output<typeof params>;

const heightOf = (list: Uint8Array) => log2(list.length / DIGEST_BYTES);

export const hashList = defineScheme({
  id: 'hash-list',
  name: 'Hash list',
  summary: 'A straw man for LoMoS: two nonces per bit, against a signed list of digests. It can be forged.',
  color: '#454d04',
  capabilities: { proves: 'sender', signature: true, reserve: 'leaves' },
  params,
  priced: { 'hash-list.leaf': [], 'hash-list.sign': ['bits'], 'hash-list.verify': ['bits'] },
  detail: ({ height }) => `${2 ** height} leaves`,
  ...announced(
    (chosen: Params, stream) =>
      strawSeries('hash-list', 'list', { ...chosen, reserve: chosen.lists, lifeS: chosen.listLifeS }, stream),
    () => ({
      ...STRENGTH,
      qualities: { ...PLAIN, lastingKey: 'no', clockFree: 'partly', lossTolerant: 'partly' },
    }),
  ),
  fit: (chosen, stream) => heightForLongForm(chosen, stream, (symbols) => symbols),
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
  transcript: defineTranscript({
    publicKey: z.strictObject({
      list: hex.refine(
        (list) => list.length >= DIGEST_BYTES && Number.isInteger(heightOf(list)),
        'must hold 32-byte leaves, as many as a power of two',
      ),
    }),
    message: bitsMessage,
    write(chosen: Params, keysOf, messages) {
      const keys = keysOf(0);
      const list = constructionOf('list', heightFor(chosen.height, messages * EXAMPLE_BITS));
      const items = bitItems(keys, messages, (message, i) => list.prove(keys, 0, i * EXAMPLE_BITS, message));
      return { params: {}, publicKey: { list: bytesToHex(list.publicKey(keys, 0)) }, items };
    },
    verifier(_, { list }, core) {
      const construction = constructionOf('list', heightOf(list));
      return ({ bits }, proof) => construction.verify(core, list, readBits(bits), proof);
    },
  }),
});
