import type { RsaPrivateKey } from '../../../wasm/index.ts';
import type { Bytes } from '../../base/bytes.ts';

/** A precomputed value that signing will need: the RSA-FDH signature of `message` under `key`. */
export interface TokenRequest {
  /** A token is used once. A table entry may be used any number of times. */
  kind: 'token' | 'entry';
  /** Identifies the value: two requests have the same name only if they are for the same value. */
  name: string;
  /** Requests that share this function are signed in one batch. */
  key: () => RsaPrivateKey;
  message: () => Bytes;
  /** Whether its owner's keyring has it already. */
  known: () => boolean;
  /** Returns the keyring's copy. If the keyring has none, it stores `supplied`, or else computes the value at once. */
  obtain: (supplied?: Bytes) => Bytes;
}
