// A word is the string of bits that a bit-by-bit scheme signs. A message of fewer than 256 bits is its own word. A
// longer one is replaced by H(u32 bit length ‖ bytes), so that no digest can pass as a message.
import { concatBytes } from '@noble/hashes/utils.js';
import type { Bits, Core } from '../../../../wasm/index.ts';
import { KeyError } from '../../../base/input-error.ts';
import { log2 } from '../../../base/math.ts';
import { uintBytes } from '../../../base/bytes.ts';
import type { Coverage } from '../../coverage/coverage.ts';
import type { Stream } from '../../protocol.ts';
import type { FittedParams } from '../../scheme.ts';
import { sha256Blocks } from '../../work.ts';

export const DIGEST_BITS = 256;

export const bitAt = ({ bytes }: Bits, i: number): number => (bytes[i >> 3]! >> (7 - (i & 7))) & 1;

export const digestOf = (core: Core, { bytes, length }: Bits): Bits => ({
  bytes: core.hash.sha256(concatBytes(uintBytes(length, 4), bytes)),
  length: DIGEST_BITS,
});

export const digestBlocksOf = (bits: number): number => sha256Blocks(4 + Math.ceil(bits / 8));

/** How many symbols are signed for a message of this many bits. */
export const symbolsIn = (bits: number): number => Math.min(DIGEST_BITS, bits);

export const wordOf = (core: Core, message: Bits): Bits =>
  message.length < DIGEST_BITS ? message : digestOf(core, message);

/** Returns how many leaves of a tree or list a scheme needs for a word of this many symbols. */
type LeavesFor = (symbols: number) => number;

export function requireLeaves(holder: string, leaves: number, needed: number, { name }: Stream): void {
  if (needed <= leaves) return;
  const fault = `a ${holder} of ${leaves} leaves cannot hold one message of ${name}, which takes ${needed}`;
  throw new KeyError(['height'], fault);
}

/**
 * Any message may take the long form, so the height is raised until a message in that form fits. A height that is too
 * small even for the essential bits is not raised, and the scheme refuses it.
 */
export function heightForLongForm(
  { coverage, height }: { coverage: Coverage; height: number },
  stream: Stream,
  leavesFor: LeavesFor,
): FittedParams | undefined {
  if (coverage === 'essential' || 2 ** height < leavesFor(stream.essential.bits)) return undefined;
  const needed = leavesFor(Math.min(DIGEST_BITS, 8 * stream.maxPayloadBytes));
  return raisedHeight(height, needed);
}

export function raisedHeight(height: number, neededLeaves: number): FittedParams | undefined {
  const raised = heightFor(height, neededLeaves);
  const note = `the height is raised from ${height} to ${raised}, because a message in the long form takes ${neededLeaves} leaves`;
  return raised > height ? { changes: { height: raised }, note } : undefined;
}

/** The chosen height, or the least one above it that gives this many leaves. */
export const heightFor = (chosen: number, leaves: number): number =>
  Math.max(chosen, Math.ceil(log2(leaves)));
