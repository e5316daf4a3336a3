// Lamport's pairs: each bit has a nonce for 0 and a nonce for 1. The signature of a bit reveals that bit's nonce and
// the digest of the other nonce, with the value for 0 first.
import type { Bits, Core } from '../../../../wasm/index.ts';
import type { Bytes } from '../../../base/bytes.ts';
import { batchHashing, overhead, picking, type Work } from '../../work.ts';
import { copy, DIGEST_BYTES, draw } from './values.ts';
import { bitAt } from './word.ts';

export const PAIR_BYTES = 2 * DIGEST_BYTES;
/** Making a pair takes four blocks: two to generate the nonces, and two to hash them. */
export const PAIR_BLOCKS = 4;

interface Pairs {
  nonces: Bytes;
  digests: Bytes;
}

export function pairsOf(core: Core, seed: Bytes, count: number): Pairs {
  const nonces = draw(core, seed, count * PAIR_BYTES);
  return { nonces, digests: core.hash.sha256Batch(nonces, DIGEST_BYTES) };
}

/** Where the nonce for bit i lies among consecutive pairs. */
const nonceAt = (word: Bits, i: number) => i * PAIR_BYTES + bitAt(word, i) * DIGEST_BYTES;

/** Signs a word with the pairs from `first` on, into a proof from `at` on. */
export function revealPairs(pairs: Pairs, first: number, word: Bits, proof: Bytes, at: number): void {
  const start = first * PAIR_BYTES;
  proof.set(pairs.digests.subarray(start, start + word.length * PAIR_BYTES), at);
  for (let i = 0; i < word.length; i++) {
    const place = nonceAt(word, i);
    copy(proof, at + place, pairs.nonces, start + place, DIGEST_BYTES);
  }
}

export const recoveringPairs = (bits: number): Work[] => [
  ...batchHashing(bits, DIGEST_BYTES),
  ...overhead({ calls: 1, buffers: 3, moves: 3 * bits }),
  picking(2 * bits),
];

/** Recovers the digests of the pairs from `values` that sign this word. It hashes one block per bit. */
export function recoverPairs(core: Core, word: Bits, values: Bytes): Bytes {
  const nonces = new Uint8Array(word.length * DIGEST_BYTES);
  for (let i = 0; i < word.length; i++)
    copy(nonces, i * DIGEST_BYTES, values, nonceAt(word, i), DIGEST_BYTES);
  const hashed = core.hash.sha256Batch(nonces, DIGEST_BYTES);
  const digests = new Uint8Array(values);
  for (let i = 0; i < word.length; i++)
    copy(digests, nonceAt(word, i), hashed, i * DIGEST_BYTES, DIGEST_BYTES);
  return digests;
}
