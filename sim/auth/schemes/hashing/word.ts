// The bits that schemes which sign bit by bit take from a message. Fewer than 256 are signed as they are;
// more are replaced by H(u32 bit length ‖ bytes), so that no digest can pass as a message.
import { concatBytes } from '@noble/hashes/utils.js';
import type { Bits, Core } from '../../../../wasm/index.ts';
import { KeyError } from '../../../engine/input-error.ts';
import { log2 } from '../../../engine/math.ts';
import { uintBytes, type Bytes } from '../../bytes.ts';
import type { Stream } from '../../protocol.ts';
import { sha256Blocks } from '../../work.ts';

export const DIGEST_BITS = 256;

export const bitAt = ({ bytes }: Bits, i: number): number => (bytes[i >> 3]! >> (7 - (i & 7))) & 1;

export const digestOf = (core: Core, { bytes, length }: Bits): Bits => ({
  bytes: core.hash.sha256(concatBytes(uintBytes(length, 4), bytes)),
  length: DIGEST_BITS,
});

export const digestBlocksOf = (bits: number): number => sha256Blocks(4 + Math.ceil(bits / 8));

export const wordOf = (core: Core, message: Bits): Bits =>
  message.length < DIGEST_BITS ? message : digestOf(core, message);

/** What a stream's messages come to under a `coverage`. */
export function wordsOf(coverage: 'essential' | 'whole', stream: Stream) {
  const whole = coverage === 'whole';
  const bitsIn = (payloadBytes: number) => (whole ? 8 * payloadBytes : stream.essential.bits);
  return {
    coveredBits: whole ? ('all' as const) : stream.essential.bits,
    bitsIn,
    messageOf: (payload: Bytes): Bits => ({
      bytes: whole ? payload : stream.essential.of(payload),
      length: bitsIn(payload.length),
    }),
    symbolsIn: (payloadBytes: number) => Math.min(DIGEST_BITS, bitsIn(payloadBytes)),
    digestBlocks: (payloadBytes: number) =>
      bitsIn(payloadBytes) < DIGEST_BITS ? 0 : digestBlocksOf(bitsIn(payloadBytes)),
  };
}

export function requireLeaves(holder: string, leaves: number, needed: number, { name }: Stream): void {
  if (needed <= leaves) return;
  const fault = `a ${holder} of ${leaves} leaves cannot hold one message of ${name}, which takes ${needed}`;
  throw new KeyError(['height'], fault);
}

/** The chosen height, or the least one above it that gives this many leaves. */
export const heightFor = (chosen: number, leaves: number): number =>
  Math.max(chosen, Math.ceil(log2(leaves)));
