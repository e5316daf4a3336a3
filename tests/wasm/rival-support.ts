// What the rivals' tests need beyond the core's own support.
import { createPublicKey, generateKeyPairSync } from 'node:crypto';
import { join, modPow, toBigInt, toBytes } from './support.ts';

export function modInverse(a, n) {
  let [r, nextR, t, nextT] = [n, a % n, 0n, 1n];
  while (nextR !== 0n) [r, nextR, t, nextT] = [nextR, r % nextR, nextT, t - (r / nextR) * nextT];
  return ((t % n) + n) % n;
}

const SMALL_ODDS = Array.from({ length: 5000 }, (_, i) => BigInt(2 * i + 3));
const passesFermat = (n) => modPow(3n, n - 1n, n) === 1n;

/** LMRS’s long exponent. Node's own test of primes would take a minute at 4,096 bits. */
export function leastPrimeAbove(bits) {
  let e = (1n << BigInt(bits)) + 1n;
  while (!(SMALL_ODDS.every((d) => e % d !== 0n) && passesFermat(e))) e += 2n;
  return e;
}

/** A DER element, with a length of up to two bytes. */
export function der(tag, ...parts) {
  const body = join(...parts);
  const { length } = body;
  return join(
    [tag],
    length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255],
    body,
  );
}

export const derInteger = (value) => der(2, toBytes(value, (value.toString(2).length >> 3) + 1));

/** r ‖ s, with halves of any one length, as DER. */
export const derSignature = (raw) =>
  der(
    0x30,
    derInteger(toBigInt(raw.subarray(0, raw.length / 2))),
    derInteger(toBigInt(raw.subarray(raw.length / 2))),
  );

/** Node's r ‖ s, with its halves cut or padded to `half` bytes. */
export const withHalves = (raw, half) =>
  join(
    ...[raw.subarray(0, raw.length / 2), raw.subarray(raw.length / 2)].map((x) => toBytes(toBigInt(x), half)),
  );

/** A key pair of Node's own, its point, and a way to put another point in its place. */
export function nodeCurve(namedCurve, pointBytes) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve });
  const spki = publicKey.export({ type: 'spki', format: 'der' });
  const keyAt = (point) =>
    createPublicKey({
      key: Buffer.concat([spki.subarray(0, -pointBytes), point]),
      type: 'spki',
      format: 'der',
    });
  return { privateKey, point: spki.subarray(-pointBytes), keyAt };
}
