// Steers the next signer of a path into signing a message that it never saw.
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { uintBytes, type Bytes } from '../../../base/bytes.ts';
import { fdh, xor, type KnownPublicKey } from './rsa.ts';

const H_BYTES = 32;
const R_BYTES = 16;

interface Situation {
  /** The adversary's own hop, which is the first, and its valid aggregate. */
  own: { key: KnownPublicKey; message: Bytes; aggregate: Bytes };
  victim: KnownPublicKey;
  asked: Bytes;
  wanted: Bytes;
  /** The victim adds `asked` to an aggregate, unless it refuses. */
  oracle: (aggregate: Bytes) => Bytes | undefined;
}

/** Returns what the victim xors into the aggregate, and where, if it signs `message` with the nonce `r`. */
type Masking = (situation: Situation, message: Bytes, r: Bytes) => { at: number; mask: Bytes };

const keyBytes = ({ n, e }: KnownPublicKey) => concatBytes(n, uintBytes(e, 4));
const tagged = (tag: number, ...parts: Bytes[]) => concatBytes(Uint8Array.of(tag), ...parts);
const xOf = ({ own }: Situation) => own.aggregate.subarray(0, own.key.n.length);

function chain({ own, victim }: Situation, message: Bytes): Bytes {
  const first = sha256(concatBytes(new Uint8Array(H_BYTES), keyBytes(own.key), own.message));
  return sha256(concatBytes(first, keyBytes(victim), message));
}

const MASKINGS: Record<string, Masking> = {
  lmrs: (given, message) => ({ at: 0, mask: fdh(tagged(0, chain(given, message)), xOf(given).length) }),
  neven: (given, message) => ({
    at: xOf(given).length,
    mask: sha256(tagged(0, chain(given, message), xOf(given))),
  }),
  'lazy-aggregate': (given, message, r) => ({
    at: xOf(given).length,
    mask: sha256(tagged(0, sha256(keyBytes(given.victim)), r, tagged(1, xOf(given)), message)),
  }),
};

/** Returns the victim's r, which follows x, h and the first signer's r. It is empty if the scheme has none. */
export const secondR = (aggregate: Bytes, k: number): Bytes =>
  aggregate.subarray(k + H_BYTES + R_BYTES, k + H_BYTES + 2 * R_BYTES);

export function steer(design: string, situation: Situation) {
  const { own, victim, asked, wanted, oracle } = situation;
  // The adversary first makes an honest request, to see which r the victim picks.
  const honest = oracle(own.aggregate)!;
  const r = secondR(honest, victim.n.length);
  const { at, mask } = MASKINGS[design]!(situation, asked, r);
  const difference = xor(mask, MASKINGS[design]!(situation, wanted, r).mask);
  const bent = own.aggregate.slice();
  bent.set(xor(bent.slice(at, at + mask.length), difference), at);
  const answer = oracle(bent);
  const forgery = (answer ?? honest).slice();
  secondR(forgery, victim.n.length).set(r);
  return { honest, difference, bent, answer, forgery };
}
