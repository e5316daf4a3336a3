// The rivals built on RSA, against twins in BigInt.
import { describe, expect, test } from 'vitest';
import { loadCore } from '../../wasm/index.ts';
import { leastPrimeAbove, modInverse } from './rival-support.ts';
import { fdh, flipBit, join, modPow, noise, seed, sha256, toBigInt, toBytes, utf8 } from './support.ts';

const { rsa, sequential, condensed, onlineOffline } = await loadCore();

const NOTHING = new Uint8Array();
const totient = ({ p, q }) => (toBigInt(p) - 1n) * (toBigInt(q) - 1n);
const root = (key, x, e = BigInt(key.publicKey.e)) =>
  modPow(x, modInverse(e, totient(key)), toBigInt(key.publicKey.n));

function aggregateTwin(design, hops) {
  const k = hops[0].key.publicKey.n.length;
  const long = design === 'lmrs-long' ? leastPrimeAbove(8 * k) : undefined;
  let [c, x, h, bits] = [new Uint8Array(32), 0n, 0n, ''];
  for (const { key, message } of hops) {
    c = sha256(c, key.publicKey.n, toBytes(long ? 0 : key.publicKey.e, 4), message);
    h ^= toBigInt(sha256([0], c, toBytes(x, k)));
    const mask = fdh(design === 'neven' ? join([1], toBytes(h, 32)) : join([0], c), k);
    const whole = root(key, mask ^ x, long);
    bits += whole >> BigInt(8 * k - 1);
    x = BigInt.asUintN(8 * k - 1, whole);
  }
  const packed = bits.match(/.{1,8}/g).map((byte) => parseInt(byte.padEnd(8, '0'), 2));
  return join(toBytes(x, k), design === 'neven' ? toBytes(h, 32) : [], packed);
}

const route = Array.from({ length: 10 }, (_, i) => ({
  key: rsa.generate(seed(i), 512, i % 2 ? 3 : 65537),
  message: noise(11 * i, i),
}));
const publicly = (hops) => hops.map(({ key, message }) => ({ key: key.publicKey, message }));

describe.each(['neven', 'lmrs', 'lmrs-long'])('%s', (design) => {
  const extend = (earlier, signature, { key, message }) =>
    sequential.extend(design, key, { hops: publicly(earlier), signature }, message);
  const sign = (hops) =>
    hops.reduce((signature, hop, i) => extend(hops.slice(0, i), signature, hop), NOTHING);
  const verify = (hops, signature) => sequential.verify(design, [{ hops: publicly(hops), signature }])[0];

  test.each([1, 8, 10])('an aggregate of %i signers is its twin’s, and verifies', (signers) => {
    const hops = route.slice(0, signers);
    const signature = sign(hops);
    expect(signature).toEqual(aggregateTwin(design, hops));
    expect(verify(hops, signature)).toBe('ok');
  });

  test('each fault of form is named, and no other path fits', () => {
    const hops = route.slice(0, 3);
    const signature = sign(hops);
    expect(verify([], signature)).toBe('empty-path');
    expect(verify(hops, signature.slice(1))).toBe('length');
    expect(verify(hops, flipBit(signature, 0))).toBe('top-bit');
    expect(verify(hops, flipBit(signature, 8 * signature.length - 5))).toBe('padding');
    const others = [
      hops.slice(1),
      hops.slice(0, 2),
      hops.toReversed(),
      hops.with(0, { ...hops[0], message: utf8('x') }),
    ];
    for (const other of others) expect(verify(other, signature)).not.toBe('ok');
  });

  test('extending checks the form of what it is handed, and nothing else', () => {
    const [first, second] = route;
    const signature = sign([first]);
    expect(verify([first, second], extend([first], flipBit(signature, 77), second))).not.toBe('ok');
    for (const malformed of [signature.slice(1), flipBit(signature, 0)]) {
      expect(() => extend([first], malformed, second)).toThrow('must fit its number of signers');
    }
    const larger = { key: rsa.generate(seed('larger'), 704, 3), message: NOTHING };
    expect(() => extend([first], signature, larger)).toThrow('same size');
    expect(() => verify(new Array(1025).fill(first), signature)).toThrow('at most 1024 signers');
  });
});

test('a condensed signature is the product of the signatures, and needs exactly their messages', () => {
  const key = rsa.generate(seed('condensed'), 704, 3);
  const n = toBigInt(key.publicKey.n);
  for (const count of [1, 2, 3, 8, 33]) {
    const messages = Array.from({ length: count }, (_, i) => noise(i, count));
    const product = condensed.combine(key.publicKey, rsa.sign(key, messages));
    expect(modPow(toBigInt(product), 3n, n)).toBe(messages.reduce((x, m) => (x * fdh(m, 88)) % n, 1n));
    expect(condensed.verify(key.publicKey, messages, product)).toBe('ok');
    expect(condensed.verify(key.publicKey, [...messages, NOTHING], product)).toBe('equation');
    expect(condensed.verify(key.publicKey, messages, key.publicKey.n)).toBe('range');
  }
  expect(() => condensed.verify(key.publicKey, [], toBytes(1n, 88))).toThrow('at least one message');
});

describe.each([512, 704, 1024])('online/offline at %i bits', (bits) => {
  const k = bits / 8;
  const key = rsa.generate(seed('switch'), bits, 65537);
  const [n, phi] = [toBigInt(key.publicKey.n), totient(key)];
  const g = fdh(join([0], key.publicKey.n), k);
  const tokens = onlineOffline.tokens(key, [0, 1, 2, 3, 4, 5].map(seed));
  const requests = tokens.map((token, i) => ({ token, message: noise(20 * i) }));
  const signatures = onlineOffline.sign(onlineOffline.trapdoor(key), requests);
  const table = onlineOffline.table(key.publicKey);
  const verify = (message, signature) =>
    onlineOffline.verify(key.publicKey, table, [{ message, signature }])[0];

  test('a signature is its twin’s, and verifies', () => {
    requests.forEach(({ token, message }, i) => {
      const t = toBigInt(token.subarray(0, k));
      const r = (((t - (toBigInt(sha256(message)) << BigInt(bits))) % phi) + phi) % phi;
      const s = root(key, fdh(join([1], toBytes(modPow(g, t, n), k)), k));
      expect(signatures[i]).toEqual(join(toBytes(r, k), toBytes(s, k)));
      expect(verify(message, signatures[i])).toBe('ok');
    });
  });

  test('each failed check is named', () => {
    const [{ message }, signature] = [requests[1], signatures[1]];
    expect(verify(requests[2].message, signature)).toBe('equation');
    expect(verify(message, join(key.publicKey.n, signature.subarray(k)))).toBe('range');
    expect(verify(message, join(signature.subarray(0, k), toBytes(0n, k)))).toBe('range');
    expect(verify(message, signature.subarray(1))).toBe('length');
  });
});
