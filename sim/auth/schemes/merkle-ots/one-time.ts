// One-time keys for words of a fixed number of bits. A public key is a row of digests.
import type { Bits, Core } from '../../../../wasm/index.ts';
import { packBits, type Bytes } from '../../../base/bytes.ts';
import { CALL, overhead, walking, type Work } from '../../work.ts';
import { PAIR_BLOCKS, pairsOf, recoveringPairs, recoverPairs, revealPairs } from '../hashing/pairs.ts';
import { copy, DIGEST_BYTES, draw } from '../hashing/values.ts';
import type { Forms } from '../../announced/forms.ts';
import { bitAt, DIGEST_BITS, digestBlocksOf, digestOf, symbolsIn } from '../hashing/word.ts';

export const ONE_TIME_KEYS = ['lamport', 'winternitz'] as const;

export interface OneTime {
  /** How many values of 32 bytes a signature has. A public key has the same number. */
  values: number;
  /** How many values the signer stores for a key, so that signing only has to copy them. */
  kept: number;
  keyBlocks: number;
  /** How many values signing copies one at a time. */
  picked: number;
  /** The work of `recover`, averaged over all words. */
  recoverWork: Work[];
  generate(core: Core, seed: Bytes, count: number): OneTimeKeys;
  /** Recovers the public key from a signature. A wrong signature gives a wrong key. */
  recover(core: Core, word: Bits, signature: Bytes): Bytes;
}

interface OneTimeKeys {
  publicKeys: Bytes;
  sign(key: number, word: Bits, proof: Bytes, at: number): void;
}

export const lamport = (bits: number): OneTime => ({
  values: 2 * bits,
  kept: 4 * bits,
  keyBlocks: PAIR_BLOCKS * bits,
  picked: bits,
  recoverWork: recoveringPairs(bits),
  generate(core, seed, count) {
    const pairs = pairsOf(core, seed, count * bits);
    return {
      publicKeys: pairs.digests,
      sign(key, word, proof, at) {
        revealPairs(pairs, key * bits, word, proof, at);
      },
    };
  },
  recover: recoverPairs,
});

/**
 * Digit d of w bits is signed with the value d steps along its hash chain. Anyone can hash further to raise a digit, so
 * the checksum Σ (2^w − 1 − d) is signed too, and a forger would have to lower a digit of it. w divides 8.
 */
export function winternitz(bits: number, w: number): OneTime {
  const top = 2 ** w - 1;
  const wordDigits = Math.ceil(bits / w);
  const sumDigits = Math.ceil((wordDigits * top).toString(2).length / w);
  const values = wordDigits + sumDigits;
  // The digits of the checksum are assumed to be uniformly distributed, as those of the word are.
  const meanSteps = Math.round((values * top) / 2);

  function digitsOf({ bytes }: Bits): number[] {
    const digits: number[] = [];
    let sum = 0;
    for (let at = 0; at < wordDigits * w; at += w) {
      const digit = (bytes[at >> 3]! >> (8 - w - (at & 7))) & top;
      digits.push(digit);
      sum += top - digit;
    }
    for (let i = sumDigits - 1; i >= 0; i--) digits.push((sum >> (w * i)) & top);
    return digits;
  }

  return {
    values,
    kept: values * (top + 1),
    keyBlocks: values * (top + 1),
    picked: values,
    recoverWork: [walking(meanSteps, DIGEST_BYTES, 0), ...overhead({ ...CALL, buffers: 1 })],
    generate(core, seed, count) {
      const steps = [draw(core, seed, count * values * DIGEST_BYTES)];
      while (steps.length <= top) steps.push(core.hash.sha256Batch(steps.at(-1)!, DIGEST_BYTES));
      return {
        publicKeys: steps[top]!,
        sign(key, word, proof, at) {
          digitsOf(word).forEach((digit, i) => {
            copy(
              proof,
              at + i * DIGEST_BYTES,
              steps[digit]!,
              (key * values + i) * DIGEST_BYTES,
              DIGEST_BYTES,
            );
          });
        },
      };
    },
    recover: (core, word, signature) =>
      core.hash.walk(
        signature,
        digitsOf(word).map((digit) => top - digit),
      ),
  };
}

// These are the words that each one-time key signs. All keys have one length. If a stream has a short form, the keys
// fit it, with one more bit to tell the forms apart. The long form spreads its digest over consecutive keys:
//     short form  0 ‖ the code and its template's number
//     long form   1 ‖ a piece of the digest, for each piece

/** `keysFor` counts the keys that a message of some number of bits uses. */
export function wordsFor(forms: Forms) {
  const { shortBits } = forms;
  if (shortBits === undefined) {
    // Whole messages vary in length, so they are always hashed. A key for 256 bits does the hashing itself.
    const keyBits = forms.coveredBits === 'all' ? DIGEST_BITS : symbolsIn(forms.longestBits);
    const hashedBlocks = (bits: number) => (keyBits < DIGEST_BITS ? 0 : digestBlocksOf(bits));
    return { keyBits, keysFor: () => 1, hashedBlocks, wordsOf: (_: Core, message: Bits) => [message] };
  }

  const pieces = Math.ceil(DIGEST_BITS / shortBits);
  const tagged = (tag: 0 | 1, from: Bits, start: number): Bits => {
    const bits = Array.from({ length: shortBits }, (_, i) =>
      start + i < from.length ? bitAt(from, start + i) : 0,
    );
    return { bytes: packBits([tag, ...bits]), length: 1 + shortBits };
  };
  return {
    keyBits: 1 + shortBits,
    keysFor: (bits: number) => (bits === shortBits ? 1 : pieces),
    hashedBlocks: (bits: number) => (bits === shortBits ? forms.hashedBlocks(bits) : digestBlocksOf(bits)),
    wordsOf: (core: Core, message: Bits): Bits[] => {
      if (message.length === shortBits) return [tagged(0, message, 0)];
      const digest = digestOf(core, message);
      return Array.from({ length: pieces }, (_, i) => tagged(1, digest, i * shortBits));
    },
  };
}
