// The form in which a message was signed and, for the short form, how it splits into a template and a code.
import type { Bytes } from '../../base/bytes.ts';
import { coveringOf, type Coverage } from '../../auth/coverage/coverage.ts';
import type { Layout, PlacedField } from '../../auth/coverage/layout.ts';
import { DIGEST_BYTES } from '../../auth/schemes/hashing/values.ts';
import { bitAt } from '../../auth/schemes/hashing/word.ts';
import type { Carried, Specimen } from './specimen.ts';

/** The value of a wider field, such as a float, is written in hexadecimal. */
const MOST_DECIMAL_BITS = 24;

export interface ShownField extends Omit<PlacedField, 'text'> {
  /** Its bits in the code, as zeros and ones. */
  digits: string;
  value: string;
}

export interface ShownSplit {
  templateHash: string;
  fields: ShownField[];
}

export interface ShortForm {
  kind: 'short';
  codeBits: number;
  /** Whether the template's hash is signed in a key's announcement. Otherwise it has a table entry. */
  isAnnounced: boolean;
  /** Each is absent if its message does not split. Only an adversary sends such a message in this form. */
  sent?: ShownSplit;
  received?: ShownSplit;
}

export interface LongForm {
  kind: 'long';
  reason: 'chosen' | 'no-layout' | 'no-fit' | 'not-ready';
}

export type Form = ShortForm | LongForm;

function shownSplit(layout: Layout, message: Bytes): ShownSplit | undefined {
  const split = layout.split(message);
  if (!split) return undefined;
  const code = { bytes: split.code, length: layout.codeBits };
  let next = 0;
  const fields = layout.placesIn(message).map(({ text, ...field }) => {
    const digits = Array.from({ length: field.bits }, () => bitAt(code, next++)).join('');
    const number = BigInt(`0b0${digits}`);
    const plain = field.bits > MOST_DECIMAL_BITS ? `0x${number.toString(16)}` : String(number);
    return { ...field, digits, value: text?.(Number(number)) ?? plain };
  });
  return { templateHash: split.templateHash, fields };
}

/** Undefined where the scheme has no forms, or signs the essential bits or the message as it is. */
export function formOf(specimen: Specimen, received: Carried): Form | undefined {
  const { protocol, stream, params } = specimen;
  const header = protocol?.authenticator.parse(specimen.authenticator);
  const isShort = header === undefined ? undefined : protocol!.authenticator.isShort?.(header);
  if (isShort === undefined) return undefined;
  const message = specimen.messages[0]!;
  const { layout } = coveringOf(params.coverage as Coverage, stream!);
  if (isShort) {
    return {
      kind: 'short',
      codeBits: layout!.codeBits,
      isAnnounced: protocol!.control !== undefined,
      sent: shownSplit(layout!, message),
      received: shownSplit(layout!, received.messages[0]!),
    };
  }
  // A scheme that signs bit by bit does not hash a message that is shorter than a digest.
  if (message.length < DIGEST_BYTES) return undefined;
  if (!layout) return { kind: 'long', reason: stream!.layout ? 'chosen' : 'no-layout' };
  return { kind: 'long', reason: layout.split(message) ? 'not-ready' : 'no-fit' };
}
