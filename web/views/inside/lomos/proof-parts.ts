import { DIGEST_BYTES } from '../../../../sim/auth/schemes/hashing/values.ts';
import type { Climb } from '../../../../sim/features/inside/lomos.ts';
import type { Part } from '../parts.ts';
import { SYMBOLS } from './LeafScene.tsx';

/** The same parts, with the last, which holds the proof's values, cut into them. */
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
