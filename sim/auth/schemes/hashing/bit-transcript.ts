// Transcripts whose messages are strings of bits.
import { z } from 'zod';
import type { Bits } from '../../../../wasm/index.ts';
import { packBits } from '../../../base/bytes.ts';
import { transcriptsOf } from '../../transcripts/transcript-format.ts';

/** The length of a transcript's made-up messages. */
export const EXAMPLE_BITS = 32;

export const bitTranscript = transcriptsOf({
  schema: z.strictObject({
    bits: z
      .string()
      .max(1_000_000)
      .regex(/^[01]*$/, 'may hold only 0 and 1'),
  }),
  example(i, keys) {
    const bytes = keys.secret('example', i).slice(0, EXAMPLE_BITS / 8);
    return { bits: Array.from(bytes, (byte) => byte.toString(2).padStart(8, '0')).join('') };
  },
  read: ({ bits }): Bits => ({ bytes: packBits(Array.from(bits, Number)), length: bits.length }),
});
