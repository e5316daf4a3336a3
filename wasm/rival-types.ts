/** The core's functions for the rival schemes; include/sigscope_rivals.h is their contract. */
import type { AggregatePath, Check, RsaPrivateKey, RsaPublicKey, Signed } from './common-types.ts';

/** `lmrs-long` ignores each key's e, and uses the least prime above 2^(8k). */
export type SequentialDesign = 'neven' | 'lmrs' | 'lmrs-long';

/** Sequential aggregates that must be verified before they are extended. A path has at most 1024 hops. */
export interface Sequential {
  /** Throws if `before` has the wrong form, but does not verify it. */
  extend(
    design: SequentialDesign,
    key: RsaPrivateKey,
    before: AggregatePath,
    message: Uint8Array,
  ): Uint8Array;
  verify(design: SequentialDesign, items: readonly AggregatePath[]): Check[];
}

/** The product of one key's RSA-FDH signatures, of which there is at least one. */
export interface Condensed {
  combine(publicKey: RsaPublicKey, signatures: readonly Uint8Array[]): Uint8Array;
  verify(publicKey: RsaPublicKey, messages: readonly Uint8Array[], signature: Uint8Array): Check;
}

/** A token that signs twice gives away the key. */
interface TokenRequest {
  token: Uint8Array;
  message: Uint8Array;
}

/** Hash-sign-switch over RSA. A token is t ‖ s and a signature r ‖ s, k bytes each. */
export interface OnlineOffline {
  /** What a verifier prepares once for each key. */
  table(publicKey: RsaPublicKey): Uint8Array;
  /** φ(n), the only secret that the online step needs besides its token. */
  trapdoor(key: RsaPrivateKey): Uint8Array;
  /** One for each 32-byte seed. */
  tokens(key: RsaPrivateKey, seeds: readonly Uint8Array[]): Uint8Array[];
  sign(trapdoor: Uint8Array, items: readonly TokenRequest[]): Uint8Array[];
  verify(publicKey: RsaPublicKey, table: Uint8Array, items: readonly Signed[]): Check[];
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
  readonly point: Uint8Array;
  /** The core's own form of the key. */
  readonly prepared: Uint8Array;
}

interface DsaPrivateKey {
  readonly d: Uint8Array;
  readonly publicKey: DsaPublicKey;
}

/** DSA or ECDSA with SHA-256 in one group. Signatures are raw: r ‖ s. */
export interface Dsa {
  generate(seed: Uint8Array): DsaPrivateKey;
  publicKey(point: Uint8Array): DsaPublicKey;
  /** k^-1 ‖ r for each 32-byte seed. */
  tokens(seeds: readonly Uint8Array[]): Uint8Array[];
  sign(key: DsaPrivateKey, items: readonly TokenRequest[]): Uint8Array[];
  /** Accepts a high s. */
  verify(publicKey: DsaPublicKey, items: readonly Signed[]): Check[];
}

export interface Rivals {
  readonly sequential: Sequential;
  readonly condensed: Condensed;
  readonly onlineOffline: OnlineOffline;
  readonly dsa: Readonly<Record<DsaGroup, Dsa>>;
}
