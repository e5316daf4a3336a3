// Which bits of the message that arrives belong to the code.
import { listed } from '../../../base/wording.ts';
import type { ShortForm, ShownField } from '../form.ts';
import type { Look } from '../look.ts';

/**
 * The positions of the code's fields. If a change kept the message's length, they are those in the sender's
 * message.
 */
export function placesIn({ form, sent, received }: Look): ShownField[] | undefined {
  if (form?.kind !== 'short') return undefined;
  const isAligned = sent.messages[0]!.length === received.messages[0]!.length;
  return (isAligned ? form.sent : form.received)?.fields;
}

/** Undefined for a bit of the template. */
const fieldAt = (fields: ShownField[], bit: number): ShownField | undefined =>
  fields.find(({ from, to }) => from <= bit && bit < to);

/** For each bit of a byte, from the most significant, its field of the code. */
export const fieldsInByte = (fields: ShownField[], byte: number): (ShownField | undefined)[] =>
  Array.from({ length: 8 }, (_, bit) => fieldAt(fields, 8 * byte + bit));

export const hasOtherValue = ({ sent, received }: ShortForm, index: number): boolean =>
  sent !== undefined &&
  received !== undefined &&
  sent.fields[index]?.digits !== received.fields[index]?.digits;

/** Such as "stNum and sqNum". */
export const namesOf = (fields: ShownField[]): string => listed(new Set(fields.map(({ name }) => name)));
