// The libraries to compare with. The page supplies them, because sim/ may not import them.
import type { Bytes } from '../../../base/bytes.ts';

/** An RSA private key, with the names that JSON Web Keys use. */
export type CrtKey = Record<'n' | 'e' | 'd' | 'p' | 'q' | 'dp' | 'dq' | 'qi', bigint>;

export interface Peers {
  hashWasm: { sha256: (data: Bytes) => Bytes };
  /** Computes x^d by the CRT, and checks the result with e. */
  gmpWasm: { privateOp: (key: CrtKey) => (x: Bytes) => Bytes };
  /** Both hash with SHA-256, and import their key once. */
  webCrypto: {
    pkcs1Signer: (key: CrtKey) => Promise<(message: Bytes) => Promise<ArrayBuffer>>;
    p256: (key: { d: Bytes; publicKey: { point: Bytes } }) => Promise<{
      sign: (message: Bytes) => Promise<ArrayBuffer>;
      verify: (message: Bytes, signature: Bytes) => Promise<boolean>;
    }>;
  };
}
