// The chain of keys, and the bytes that are made with them.
import type { Core } from '../../../../wasm/index.ts';
import { joined, readUint, type Bytes } from '../../../base/bytes.ts';
import type { Keyring } from '../../keys/keyring.ts';

export const KEY_BYTES = 32;
/** A disclosure is u32 i ‖ K_i. An authenticator is u32 i ‖ K_(i−d) ‖ MAC. */
export const DISCLOSURE_BYTES = 4 + KEY_BYTES;
export const AUTHENTICATOR_BYTES = DISCLOSURE_BYTES + 32;
export const LONGEST_CHAIN = 1 << 20;

/** K_i for i from 0 to `length` − 1. */
export function chainOf(keys: Keyring, length: number): (interval: number) => Bytes {
  return (interval) => {
    const chain = keys.remember(`chain/${length}`, KEY_BYTES * length, () =>
      keys.core.hash.chain(keys.secret('chain', length), length),
    );
    return chain.slice(KEY_BYTES * (length - 1 - interval), KEY_BYTES * (length - interval));
  };
}

export const earlierKey = (core: Core, key: Bytes, steps: number): Bytes =>
  steps === 0 ? key : core.hash.chain(key, steps).slice(-KEY_BYTES);

export const macKey = (core: Core, key: Bytes): Bytes =>
  core.hash.hmac([{ key, message: Uint8Array.of(1) }])[0]!;

export function authenticate(core: Core, derived: Bytes, prefix: Bytes, payload: Bytes): Bytes {
  return joined(prefix, core.hash.hmac([{ key: derived, message: joined(prefix, payload) }])[0]!);
}

export function checkMac(core: Core, derived: Bytes, bytes: Bytes, payload: Bytes) {
  const message = joined(bytes.slice(0, DISCLOSURE_BYTES), payload);
  return core.hash.hmacVerify([{ key: derived, message, tag: bytes.slice(DISCLOSURE_BYTES) }])[0]!;
}

export const keyIn = (bytes: Bytes): Bytes => bytes.slice(4, DISCLOSURE_BYTES);
export const intervalIn = (size: number) => (bytes: Bytes) =>
  bytes.length === size ? readUint(bytes, 0, 4) : undefined;
