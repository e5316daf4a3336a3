// Divides the messages and the authenticator into named ranges of bytes.
import type { Bytes } from '../../../sim/base/bytes.ts';
import type { ShownField } from '../../../sim/features/inside/form.ts';
import type { Look } from '../../../sim/features/inside/look.ts';
import { DIGEST_BYTES } from '../../../sim/auth/schemes/hashing/values.ts';
import type { Climb } from '../../../sim/features/inside/lomos.ts';
import type { FlipTarget } from '../../platform/links/inside-address.ts';
import { placesIn } from '../../../sim/features/inside/steps/fields.ts';
import { SYMBOLS } from './lomos/LeafScene.tsx';

const TINTS = 4;

export interface Part {
  name: string;
  meaning: string;
  side: FlipTarget;
  /** Its offset within the messages or within the authenticator, as `side` says. */
  offset: number;
  bytes: Bytes;
  sent: Bytes;
  /** The class that colours it. */
  tint: string;
  /** Where the code lies, if this is a message in the short form. */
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

/** Splits the last part, which holds a LoMoS proof, into one part for each of the proof's values. */
export function proofParts(parts: Part[], { offset, leaves, levels }: Climb): Part[] {
  const inLeaves = leaves.flatMap(({ symbol }, i) =>
    SYMBOLS.map((name, j) => ({
      name: `leaf ${offset + i} ${j === symbol ? 'nonce' : 'digest'}`,
      meaning:
        j === symbol
          ? `The secret for ${name}, revealed`
          : `The hash of the secret for ${name}, which stays hidden`,
      tint: j === symbol ? 'inside-tint-1' : 'inside-tint',
    })),
  );
  const siblings = levels.flatMap((row, level) =>
    row
      .filter(({ sibling }) => sibling)
      .map(({ index }) => ({
        name: `sibling, level ${level}`,
        meaning: `The ${index % 2 === 0 ? 'left' : 'right'} neighbour of the message’s nodes`,
        tint: 'inside-tint-3',
      })),
  );
  const whole = parts.at(-1)!;
  const values = [...inLeaves, ...siblings].map((value, i) => {
    const span = [i * DIGEST_BYTES, (i + 1) * DIGEST_BYTES] as const;
    return {
      ...whole,
      ...value,
      offset: whole.offset + span[0],
      bytes: whole.bytes.subarray(...span),
      sent: whole.sent.subarray(...span),
    };
  });
  return [...parts.slice(0, -1), ...values];
}
