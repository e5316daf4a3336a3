// The address of the Inside view, which holds all of its state. docs/guides/inside.md lists the parameters.
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Bytes } from '../../../sim/base/bytes.ts';
import { InputError, under } from '../../../sim/base/input-error.ts';
import type { MessageEdits } from '../../../sim/features/inside/changes.ts';
import type { MessagePlace } from '../../../sim/features/inside/record.ts';
import type { InsideSubject } from '../../../sim/features/inside/look.ts';
import { TEMPLATE } from '../../../sim/features/inside/topics.ts';

export type FlipTarget = keyof MessageEdits['flips'];

export const messageParam = ({ lane, stream, id, createdAt }: MessagePlace): string =>
  [lane, stream, id, createdAt].join('.');

export const editName = (hop: number): string => (hop === 0 ? 'edit' : `edit${hop + 1}`);

/** A message from the Lab and the GOOSE example are edited in hexadecimal, and other examples as text. */
export const isBinary = ({ topic, message }: InsideSubject): boolean =>
  message !== undefined || topic === TEMPLATE;

export const editText = (bytes: Bytes, binary: boolean): string =>
  binary ? bytesToHex(bytes) : new TextDecoder().decode(bytes);

export function editBytes(text: string, binary: boolean): Bytes {
  if (!binary) return utf8ToBytes(text);
  const digits = text.replace(/\s/g, '');
  if (!/^([0-9a-f]{2})*$/i.test(digits)) throw new InputError('write each byte as two hexadecimal digits');
  return hexToBytes(digits);
}

export const flipParam = ({ message, authenticator }: MessageEdits['flips']): string | undefined =>
  [...message.map((bit) => `m${bit}`), ...authenticator.map((bit) => `a${bit}`)].join(',') || undefined;

const messageSchema = z
  .string()
  .regex(/^\d{1,15}(\.\d{1,15}){3}$/, 'it is not four numbers')
  .transform((text): MessagePlace => {
    const [lane, stream, id, createdAt] = text.split('.').map(Number) as [number, number, number, number];
    return { lane, stream, id, createdAt };
  });

const flipsSchema = z
  .string()
  .regex(/^(,|[ma]\d{1,9}\b)*$/, 'each flip is m or a and then a bit’s number')
  .transform((text) => {
    const words = [...new Set(text.split(','))];
    const bits = (letter: string) =>
      words.filter((word) => word.startsWith(letter)).map((word) => Number(word.slice(1)));
    return { message: bits('m'), authenticator: bits('a') };
  });

export const insideAddress = z
  .looseObject({
    detail: z.string().default('ra'),
    message: messageSchema.optional(),
    signed: z.string().optional(),
    toy: z.string().optional(),
    flip: flipsSchema.prefault(''),
    step: z.string().optional(),
  })
  .transform(({ detail: topic, message, signed, toy, flip: flips, step, ...others }) => {
    const subject: InsideSubject = { topic, message, signed, toy: toy === '1' };
    const edits: MessageEdits['edits'] = {};
    for (const [name, text] of Object.entries(others)) {
      const [matched, hop = '1'] = /^edit([1-9]\d{0,2})?$/.exec(name) ?? [];
      if (matched && typeof text === 'string')
        edits[Number(hop) - 1] = under([name], () => editBytes(text, isBinary(subject)));
    }
    return { subject, changes: { edits, flips }, step };
  });

export type InsideAddress = z.output<typeof insideAddress>;
