// The view's state, as its address holds it. docs/guides/inside.md lists the parameters.
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Bytes } from '../../../sim/base/bytes.ts';
import { InputError } from '../../../sim/base/input-error.ts';
import type { MessageEdits } from '../../../sim/features/inside/changes.ts';
import type { MessagePlace } from '../../../sim/features/inside/record.ts';
import type { InsideSubject } from '../../../sim/features/inside/look.ts';
import { TEMPLATE } from '../../../sim/features/inside/topics.ts';
import type { AddressParams } from '../router.ts';

export const FIRST_TOPIC = 'ra';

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
  if (!/^([0-9a-f]{2})*$/i.test(digits)) throw new InputError('Write each byte as two hexadecimal digits.');
  return hexToBytes(digits);
}

export const flipParam = ({ message, authenticator }: MessageEdits['flips']): string | undefined =>
  [...message.map((bit) => `m${bit}`), ...authenticator.map((bit) => `a${bit}`)].join(',') || undefined;

function readMessage(text: string): MessagePlace {
  if (!/^\d{1,15}(\.\d{1,15}){3}$/.test(text))
    throw new InputError(`The link's message, "${text}", is not four numbers.`);
  const [lane, stream, id, createdAt] = text.split('.').map(Number) as [number, number, number, number];
  return { lane, stream, id, createdAt };
}

function readFlips(text = ''): MessageEdits['flips'] {
  const words = [...new Set(text.split(',').filter(Boolean))];
  const wrong = words.find((word) => !/^[ma]\d{1,9}$/.test(word));
  if (wrong) throw new InputError(`The link's flip, "${wrong}", is not m or a and then a bit's number.`);
  const bits = (letter: string) =>
    words.filter((word) => word.startsWith(letter)).map((word) => Number(word.slice(1)));
  return { message: bits('m'), authenticator: bits('a') };
}

export function readAddress(
  topic: string | undefined,
  params: AddressParams,
): { subject: InsideSubject; changes: MessageEdits } {
  const message = params.message === undefined ? undefined : readMessage(params.message);
  const subject = { topic: topic ?? FIRST_TOPIC, message, signed: params.signed, toy: params.toy === '1' };
  const edits: MessageEdits['edits'] = {};
  for (const [name, text] of Object.entries(params)) {
    const [matched, hop = '1'] = /^edit([1-9]\d{0,2})?$/.exec(name) ?? [];
    if (matched) edits[Number(hop) - 1] = editBytes(text!, isBinary(subject));
  }
  return { subject, changes: { edits, flips: readFlips(params.flip) } };
}
