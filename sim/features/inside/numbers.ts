import { concatBytes } from '@noble/hashes/utils.js';
import type { Core, RsaPublicKey } from '../../../wasm/index.ts';
import { uintBytes, type Bytes } from '../../base/bytes.ts';
import { DIGEST_BYTES } from '../../auth/schemes/hashing/values.ts';

export const withTopBit = (bytes: Bytes, bit: number): Bytes =>
  bytes.with(0, (bytes[0]! & 0x7f) | (bit << 7));

/** The first k bytes of H(x ‖ u32 0) ‖ H(x ‖ u32 1) ‖ …, with the top bit cleared. */
export function fdh(core: Core, x: Bytes, k: number): Bytes {
  const blocks = Array.from({ length: Math.ceil(k / DIGEST_BYTES) }, (_, i) =>
    concatBytes(x, uintBytes(i, 4)),
  );
  return withTopBit(core.hash.sha256Batch(concatBytes(...blocks), x.length + 4).subarray(0, k), 0);
}

/** x^e mod n. */
export const publicPower = (core: Core, { n, e }: RsaPublicKey, x: Bytes): Bytes =>
  core.bignum.power([{ a: x, b: uintBytes(e, n.length), n }])[0]!;
