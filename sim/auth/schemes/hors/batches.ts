// The keys and proofs of HORS.
//     proof = u32 offset ‖ the u secrets;  the offset counts uses, so the key is ⌊offset / uses⌋ of its batch
import type { Core } from '../../../../wasm/index.ts';
import { OFFSET_BYTES, proofAt } from '../../announced/series.ts';
import { readUint, type Bytes } from '../../../base/bytes.ts';
import type { Keyring } from '../../keys/keyring.ts';
import type { VerifyStatus } from '../../protocol.ts';
import { subsetOf } from '../hashing/subset.ts';
import { copy, DIGEST_BYTES, draw, sameAt } from '../hashing/values.ts';
import type { HorsParams } from './params.ts';

export function batchesOf({ secrets, revealed, valueBits, uses, batchKeys }: HorsParams) {
  const valueBytes = valueBits / 8;
  const keyBytes = secrets * valueBytes;
  const proofBytes = OFFSET_BYTES + revealed * valueBytes;
  const keyAt = (offset: number) => Math.floor(offset / uses) * keyBytes;
  const name = `batch-${secrets}-${valueBits}-${batchKeys}`;

  const batchOf = (keys: Keyring, counter: number) =>
    keys.ahead('hors.key', batchKeys, `${name}/${counter}`, 2 * batchKeys * keyBytes, () => {
      const values = draw(keys.core, keys.secret(name, counter), batchKeys * keyBytes);
      const oneStep = new Array<number>(batchKeys * secrets).fill(1);
      return { values, publicKeys: keys.core.hash.walk(values, oneStep) };
    });

  return {
    keyBytes,
    proofBytes,
    publicKeys: (keys: Keyring, counter: number): Bytes => batchOf(keys, counter).publicKeys,

    prove: (keys: Keyring, counter: number, offset: number, message: Bytes): Bytes => {
      const { values } = batchOf(keys, counter);
      const start = keyAt(offset);
      const proof = proofAt(offset, proofBytes);
      subsetOf(keys.core, offset, message, secrets, revealed).forEach((index, i) => {
        copy(proof, OFFSET_BYTES + i * valueBytes, values, start + index * valueBytes, valueBytes);
      });
      return proof;
    },

    verify: (core: Core, publicKeys: Bytes, message: Bytes, proof: Bytes): VerifyStatus => {
      if (proof.length !== proofBytes) return 'length';
      const offset = readUint(proof, 0, OFFSET_BYTES);
      const start = keyAt(offset);
      if (start >= publicKeys.length) return 'range';
      const digests = core.hash.sha256Batch(proof.subarray(OFFSET_BYTES), valueBytes);
      const holds = subsetOf(core, offset, message, secrets, revealed).every((index, i) =>
        sameAt(digests, i * DIGEST_BYTES, publicKeys, start + index * valueBytes, valueBytes),
      );
      return holds ? 'ok' : 'subset';
    },
  };
}
