/**
 * The core's contract as TypeScript sees it.
 *
 * Calls take batches and answer in order. Returned bytes are copies that the caller owns. A bad signature is an
 * ordinary result, a `Check`; misuse throws a `RangeError`; a private operation that fails its fault check throws
 * an `Error`. Keys are ordinary objects that need no freeing; treat their bytes as read-only.
 */

import type { AggregatePath, Check, RsaPrivateKey, RsaPublicKey, Signed } from './common-types.ts';
import type { Dsa, Rivals } from './rival-types.ts';

export type * from './common-types.ts';

export interface Hash {
  sha256(data: Uint8Array): Uint8Array;
  /** The digests, joined, of the consecutive `itemBytes`-byte items of `data`. */
  sha256Batch(data: Uint8Array, itemBytes: number): Uint8Array;
  /** H(start), H(H(start)), … joined: `steps` values, at most 2^20. */
  chain(start: Uint8Array, steps: number): Uint8Array;
  /**
   * Takes each of the joined values its own number of steps along a chain: value = H(salt ‖ value), cut to the
   * value's size. The last of the joined salts is used first.
   */
  walk(values: Uint8Array, steps: readonly number[], salts?: Uint8Array, saltBytes?: number): Uint8Array;
  hmac(items: readonly { key: Uint8Array; message: Uint8Array }[]): Uint8Array[];
  /** Tags are the full 32 bytes. */
  hmacVerify(items: readonly { key: Uint8Array; message: Uint8Array; tag: Uint8Array }[]): Check[];
}

/**
 * n is odd, with its top bit set and 32 to 512 bytes, a multiple of 4. Within a batch all numbers have the same
 * length; a and b need not be below n.
 */
export interface Bignum {
  /** a · b mod n. */
  multiply(items: readonly { a: Uint8Array; b: Uint8Array; n: Uint8Array }[]): Uint8Array[];
  /** a ^ b mod n. */
  power(items: readonly { a: Uint8Array; b: Uint8Array; n: Uint8Array }[]): Uint8Array[];
}

/** Moduli have 512, 704, 1024, 1536, 2048, 2240, 3072 or 4096 bits, that is k bytes; e is 3 or 65537. */
export interface Rsa {
  /** The same 32-byte seed, size and exponent always give the same key. */
  generate(seed: Uint8Array, modulusBits: number, e: number): RsaPrivateKey;
  publicKey(n: Uint8Array, e: number): RsaPublicKey;
  /** p and q have k/2 bytes each. */
  privateKey(p: Uint8Array, q: Uint8Array, e: number): RsaPrivateKey;
  /** x^d mod n for each k-byte x below n, checked with the public exponent. */
  privateOp(key: RsaPrivateKey, values: readonly Uint8Array[]): Uint8Array[];
  /** FDH(m)^d mod n. */
  sign(key: RsaPrivateKey, messages: readonly Uint8Array[]): Uint8Array[];
  verify(publicKey: RsaPublicKey, items: readonly Signed[]): Check[];
}

/** Rapid Authentication. Tokens and entries are plain k-byte big-endian numbers. */
export interface Ra {
  /** `epoch` is the first 0 to 6 parts of the time; each nonce is as long as the salt. */
  tokens(
    key: RsaPrivateKey,
    salt: Uint8Array,
    epoch: readonly number[],
    nonces: readonly Uint8Array[],
  ): Uint8Array[];
  timeEntries(key: RsaPrivateKey, items: readonly { index: number; part: number }[]): Uint8Array[];
  fieldEntries(key: RsaPrivateKey, items: readonly { index: number; value: Uint8Array }[]): Uint8Array[];
  /** nonce ‖ the product of the token and the entries, mod n. */
  sign(
    publicKey: RsaPublicKey,
    items: readonly { nonce: Uint8Array; token: Uint8Array; entries: readonly Uint8Array[] }[],
  ): Uint8Array[];
  /** `time` is the seven parts, from the year to the millisecond. */
  verify(
    publicKey: RsaPublicKey,
    stream: { salt: Uint8Array; epochParts: number },
    items: readonly { time: readonly number[]; fields: readonly Uint8Array[]; signature: Uint8Array }[],
  ): Check[];
}

/** `length` bits, most significant first, zero-padded to exactly ⌈length / 8⌉ bytes. */
export interface Bits {
  bytes: Uint8Array;
  length: number;
}

export interface LomosTree {
  readonly root: Uint8Array;
  /** Keeps no state: the caller sees to it that no leaf reveals two nonces. */
  prove(items: readonly { offset: number; message: Bits }[]): Uint8Array[];
  /** Returns the tree's memory to the core. Proving afterwards throws. */
  free(): void;
}

/** Heights run from 2 to 18. */
export interface Lomos {
  tree(seed: Uint8Array, height: number): LomosTree;
  verify(root: Uint8Array, height: number, items: readonly { message: Bits; proof: Uint8Array }[]): Check[];
}

export interface AggregateExtension {
  /** Null for the first signer. */
  aggregate: Uint8Array | null;
  /** How many signers the aggregate already holds. */
  signers: number;
  message: Uint8Array;
  /** The signer's PRF seed, or 16 random bytes. */
  randomness: { prfSeed: Uint8Array } | { r: Uint8Array };
}

/** Sequential aggregates with lazy verification. */
export interface Aggregate {
  /** Throws on an aggregate of the wrong length or whose x has its top bit set. It checks nothing else. */
  extend(key: RsaPrivateKey, items: readonly AggregateExtension[]): Uint8Array[];
  verify(items: readonly AggregatePath[]): Check[];
}

/** `fma` needs an engine whose relaxed SIMD fuses; `simd128` runs everywhere. Their results are the same. */
export type Build = 'fma' | 'simd128';

export interface Core extends Rivals {
  readonly build: Build;
  readonly hash: Hash;
  readonly bignum: Bignum;
  readonly rsa: Rsa;
  readonly ra: Ra;
  readonly lomos: Lomos;
  readonly aggregate: Aggregate;
  readonly p256: Dsa;
}
