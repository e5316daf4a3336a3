// All that travels, as named stretches of bytes.
import type { Bytes } from '../../../sim/base/bytes.ts';
import type { ShownField } from '../../../sim/features/inside/form.ts';
import type { Look } from '../../../sim/features/inside/look.ts';
import type { FlipTarget } from '../../platform/links/inside-address.ts';
import { placesIn } from '../../../sim/features/inside/steps/fields.ts';

const TINTS = 4;

export interface Part {
  name: string;
  meaning: string;
  side: FlipTarget;
  /** Where it starts within its side. */
  offset: number;
  bytes: Bytes;
  sent: Bytes;
  /** The class that colours it. */
  tint: string;
  /** Of a message in the short form: where its code lies. */
  code?: ShownField[];
}

export function partsOf(look: Look): Part[] {
  const { sent, received, anatomy } = look;
  const onPath = sent.messages.length > 1;
  const next = { message: 0, authenticator: 0 };
  const place = (side: FlipTarget, length: number) => ({ side, offset: (next[side] += length) - length });
  const messages = received.messages.map((bytes, hop) => ({
    name: onPath ? `message ${hop + 1}` : 'message',
    meaning: onPath ? `What signer ${hop + 1} vouches for` : 'What the sender wants believed',
    ...place('message', bytes.length),
    bytes,
    sent: sent.messages[hop]!,
    tint: 'inside-tint',
    code: placesIn(look),
  }));
  // The first tint is the colour of the code.
  const firstTint = look.form?.kind === 'short' ? 1 : 0;
  const own = anatomy.parts.map(({ name, meaning, bytes: length }, i) => {
    const { side, offset } = place('authenticator', length);
    const cut = ({ authenticator }: Look['sent']) => authenticator.subarray(offset, offset + length);
    return {
      name,
      meaning,
      side,
      offset,
      bytes: cut(received),
      sent: cut(sent),
      tint: `inside-tint-${firstTint + (i % (TINTS - firstTint))}`,
    };
  });
  return [...messages, ...own];
}
