// Esiner et al., "LoMoS: Less-Online/More-Offline Signatures for Extremely Time-Critical Systems", IEEE
// Transactions on Smart Grid 2022. Each leaf of a tree holds nonces for 0, 1 and BREAK; a message reveals
// one nonce per bit, between two BREAKs. Departures: a leaf hashes its three digests and verification
// climbs all h levels, which the paper's Algorithm 3 omits; a message of 256 bits or more is hashed with
// its length, so that no digest can pass as a message.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { packBits } from '../../bytes.ts';
import { defineScheme } from '../../scheme.ts';
import { defineTranscript, hexOf } from '../../transcript-format.ts';
import { BASES, forestOf, MAX_HEIGHT, params, treeOf, type Params } from './forest.ts';
import { lomosReceiver } from './receiver.ts';
import { lomosSender } from './sender.ts';

const EXAMPLE_BITS = 32;

const transcript = defineTranscript({
  publicKey: z.strictObject({ root: hexOf(32) }),
  message: z.strictObject({
    bits: z
      .string()
      .max(1_000_000)
      .regex(/^[01]*$/, 'may hold only 0 and 1'),
  }),
  write(chosen: Params, keysOf, count) {
    const keys = keysOf(0);
    let { height } = chosen;
    while (height < MAX_HEIGHT && 1 << height <= count * (EXAMPLE_BITS + 1)) height++;
    const tree = treeOf(keys, height, 0);
    const items = Array.from({ length: count }, (_, i) => {
      const bytes = keys.secret('example', i).slice(0, EXAMPLE_BITS / 8);
      const bits = Array.from(bytes, (byte) => byte.toString(2).padStart(8, '0')).join('');
      const [signature] = tree.prove([
        { offset: i * (EXAMPLE_BITS + 1), message: { bytes, length: EXAMPLE_BITS } },
      ]);
      return { message: { bits }, signature: signature! };
    });
    return { params: { height }, publicKey: { root: bytesToHex(tree.root) }, items };
  },
  verifier:
    ({ height }, { root }, core) =>
    ({ bits }, proof) => {
      if (bits === '') return 'length';
      const message = { bytes: packBits(Array.from(bits, Number)), length: bits.length };
      return core.lomos.verify(root, height, [{ message, proof }])[0]!;
    },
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
  open(chosen, context) {
    const forest = forestOf(chosen, context);
    const { coveredBits, operations, authenticator, control } = forest;
    return {
      coveredBits,
      operations,
      authenticator,
      control,
      sender: lomosSender(forest, chosen, context),
      receiver: lomosReceiver(forest, context),
    };
  },
  publicKeyBytes: ({ base }) => BASES[base].publicKeyBytes,
  transcript,
});
