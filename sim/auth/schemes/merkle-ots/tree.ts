// A Merkle tree whose leaves are the digests of one-time public keys.
//     proof = u32 leaf ‖ one-time signature ‖ h siblings, from the leaves up
import { z } from 'zod';
import type { Bits, Core } from '../../../../wasm/index.ts';
import { choice } from '../../../base/parameter.ts';
import { treeParams, heightParam } from '../../announced/params.ts';
import { OFFSET_BYTES, proofAt } from '../../announced/series.ts';
import { readUint, sameBytes, type Bytes } from '../../../base/bytes.ts';
import { coverageParam } from '../common/shared-params.ts';
import type { Keyring } from '../../keys/keyring.ts';
import type { VerifyStatus } from '../../protocol.ts';
import { climb, levelsOf, siblingsIn } from '../hashing/merkle.ts';
import { DIGEST_BYTES } from '../hashing/values.ts';
import { DIGEST_BITS, digestOf } from '../hashing/word.ts';
import { lamport, ONE_TIME_KEYS, winternitz } from './one-time.ts';

export const params = z.strictObject({
  coverage: coverageParam,
  oneTime: choice(ONE_TIME_KEYS, {
    title: 'One-time keys',
    default: 'lamport',
    description: 'Winternitz’s signatures are shorter than Lamport’s, and take more hashing.',
  }),
  digitBits: choice([2, 4, 8], {
    title: 'Winternitz digit',
    unit: 'bits',
    default: 4,
    description: 'The bits that each of Winternitz’s chains signs. Lamport’s keys ignore it.',
  }),
  height: heightParam(
    { min: 1, max: 14, default: 5 },
    'A tree has 2^height one-time keys, and a message uses one.',
  ),
  ...treeParams,
});
export type MerkleOtsParams = z.output<typeof params>;

/** A key for fewer than 256 bits signs messages of exactly that length. A key for 256 bits signs digests. */
export function treeOf({ oneTime, digitBits, height }: MerkleOtsParams, keyBits: number) {
  const ots = oneTime === 'lamport' ? lamport(keyBits) : winternitz(keyBits, digitBits);
  const leaves = 2 ** height;
  const rowBytes = ots.values * DIGEST_BYTES;
  const siblingsAt = OFFSET_BYTES + rowBytes;
  const proofBytes = siblingsAt + height * DIGEST_BYTES;
  const secretBytes = leaves * (ots.kept + 2) * DIGEST_BYTES;
  const wordOf = (core: Core, message: Bits) => (keyBits < DIGEST_BITS ? message : digestOf(core, message));
  const name = `${oneTime}-${digitBits}-${keyBits}-${height}`;

  const keyOf = (keys: Keyring, counter: number) =>
    keys.ahead('merkle-ots.key', leaves, `${name}/${counter}`, secretBytes, () => {
      const oneTimeKeys = ots.generate(keys.core, keys.secret(name, counter), leaves);
      const levels = levelsOf(keys.core, keys.core.hash.sha256Batch(oneTimeKeys.publicKeys, rowBytes));
      return { oneTimeKeys, levels };
    });

  return {
    ots,
    leaves,
    rowBytes,
    proofBytes,
    secretBytes,
    root: (keys: Keyring, counter: number): Bytes => keyOf(keys, counter).levels[height]!,
    prove(keys: Keyring, counter: number, leaf: number, message: Bits): Bytes {
      const { oneTimeKeys, levels } = keyOf(keys, counter);
      const proof = proofAt(leaf, proofBytes);
      oneTimeKeys.sign(leaf, wordOf(keys.core, message), proof, OFFSET_BYTES);
      siblingsIn(levels, leaf, leaf, proof, siblingsAt);
      return proof;
    },
    verify(core: Core, root: Bytes, message: Bits, proof: Bytes): VerifyStatus {
      const word = wordOf(core, message);
      if (proof.length !== proofBytes || word.length !== keyBits) return 'length';
      const leaf = readUint(proof, 0, OFFSET_BYTES);
      if (leaf >= leaves) return 'range';
      const digest = core.hash.sha256(ots.recover(core, word, proof.subarray(OFFSET_BYTES, siblingsAt)));
      return sameBytes(climb(core, height, leaf, digest, proof.subarray(siblingsAt)), root) ? 'ok' : 'root';
    },
  };
}
