// What a scheme declares about itself at given parameters, for comparison. The qualities are rows 2 to 8 of
// Table I in the RA paper; its other rows follow from sizes and prices.

export type Degree = 'yes' | 'partly' | 'no';

export interface Qualities {
  /** Whether its cost stays the same however many receivers there are. */
  scalable: Degree;
  /** Whether one public key lasts, so that no new ones need be sent. */
  lastingKey: Degree;
  /** Whether it works without synchronised clocks or senders. */
  clockFree: Degree;
  /** Whether a message is sent and judged at once, with no buffering or later disclosure. */
  immediate: Degree;
  /** Whether an authenticator stays hard to forge however long the adversary has. */
  timeless: Degree;
  /** Whether a message can be judged whatever else was lost. */
  lossTolerant: Degree;
}

export interface Traits {
  /** The base-2 logarithm of the work of the best known classical forgery. */
  securityBits: number;
  /** Set if no quantum algorithm is known to forge it. A scheme that rests on a base signature needs that to be so too. */
  postQuantum?: boolean;
  /** For DSA and ECDSA: the group of the public key that a certificate carries, such as P-256. */
  keyGroup?: string;
  /** How it can be forged with next to no work, if it can. */
  broken?: string;
  /** The size for a typical message of the stream. Control traffic is not included. */
  authenticatorBytes: number;
  /** The size of the keys, tables and pools for one stream. It is null for a user's scheme, which does not say. */
  signerBytes: number | null;
  verifierBytes: number;
  qualities: Qualities;
}

/** The qualities of an ordinary signature. */
export const PLAIN: Qualities = {
  scalable: 'yes',
  lastingKey: 'yes',
  clockFree: 'yes',
  immediate: 'yes',
  timeless: 'yes',
  lossTolerant: 'yes',
};

/** Why a scheme that rests on this base is broken, if the base is. */
export const brokenBy = (base?: Traits): string | undefined =>
  base?.broken && `Its base is broken. ${base.broken}`;

/** NIST SP 800-131A allows no new signature below this. */
const LEAST_SOUND_BITS = 112;

export interface Caution {
  level: 'weak' | 'broken';
  reason: string;
}

/** A scheme that adds no bytes claims no security, so it needs no warning. */
export function cautionOf({ broken, securityBits, authenticatorBytes }: Traits): Caution | null {
  if (authenticatorBytes === 0) return null;
  if (broken !== undefined) return { level: 'broken', reason: broken };
  const reason = `It has about ${Math.floor(securityBits)} bits of security, where ${LEAST_SOUND_BITS} is today’s least.`;
  return securityBits < LEAST_SOUND_BITS ? { level: 'weak', reason } : null;
}

/** 1024, 2048 and 3072 are from NIST SP 800-57; the others follow the number field sieve's cost between them. */
const MODULUS_SECURITY = new Map([
  [512, 56],
  [704, 67],
  [1024, 80],
  [1536, 98],
  [2048, 112],
  [2240, 115],
  [3072, 128],
  [4096, 146],
]);

export const modulusSecurity = (modulusBits: number): number => MODULUS_SECURITY.get(modulusBits)!;
