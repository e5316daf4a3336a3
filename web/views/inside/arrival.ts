// A message as the field "Arrives as" shows it, and the address that an edit of that field leads to.
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Bytes } from '../../../sim/base/bytes.ts';
import { InputError } from '../../../sim/base/input-error.ts';
import { MOST_EDITED_BYTES, type MessageEdits } from '../../../sim/features/inside/changes.ts';
import { editBytes, editName, editText, flipParam } from '../../platform/links/inside-address.ts';
import { hexByte } from './digits.ts';

/** A byte that is no letter is written as ⟨d4⟩, since a text field would replace or drop it. */
const SPELLED_BYTE = /⟨([0-9a-f]{2})⟩/i;

function shownText(bytes: Bytes): string {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  let text = '';
  for (let at = 0; at < bytes.length;) {
    // The leading ones of a letter's first byte count its bytes.
    const length = Math.max(1, Math.clz32(~(bytes[at]! << 24)));
    const letter = decoder.decode(bytes.subarray(at, at + length));
    const isLetter = !/[\p{Cc}\uFFFD]/u.test(letter);
    text += isLetter ? letter : `⟨${hexByte(bytes[at]!)}⟩`;
    at += isLetter ? length : 1;
  }
  return text;
}

/** The message of one hop after its edit, and the number of its first bit among those of all hops. */
function editedHop(sent: Bytes[], { edits }: MessageEdits, hop: number) {
  const all = sent.map((message, i) => edits[i] ?? message);
  const first = all.slice(0, hop).reduce((bits, { length }) => bits + 8 * length, 0);
  return { bytes: all[hop]!, first, end: first + 8 * all[hop]!.length };
}

export function arrivalText(sent: Bytes[], changes: MessageEdits, hop: number, binary: boolean): string {
  const { bytes, first, end } = editedHop(sent, changes, hop);
  const arrived = bytes.slice();
  for (const bit of changes.flips.message.filter((one) => one >= first && one < end))
    arrived[(bit - first) >> 3]! ^= 0x80 >> (bit % 8);
  return binary ? bytesToHex(arrived) : shownText(arrived);
}

/** An address holds only text, so a spelled byte becomes its low seven bits and, if need be, a flip of its top bit. */
function withoutSpelledBytes(typed: string): { text: string; topBits: number[] } {
  let text = '';
  const topBits: number[] = [];
  typed.split(SPELLED_BYTE).forEach((piece, i) => {
    const byte = i % 2 === 1 ? parseInt(piece, 16) : undefined;
    if (byte !== undefined && byte >= 0x80) topBits.push(8 * editBytes(text, false).length);
    text += byte === undefined ? piece : String.fromCharCode(byte & 0x7f);
  });
  return { text, topBits };
}

/** The parameters with which this hop's message arrives as it was typed, and all else arrives as before. */
export function editParams(
  sent: Bytes[],
  changes: MessageEdits,
  hop: number,
  binary: boolean,
  typed: string,
) {
  const { text, topBits } = binary ? { text: typed, topBits: [] } : withoutSpelledBytes(typed);
  const { length } = editBytes(text, binary);
  if (length > MOST_EDITED_BYTES) throw new InputError(`it takes up to ${MOST_EDITED_BYTES} bytes`);
  const { first, end } = editedHop(sent, changes, hop);
  // The typed text has this hop's flips in it already. Those of later hops move with the message's end.
  const flipped = changes.flips.message;
  const message = [
    ...flipped.filter((bit) => bit < first),
    ...topBits.map((bit) => first + bit),
    ...flipped.filter((bit) => bit >= end).map((bit) => bit - end + first + 8 * length),
  ];
  return {
    [editName(hop)]: text === editText(sent[hop]!, binary) ? undefined : text,
    flip: flipParam({ ...changes.flips, message }),
  };
}
