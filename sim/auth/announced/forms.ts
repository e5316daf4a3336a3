// The bits that a key signs for a message, in each form:
//     essential   the stream's essential bits
//     long form   the whole message, which a scheme hashes if it has 256 bits or more
//     short form  the code, and then the number of its template in the list that was announced with the key
// A short form is never a whole number of bytes long and never has 256 bits, so it cannot pass for a long form.
import type { Bits } from '../../../wasm/index.ts';
import { log2 } from '../../base/math.ts';
import { packBits, type Bytes } from '../../base/bytes.ts';
import { coveringOf, type Coverage } from '../coverage/coverage.ts';
import { MOST_TEMPLATES } from '../coverage/layout.ts';
import type { Stream, VerifyStatus } from '../protocol.ts';
import { bitAt, DIGEST_BITS, digestBlocksOf } from '../schemes/hashing/word.ts';
import { sha256Blocks } from '../work.ts';

const NUMBER_BITS = log2(MOST_TEMPLATES);

export type Forms = ReturnType<typeof formsOf>;

/** `coverage` is undefined for a scheme that offers no choice of it, and so hashes every message. */
export function formsOf(coverage: Coverage | undefined, stream: Stream) {
  const covering = coveringOf(coverage ?? 'hashed', stream);
  const { layout } = covering;
  const numberBits = layout && (layout.codeBits + NUMBER_BITS) % 8 === 0 ? NUMBER_BITS + 1 : NUMBER_BITS;
  const shortBits = layout && layout.codeBits + numberBits;

  /** `template` is the template's number, and is given for the short form only. */
  function bitsIn(payloadBytes: number, template?: number): number {
    if (template !== undefined) return shortBits!;
    return coverage === 'essential' ? stream.essential.bits : 8 * payloadBytes;
  }

  function messageOf(payload: Bytes, template?: number): Bits {
    const length = bitsIn(payload.length, template);
    if (template === undefined) return { bytes: covering.covered(payload), length };
    const code = { bytes: layout!.split(payload)!.code, length: layout!.codeBits };
    const bits = Array.from({ length }, (_, i) =>
      i < code.length ? bitAt(code, i) : (template >> (length - 1 - i)) & 1,
    );
    return { bytes: packBits(bits), length };
  }

  /** Checks the part of a message that was signed with its key's announcement, which lists `templates`. */
  function offlineMismatch(payload: Bytes, templates: string[], template?: number): VerifyStatus | undefined {
    if (!covering.hasStaticFields(payload)) return 'static-field';
    if (template === undefined) return undefined;
    const split = layout!.split(payload);
    return split && split.templateHash === templates[template] ? undefined : 'template';
  }

  const longestBits = bitsIn(stream.maxPayloadBytes);
  return {
    ...covering,
    /** Essential bits, and messages that are short enough to be signed as they are, have neither form. */
    hasForms: coverage !== undefined && (layout !== undefined || longestBits >= DIGEST_BITS),
    shortBits,
    longestBits,
    usualBits: shortBits ?? longestBits,
    bitsIn,
    messageOf,
    offlineMismatch,
    /** Counts the blocks that are hashed before signing: those of the template, of the message, or none. */
    hashedBlocks(bits: number): number {
      if (bits === shortBits) return sha256Blocks(stream.maxPayloadBytes);
      return bits < DIGEST_BITS ? 0 : digestBlocksOf(bits);
    },
  };
}
