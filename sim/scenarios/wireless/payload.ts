import type { Bytes } from '../../auth/bytes.ts';
import type { Stream } from '../../auth/protocol.ts';

/** Generated messages keep what matters in their first four bytes. */
export const ESSENTIAL: Stream['essential'] = { bits: 32, of: (payload) => payload.subarray(0, 4) };

/** A 32-bit word, and zeros. */
export function payloadOf(word: number, length: number): Bytes {
  const payload = new Uint8Array(length);
  for (let i = 0; i < 4; i++) payload[i] = word >>> (24 - 8 * i);
  return payload;
}
