/** The core's functions for the rival schemes; include/sigscope_rivals.h is their contract. */
import type { AggregatePath, Bytes, Check, RsaPrivateKey, RsaPublicKey, Signed } from './common-types.ts';

/** `lmrs-long` ignores each key's e, and uses the least prime above 2^(8k). */
export type SequentialDesign = 'neven' | 'lmrs' | 'lmrs-long';

/** Sequential aggregates that must be verified before they are extended. A path has at most 1024 hops. */
export interface Sequential {
  /** Throws if `before` has the wrong form, but does not verify it. */
  extend(design: SequentialDesign, key: RsaPrivateKey, before: AggregatePath, message: Bytes): Bytes;
  verify(design: SequentialDesign, items: readonly AggregatePath[]): Check[];
}

/** The product of one key's RSA-FDH signatures, of which there is at least one. */
export interface Condensed {
  combine(publicKey: RsaPublicKey, signatures: readonly Bytes[]): Bytes;
  verify(publicKey: RsaPublicKey, messages: readonly Bytes[], signature: Bytes): Check;
}

/** A token that signs twice gives away the key. */
interface TokenRequest {
  token: Bytes;
  message: Bytes;
}

/** Hash-sign-switch over RSA. A token is t ‖ s and a signature r ‖ s, k bytes each. */
export interface OnlineOffline {
  /** What a verifier prepares once for each key. */
  table(publicKey: RsaPublicKey): Bytes;
  /** φ(n), the only secret that the online step needs besides its token. */
  trapdoor(key: RsaPrivateKey): Bytes;
  /** One for each 32-byte seed. */
  tokens(key: RsaPrivateKey, seeds: readonly Bytes[]): Bytes[];
  sign(trapdoor: Bytes, items: readonly TokenRequest[]): Bytes[];
  verify(publicKey: RsaPublicKey, table: Bytes, items: readonly Signed[]): Check[];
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

interface DsaPrivateKey {
  readonly d: Bytes;
  readonly publicKey: DsaPublicKey;
}

/** DSA or ECDSA with SHA-256 in one group. Signatures are raw: r ‖ s. */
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
