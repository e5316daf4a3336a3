// Covering a whole message by signing only a few of its bits online:
//     split(message) = (template, code)        join(template, code) = message
// The code holds the fields that change from message to message, and has a fixed width. The template is all the
// rest, and is signed offline. Because `join` gives the message back, no two messages have the same two parts.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { memoize } from '../../base/memoize.ts';
import { sum } from '../../base/math.ts';
import type { Ns } from '../../engine/time.ts';
import { sameBytes, type Bytes } from '../../base/bytes.ts';

/** A longer code would cost about as much as the 256-bit digest that the long form signs. */
export const MOST_CODE_BITS = 240;

/** The most templates that a sender needs ready at once. */
export const MOST_TEMPLATES = 8;

export interface Split {
  template: Bytes;
  /** The template's SHA-256 in hexadecimal. A scheme signs this hash in place of the template. */
  templateHash: string;
  /** Padded with zeros to whole bytes. */
  code: Bytes;
}

/** A run of bits that belongs in the code. `at` counts from the most significant bit of the record's first byte. */
export interface CodeField {
  name: string;
  at: number;
  bits: number;
  /** The value of these bits as people would read it, where that is not the plain number. */
  text?: (value: number) => string;
}

/** Where a field of the code lies in the message's own bytes. The encoding may give it fewer bits, or more. */
export interface PlacedField extends Omit<CodeField, 'at'> {
  from: number;
  to: number;
}

/** How a stream's messages split. Both ends know it beforehand, as they know the stream's data set. */
export interface Layout {
  /** The fields of the code, in order. */
  fields: Omit<CodeField, 'at'>[];
  codeBits: number;
  /** The stream's first message, whose templates are ready at time zero. */
  first: Bytes;
  /** Depends only on the message. Returns undefined if the message does not have the stream's shape. */
  split(message: Bytes): Split | undefined;
  join(template: Bytes, code: Bytes): Bytes;
  /** Locates the fields of the code in a message that splits. The result is used only for display. */
  placesIn(message: Bytes): PlacedField[];
  /** The hashes of the templates that the messages after `last` may need, the most urgent first. */
  upcoming(last: Bytes, now: Ns): string[];
}

/**
 * A record is a message rewritten so that every field of the code has a fixed width, which BER's integers lack. A
 * template is a record in which the bits of the code are zero.
 */
export interface RecordFormat {
  /** Undefined if the message cannot be read, or holds a value that the code has no room for. */
  recordOf(message: Bytes): Bytes | undefined;
  messageOf(record: Bytes): Bytes;
  /** Returns the fields of the code. They must not depend on the values of the bits that they name. */
  fieldsOf(record: Bytes): CodeField[];
  /** Locates a field of the record in the message. By default it has the same position in both. */
  placeOf?(field: CodeField, record: Bytes, message: Bytes): Pick<PlacedField, 'from' | 'to'>;
  /** Copies of a record, with the values that its fields may soon have. */
  successors(record: Bytes, now: Ns): Bytes[];
}

const widthOf = (fields: CodeField[]) => sum(fields.map(({ bits }) => bits));

/** Calls `visit` with the place of each bit of the code, in the record and in the code. */
function eachCodeBit(fields: CodeField[], visit: (inRecord: number, inCode: number) => void): void {
  let inCode = 0;
  for (const { at, bits } of fields) for (let i = 0; i < bits; i++) visit(at + i, inCode++);
}

const maskOf = (bit: number) => 0x80 >> (bit & 7);

function cleared(record: Bytes, fields: CodeField[]): Bytes {
  const template = record.slice();
  eachCodeBit(fields, (inRecord) => (template[inRecord >> 3]! &= ~maskOf(inRecord)));
  return template;
}

const hashOf = (template: Bytes) => bytesToHex(sha256(template));

/** Undefined if the first message cannot be split, or its code would be too long to save anything. */
export function layoutOf(format: RecordFormat, first: Bytes): Layout | undefined {
  const firstRecord = format.recordOf(first);
  const firstFields = firstRecord ? format.fieldsOf(firstRecord) : [];
  const codeBits = widthOf(firstFields);
  if (codeBits === 0 || codeBits > MOST_CODE_BITS) return undefined;

  // Most messages have the same template as the message before, so the last hash is kept.
  let latest: Omit<Split, 'code'> | undefined;

  function splitRecord(record: Bytes): Split | undefined {
    const fields = format.fieldsOf(record);
    if (widthOf(fields) !== codeBits) return undefined;
    const code = new Uint8Array(Math.ceil(codeBits / 8));
    eachCodeBit(fields, (inRecord, inCode) => {
      if (record[inRecord >> 3]! & maskOf(inRecord)) code[inCode >> 3]! |= maskOf(inCode);
    });
    const template = cleared(record, fields);
    if (!latest || !sameBytes(latest.template, template))
      latest = { template, templateHash: hashOf(template) };
    return { ...latest, code };
  }

  function join(template: Bytes, code: Bytes): Bytes {
    const record = template.slice();
    eachCodeBit(format.fieldsOf(template), (inRecord, inCode) => {
      if (code[inCode >> 3]! & maskOf(inCode)) record[inRecord >> 3]! |= maskOf(inRecord);
    });
    return format.messageOf(record);
  }

  // The sender and every receiver split the same array of bytes, so the result is cached.
  const split = memoize((message: Bytes): Split | undefined => {
    const record = format.recordOf(message);
    const parts = record && splitRecord(record);
    // A record loses any unusual encoding. Such a message must not be mistaken for its normally encoded twin.
    const isExact = parts && sameBytes(join(parts.template, parts.code), message);
    return isExact ? parts : undefined;
  });

  function placesIn(message: Bytes): PlacedField[] {
    const record = format.recordOf(message)!;
    return format.fieldsOf(record).map((field) => {
      const { at, ...named } = field;
      return { ...named, ...(format.placeOf?.(field, record, message) ?? { from: at, to: at + field.bits }) };
    });
  }

  function upcoming(last: Bytes, now: Ns): string[] {
    const parts = split(last);
    if (!parts) return [];
    const successors = format.successors(format.recordOf(last)!, now);
    const fields = format.fieldsOf(parts.template);
    const others = successors
      .map((one) => cleared(one, fields))
      .filter((one) => !sameBytes(one, parts.template));
    return [...new Set([parts.templateHash, ...others.map(hashOf)])].slice(0, MOST_TEMPLATES);
  }

  return {
    fields: firstFields.map(({ name, bits }) => ({ name, bits })),
    codeBits,
    first,
    split,
    join,
    placesIn,
    upcoming,
  };
}
