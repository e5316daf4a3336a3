/** The core's functions for the rival schemes; include/sigscope_rivals.h is their contract. */
import type { Bytes, Check, Signed } from './common-types.ts';

/** An RSA key of `Core.rsa`, as far as these functions read it. */
interface RsaPublic {
  readonly n: Bytes;
  readonly prepared: Bytes;
}

interface RsaPrivate {
  readonly publicKey: RsaPublic;
  readonly prepared: Bytes;
}

/** `lmrs-long` ignores each key's e, and uses the least prime above 2^(8k). */
export type SequentialDesign = 'neven' | 'lmrs' | 'lmrs-long';

export interface SequentialPath {
  /** From the first signer to the last: at most 1024, with moduli of one size. */
  hops: readonly { key: RsaPublic; message: Bytes }[];
  /** Empty if there are no hops. */
  signature: Bytes;
}

/** Sequential aggregates that must be verified before they are extended. */
export interface Sequential {
  /** Throws if `before` has the wrong form, but does not verify it. */
  extend(design: SequentialDesign, key: RsaPrivate, before: SequentialPath, message: Bytes): Bytes;
  verify(design: SequentialDesign, items: readonly SequentialPath[]): Check[];
}

/** The product of one key's RSA-FDH signatures, of which there is at least one. */
export interface Condensed {
  combine(publicKey: RsaPublic, signatures: readonly Bytes[]): Bytes;
  verify(publicKey: RsaPublic, messages: readonly Bytes[], signature: Bytes): Check;
}

/** A token that signs twice gives away the key. */
export interface TokenRequest {
  token: Bytes;
  message: Bytes;
}

/** Hash-sign-switch over RSA. A token is t ‖ s and a signature r ‖ s, k bytes each. */
export interface OnlineOffline {
  /** What a verifier prepares once for each key. */
  table(publicKey: RsaPublic): Bytes;
  /** φ(n), the only secret that the online step needs besides its token. */
  trapdoor(key: RsaPrivate): Bytes;
  /** One for each 32-byte seed. */
  tokens(key: RsaPrivate, seeds: readonly Bytes[]): Bytes[];
  sign(trapdoor: Bytes, items: readonly TokenRequest[]): Bytes[];
  verify(publicKey: RsaPublic, table: Bytes, items: readonly Signed[]): Check[];
}

export type DsaGroup =
  | 'secp160r1'
  | 'sect113r1'
  | 'sect131r1'
  | 'sect163r2'
  | 'sect163k1'
  | 'sect193r1'
  | 'sect233r1'
  | 'dsa-3072';

export interface DsaPublicKey {
  /** 04 ‖ x ‖ y on a curve; for DSA itself, the number y. */
  readonly point: Bytes;
  /** The core's own form of the key. */
  readonly prepared: Bytes;
}

export interface DsaPrivateKey {
  readonly d: Bytes;
  readonly publicKey: DsaPublicKey;
}

/** DSA or ECDSA with SHA-256 in one group, called as `Core.p256` is. Signatures are raw: r ‖ s. */
export interface Dsa {
  generate(seed: Bytes): DsaPrivateKey;
  publicKey(point: Bytes): DsaPublicKey;
  /** k^-1 ‖ r for each 32-byte seed. */
  tokens(seeds: readonly Bytes[]): Bytes[];
  sign(key: DsaPrivateKey, items: readonly TokenRequest[]): Bytes[];
  /** Accepts a high s. */
  verify(publicKey: DsaPublicKey, items: readonly Signed[]): Check[];
}

export interface Rivals {
  readonly sequential: Sequential;
  readonly condensed: Condensed;
  readonly onlineOffline: OnlineOffline;
  readonly dsa: Readonly<Record<DsaGroup, Dsa>>;
}
