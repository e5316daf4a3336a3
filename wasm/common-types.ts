/** What every part of the core's contract shares. */

export type Bytes = Uint8Array;

/** The check that a rejected authenticator failed. */
export type Failure =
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
  message: Bytes;
  signature: Bytes;
}
