// Applies the user's changes to a message in transit: first the edits, and then the flipped bits.
import type { Bytes } from '../../base/bytes.ts';
import { InputError } from '../../base/input-error.ts';
import type { Carried } from './specimen.ts';

export const MOST_EDITED_BYTES = 4096;

export interface MessageEdits {
  /** By hop, the message that arrives in place of the one that was signed. */
  edits: Partial<Record<number, Bytes>>;
  /** Bit 0 is the most significant bit of the first byte. The messages of all hops are numbered as one string. */
  flips: { message: number[]; authenticator: number[] };
}

function flipped(pieces: Bytes[], bits: number[], name: string): Bytes[] {
  const copies = pieces.map((piece) => piece.slice());
  for (const bit of bits) {
    let at = Math.floor(bit / 8);
    const piece = copies.find(({ length }) => (at -= length) < 0);
    if (!piece) throw new InputError(`The ${name} has no bit ${bit} to flip.`);
    piece[at + piece.length]! ^= 0x80 >> (bit % 8);
  }
  return copies;
}

export function changed({ messages, authenticator }: Carried, { edits, flips }: MessageEdits): Carried {
  for (const [hop, edit] of Object.entries(edits)) {
    if (Number(hop) >= messages.length)
      throw new InputError(`There is no message ${Number(hop) + 1} to edit.`);
    if (edit!.length > MOST_EDITED_BYTES)
      throw new InputError(`An edited message takes up to ${MOST_EDITED_BYTES} bytes.`);
  }
  const edited = messages.map((message, hop) => edits[hop] ?? message);
  return {
    messages: flipped(edited, flips.message, 'message'),
    authenticator: flipped([authenticator], flips.authenticator, 'authenticator')[0]!,
  };
}
