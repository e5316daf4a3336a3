// Arrays of equal-sized secrets and digests, kept joined so that one call to the core hashes them all.
import type { Core } from '../../../../wasm/index.ts';
import { choice } from '../../../base/parameter.ts';
import type { Bytes } from '../../../base/bytes.ts';

export const DIGEST_BYTES = 32;

export const valueBitsParam = (initial: 48 | 80 | 256, description: string) =>
  choice([48, 80, 128, 256], { title: 'Value size', unit: 'bits', default: initial, description });

/** For a few dozen bytes a loop is quicker than making a view. */
export function copy(to: Bytes, at: number, from: Bytes, start: number, length: number): void {
  for (let i = 0; i < length; i++) to[at + i] = from[start + i]!;
}

export function sameAt(a: Bytes, at: number, b: Bytes, start: number, length: number): boolean {
  for (let i = 0; i < length; i++) if (a[at + i] !== b[start + i]) return false;
  return true;
}

/** Returns the first `length` bytes of H(seed ‖ u32 0) ‖ H(seed ‖ u32 1) ‖ …. Every 32 bytes cost one block. */
export function draw(core: Core, seed: Bytes, length: number): Bytes {
  const itemBytes = seed.length + 4;
  const count = Math.ceil(length / DIGEST_BYTES);
  const items = new Uint8Array(count * itemBytes);
  const view = new DataView(items.buffer);
  for (let i = 0; i < count; i++) {
    items.set(seed, i * itemBytes);
    view.setUint32(i * itemBytes + seed.length, i);
  }
  return core.hash.sha256Batch(items, itemBytes).subarray(0, length);
}
