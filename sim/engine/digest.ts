/** A 64-bit rolling hash of whole numbers. It tells runs apart; it does not resist an adversary. */
export interface Digest {
  high: number;
  low: number;
}

export const newDigest = (): Digest => ({ high: 0x6a09e667, low: 0x3c6ef372 });

function absorbWord(digest: Digest, word: number): void {
  const low = Math.imul(digest.low ^ word, 0x9e3779b1);
  const high = Math.imul(digest.high + (low ^ (low >>> 15)), 0x85ebca6b);
  digest.high = high ^ (high >>> 13);
  digest.low = (((low << 13) | (low >>> 19)) + digest.high) | 0;
}

/** The value must be a whole number below 2^53. */
export function absorb(digest: Digest, value: number): void {
  absorbWord(digest, value | 0);
  absorbWord(digest, (value / 0x1_0000_0000) | 0);
}

export function absorbText(digest: Digest, text: string): void {
  for (let i = 0; i < text.length; i++) absorbWord(digest, text.charCodeAt(i));
  absorbWord(digest, text.length);
}

export const digestHex = ({ high, low }: Digest): string =>
  [high, low].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
