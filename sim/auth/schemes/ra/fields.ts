// How a stream's messages are cut into fields, each of which is one factor of a signature:
//     essential   one field for each byte of the essential bits
//     short form  the template's SHA-256, and then one field for each byte of the code
//     long form   one field for each byte of the message's SHA-256
// The first field has 32 bytes in the short form and one in the long form, so neither can pass for the other.
// A stream whose messages are no longer than a digest is signed as it is, with one field for each byte.
import { sha256 } from '@noble/hashes/sha2.js';
import { hexToBytes } from '@noble/hashes/utils.js';
import type { Bytes } from '../../../base/bytes.ts';
import { coveringOf, type Coverage } from '../../coverage/coverage.ts';
import type { Stream, VerifyStatus } from '../../protocol.ts';
import { bySize, sha256Blocks, type Work } from '../../work.ts';
import { DIGEST_BYTES } from '../hashing/values.ts';

/** How many table entries each part of the time has. Only the current year has an entry. */
const TIME_ENTRIES = [1, 12, 31, 24, 60, 60, 1000];

/** How many templates a signer keeps table entries for. */
export const TEMPLATES_KEPT = 16;

/** The 256 fields of one byte, followed by the empty field. */
const FIELDS = Array.from({ length: 257 }, (_, byte) => Uint8Array.from(byte < 256 ? [byte] : []));

/** Past the end of the bytes the fields are empty, so that their length is signed too. */
const oneForEachByte = (bytes: Bytes, count = bytes.length): Bytes[] =>
  Array.from({ length: count }, (_, i) => FIELDS[bytes[i] ?? 256]!);

export type WorkByForm = (short: boolean, payloadBytes: number) => Work;

/** Keeps one `Work` for each form and size, as `bySize` does. */
export function byForm(make: WorkByForm): WorkByForm {
  const inShortForm = bySize((bytes) => make(true, bytes));
  const inLongForm = bySize((bytes) => make(false, bytes));
  return (short, bytes) => (short ? inShortForm : inLongForm)(bytes);
}

export type Fields = ReturnType<typeof fieldsFor>;

export function fieldsFor({ coverage }: { coverage: Coverage }, stream: Stream) {
  const covering = coveringOf(coverage, stream);
  const { layout, covered } = covering;
  const isWhole = coverage !== 'essential';
  const isHashed = isWhole && (layout !== undefined || stream.maxPayloadBytes > DIGEST_BYTES);
  const plainCount = isWhole ? stream.maxPayloadBytes : Math.ceil(stream.essential.bits / 8);
  const longCount = isHashed ? DIGEST_BYTES : plainCount;
  const shortCount = layout ? 1 + Math.ceil(layout.codeBits / 8) : longCount;

  return {
    ...covering,
    isHashed,
    count: (short: boolean) => (short ? shortCount : longCount),
    /** A template is about as long as its message, so both forms hash the same number of blocks. */
    hashedBlocks: (payloadBytes: number) => (isHashed ? sha256Blocks(payloadBytes) : 0),
    /** The bytes of a code use the same rows of the table as those of a digest. */
    tableEntries: (epochParts: number) =>
      TIME_ENTRIES.slice(epochParts).reduce((sum, entries) => sum + entries, 0) +
      longCount * (isWhole && !isHashed ? 257 : 256) +
      (layout ? TEMPLATES_KEPT : 0),

    /** Returns the reason why no signature in this form can be valid for this payload, if there is one. */
    refusal(payload: Bytes, short: boolean): VerifyStatus | undefined {
      if (!covering.hasStaticFields(payload)) return 'static-field';
      if (short) return layout?.split(payload) ? undefined : 'template';
      return isWhole && !isHashed && payload.length > longCount ? 'length' : undefined;
    },

    of(payload: Bytes, short: boolean): Bytes[] {
      if (!short) return oneForEachByte(isHashed ? sha256(payload) : covered(payload), longCount);
      const { templateHash, code } = layout!.split(payload)!;
      return [hexToBytes(templateHash), ...oneForEachByte(code)];
    },
  };
}
