// Transcripts whose messages are strings of bits.
import { z } from 'zod';
import type { Bits } from '../../../../wasm/index.ts';
import { packBits, type Bytes } from '../../../base/bytes.ts';
import type { Keyring } from '../../keys/keyring.ts';

/** The length of a transcript's made-up messages. */
export const EXAMPLE_BITS = 32;

export const bitsMessage = z.strictObject({
  bits: z
    .string()
    .max(1_000_000)
    .regex(/^[01]*$/, 'may hold only 0 and 1'),
});

export const readBits = (bits: string): Bits => ({
  bytes: packBits(Array.from(bits, Number)),
  length: bits.length,
});

/** Signs `count` made-up messages. */
export const bitItems = (keys: Keyring, count: number, sign: (message: Bits, index: number) => Bytes) =>
  Array.from({ length: count }, (_, i) => {
    const bytes = keys.secret('example', i).slice(0, EXAMPLE_BITS / 8);
    const bits = Array.from(bytes, (byte) => byte.toString(2).padStart(8, '0')).join('');
    return { message: { bits }, signature: sign({ bytes, length: EXAMPLE_BITS }, i) };
  });
