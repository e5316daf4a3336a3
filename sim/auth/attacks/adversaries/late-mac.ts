import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import type { Bytes } from '../../../base/bytes.ts';

/** A TESLA authenticator is u32 i ‖ K_(i−d) ‖ MAC, and a disclosure u32 i ‖ K_i. */
export function macWithDisclosed(authenticator: Bytes, disclosure: Bytes, wanted: Bytes) {
  const prefix = authenticator.subarray(0, disclosure.length);
  const macKey = hmac(sha256, disclosure.subarray(4), Uint8Array.of(1));
  return { macKey, forgery: concatBytes(prefix, hmac(sha256, macKey, concatBytes(prefix, wanted))) };
}
