/** What every part of the core's contract shares. */

/** The check that a rejected authenticator failed. */
type Failure =
  | 'length' // it has the wrong number of bytes
  | 'range' // a number in it is outside its modulus, or its leaves are outside the tree
  | 'equation' // the verification equation does not hold
  | 'root' // a LoMoS proof climbs to another root
  | 'padding' // an aggregate has a padding bit set
  | 'top-bit' // an aggregate's x, or a value peeled from it, has its top bit set
  | 'empty-path' // an aggregate has no signer
  | 'mac'; // the tag differs

export type Check = 'ok' | Failure;

export interface Signed {
  message: Uint8Array;
  signature: Uint8Array;
}

export interface RsaPublicKey {
  readonly n: Uint8Array;
  readonly e: number;
  /** The core's own form of the key. */
  readonly prepared: Uint8Array;
}

export interface RsaPrivateKey {
  readonly publicKey: RsaPublicKey;
  readonly p: Uint8Array;
  readonly q: Uint8Array;
  /** The core's own form of the key. */
  readonly prepared: Uint8Array;
}

export interface AggregatePath {
  /** From the first signer to the last; all moduli have the same size. */
  hops: readonly { key: RsaPublicKey; message: Uint8Array }[];
  /** Empty if there are no hops. */
  signature: Uint8Array;
}
