// What each one-time key signs. Keys have one length. Where a stream has a short form they are made for that,
// with one more bit to tell the forms apart, and the long form spreads its digest over several keys in a row:
//     short form  0 ‖ the code and its template's number
//     long form   1 ‖ a piece of the digest, for each piece
import type { Bits, Core } from '../../../../wasm/index.ts';
import type { Forms } from '../../announced/forms.ts';
import { packBits } from '../../../base/bytes.ts';
import { bitAt, DIGEST_BITS, digestBlocksOf, digestOf, symbolsIn } from '../hashing/word.ts';

interface Words {
  keyBits: number;
  /** How many keys a message of this many bits uses. */
  keysFor: (bits: number) => number;
  hashedBlocks: (bits: number) => number;
  wordsOf: (core: Core, message: Bits) => Bits[];
}

export function wordsFor(forms: Forms): Words {
  const { shortBits } = forms;
  if (shortBits === undefined) {
    // Whole messages vary in length, so they are always hashed. A key for 256 bits does that itself.
    const keyBits = forms.coveredBits === 'all' ? DIGEST_BITS : symbolsIn(forms.longestBits);
    const hashedBlocks = (bits: number) => (keyBits < DIGEST_BITS ? 0 : digestBlocksOf(bits));
    return { keyBits, keysFor: () => 1, hashedBlocks, wordsOf: (_, message) => [message] };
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
    keysFor: (bits) => (bits === shortBits ? 1 : pieces),
    hashedBlocks: (bits) => (bits === shortBits ? forms.hashedBlocks(bits) : digestBlocksOf(bits)),
    wordsOf(core, message) {
      if (message.length === shortBits) return [tagged(0, message, 0)];
      const digest = digestOf(core, message);
      return Array.from({ length: pieces }, (_, i) => tagged(1, digest, i * shortBits));
    },
  };
}
