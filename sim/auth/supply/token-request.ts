import type { RsaPrivateKey } from '../../../wasm/index.ts';
import type { Bytes } from '../../base/bytes.ts';

/** A precomputed value that signing will need: the RSA-FDH signature of `message` under `key`. */
export interface TokenRequest {
  /** A token signs once; a table entry any number of times. */
  kind: 'token' | 'entry';
  /** The same for the same value, and for no other. */
  name: string;
  /** Orders that share this function are made together. */
  key: () => RsaPrivateKey;
  message: () => Bytes;
  /** Whether its owner's keyring has it already. */
  known: () => boolean;
  /** The keyring's copy. If there is none it keeps `supplied`, or else makes the value at once. */
  obtain: (supplied?: Bytes) => Bytes;
}
