// What the LoMoS paper's two insecure straw men share. Leaf i is H(H(n0) ‖ H(n1)), and a message takes one
// leaf per bit. Nothing marks where it starts or ends, so any run of published leaves is a valid message.
//     proof = u32 offset ‖ per bit, a pair's two values ‖ siblings, if the leaves are under a tree
import type { Bits, Core } from '../../../../wasm/index.ts';
import { log2 } from '../../../base/math.ts';
import { lasting } from '../../announced/calendar.ts';
import { formsOf } from '../../announced/forms.ts';
import {
  examineAlone,
  EXAMINING,
  OFFSET_BYTES,
  proofAt,
  provingOverhead,
  type KeySeries,
} from '../../announced/series.ts';
import { readUint, type Bytes } from '../../../base/bytes.ts';
import type { Coverage } from '../../coverage/coverage.ts';
import type { Keyring } from '../../keys/keyring.ts';
import type { Stream, VerifyStatus } from '../../protocol.ts';
import { batchHashing, bySize, copying, hashBlocks, operation, overhead, picking } from '../../work.ts';
import { climb, climbHashing, levelsOf, NODE_BLOCKS, siblingCount, siblingsIn } from '../hashing/merkle.ts';
import {
  PAIR_BLOCKS,
  PAIR_BYTES,
  pairsOf,
  recoveringPairs,
  recoverPairs,
  revealPairs,
} from '../hashing/pairs.ts';
import { DIGEST_BYTES, sameAt } from '../hashing/values.ts';
import { requireLeaves, symbolsIn, wordOf } from '../hashing/word.ts';

export const STRENGTH = {
  securityBits: 0,
  broken: 'Nothing marks where a message ends, so anyone can cut, extend or join published proofs.',
};

/** The public key is the whole list of leaves, or else the root above them. */
export function constructionOf(form: 'list' | 'tree', height: number) {
  const leaves = 2 ** height;
  const climbs = form === 'tree' ? height : 0;
  const leafOp = form === 'tree' ? 'two-leaf.leaf' : 'hash-list.leaf';
  const secretBytes = leaves * (2 * PAIR_BYTES + (climbs ? 2 : 1) * DIGEST_BYTES);
  const proofBytes = (offset: number, bits: number) =>
    OFFSET_BYTES + bits * PAIR_BYTES + DIGEST_BYTES * siblingCount(climbs, offset, offset + bits - 1);

  const keyOf = (keys: Keyring, counter: number) =>
    keys.ahead(leafOp, leaves, `${form}/${height}/${counter}`, secretBytes, () => {
      const pairs = pairsOf(keys.core, keys.secret(`${form}-${height}`, counter), leaves);
      const list = keys.core.hash.sha256Batch(pairs.digests, PAIR_BYTES);
      return { pairs, levels: climbs ? levelsOf(keys.core, list) : [list] };
    });

  return {
    leaves,
    climbs,
    leafOp,
    secretBytes,
    proofBytes,
    publicKey: (keys: Keyring, counter: number): Bytes => keyOf(keys, counter).levels.at(-1)!,
    prove(keys: Keyring, counter: number, offset: number, message: Bits): Bytes {
      const { pairs, levels } = keyOf(keys, counter);
      const word = wordOf(keys.core, message);
      const proof = proofAt(offset, proofBytes(offset, word.length));
      revealPairs(pairs, offset, word, proof, OFFSET_BYTES);
      siblingsIn(levels, offset, offset + word.length - 1, proof, OFFSET_BYTES + word.length * PAIR_BYTES);
      return proof;
    },
    verify(core: Core, publicKey: Bytes, message: Bits, proof: Bytes): VerifyStatus {
      const word = wordOf(core, message);
      if (word.length === 0 || proof.length < OFFSET_BYTES) return 'length';
      const offset = readUint(proof, 0, OFFSET_BYTES);
      if (offset + word.length > leaves) return 'range';
      if (proof.length !== proofBytes(offset, word.length)) return 'length';
      const end = OFFSET_BYTES + word.length * PAIR_BYTES;
      const digests = recoverPairs(core, word, proof.subarray(OFFSET_BYTES, end));
      const own = core.hash.sha256Batch(digests, PAIR_BYTES);
      if (!climbs) return sameAt(own, 0, publicKey, offset * DIGEST_BYTES, own.length) ? 'ok' : 'list';
      const root = climb(core, height, offset, own, proof.subarray(end));
      return sameAt(root, 0, publicKey, 0, DIGEST_BYTES) ? 'ok' : 'root';
    },
  };
}

interface Choices {
  coverage: Coverage;
  height: number;
  reserve: number;
  lifeS: number;
}

export function strawSeries(id: string, form: 'list' | 'tree', chosen: Choices, stream: Stream): KeySeries {
  const construction = constructionOf(form, chosen.height);
  const { leaves, climbs, secretBytes, proofBytes, publicKey } = construction;
  const forms = formsOf(chosen.coverage, stream);
  const leafBlocks = PAIR_BLOCKS + NODE_BLOCKS * (climbs ? 2 : 1);
  /** Averages over a tree of equally long messages. If the length is a power of two, each fills a subtree. */
  function meanSiblings(bits: number): number {
    const messages = Math.max(1, Math.floor(leaves / Math.max(1, bits)));
    let siblings = 0;
    for (let i = 0; i < messages; i++) siblings += siblingCount(climbs, i * bits, (i + 1) * bits - 1);
    return Math.round(siblings / messages);
  }

  return {
    reserve: chosen.reserve,
    calendar: lasting(chosen.lifeS),
    validate() {
      requireLeaves(form, leaves, symbolsIn(forms.longestBits), stream);
    },
    slots: leaves,
    span: symbolsIn,
    forms,
    shape: chosen.height,
    publicKeyBytes: DIGEST_BYTES * (climbs ? 1 : leaves),
    secretBytes,
    publicKey,
    build: { unit: operation(construction.leafOp, {}, [hashBlocks(leafBlocks)]), count: leaves },
    proofBytes,
    prove: (keys, counter, offset, message) => construction.prove(keys, counter, offset, message),
    signWork: bySize((messageBits) => {
      const bits = symbolsIn(messageBits);
      return operation(`${id}.sign`, { bits }, [
        hashBlocks(forms.hashedBlocks(messageBits)),
        copying(2 * bits + meanSiblings(bits)),
        ...provingOverhead(PAIR_BYTES * bits + DIGEST_BYTES * meanSiblings(bits)),
        ...overhead({ arrays: 2 }),
        picking(bits + meanSiblings(bits)),
      ]);
    }),
    verifyWork: bySize((messageBits) => {
      const bits = symbolsIn(messageBits);
      // In a tree, each inner node merges two values into one.
      const nodes = climbs ? bits + meanSiblings(bits) - 1 : 0;
      const compared = climbs ? 1 + meanSiblings(bits) : bits;
      return operation(`${id}.verify`, { bits }, [
        hashBlocks(forms.hashedBlocks(messageBits)),
        ...recoveringPairs(bits),
        ...batchHashing(bits, PAIR_BYTES),
        ...climbHashing(climbs, bits, nodes),
        ...EXAMINING,
        ...overhead({
          calls: 1 + climbs,
          arrays: 2 + climbs,
          buffers: 1 + Math.min(climbs, Math.floor(log2(Math.max(1, bits)))),
        }),
        picking(compared),
      ]);
    }),
    examine: examineAlone((core, key, message, proof) => construction.verify(core, key, message, proof)),
  };
}
