import { checkPrimeSync } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { loadCore } from '../../wasm/index.ts';
import {
  edgy,
  fdh,
  flipBit,
  holds,
  join,
  modPow,
  noise,
  RSA_SIZES,
  seed,
  toBigInt,
  toBytes,
} from './support.ts';

const { rsa, ra, aggregate } = await loadCore();

describe.each(RSA_SIZES.flatMap((bits) => [3, 65537].map((e) => [bits, e])))('%i bits, e = %i', (bits, e) => {
  const k = bits / 8;
  const key = rsa.generate(seed(bits), bits, e);
  const [p, q, n] = [key.p, key.q, key.publicKey.n].map(toBigInt);
  const forward = (s) => modPow(toBigInt(s), BigInt(e), n);

  test('the modulus has exactly that size and two prime factors that suit e', () => {
    expect(n.toString(2)).toHaveLength(bits);
    expect(p * q).toBe(n);
    expect(p).not.toBe(q);
    for (const prime of [p, q]) {
      expect(checkPrimeSync(prime)).toBe(true);
      expect(prime % BigInt(e)).not.toBe(1n);
    }
  });

  test('the private operation inverts the public one, whichever prime is the larger', () => {
    const values = [0n, 1n, n - 1n, p, q, n - p, toBigInt(noise(k)) % n];
    const encoded = values.map((x) => toBytes(x, k));
    const roots = rsa.privateOp(key, encoded);
    expect(roots.map(forward)).toEqual(values);
    expect(roots.every((root) => toBigInt(root) < n)).toBe(true);
    expect(rsa.privateOp(rsa.privateKey(key.q, key.p, e), encoded)).toEqual(roots);
    holds(5, edgy(bits), (x) => forward(rsa.privateOp(key, [toBytes(x % n, k)])[0]) === x % n);
  });

  test('a signature is the root of the full-domain hash, and verifies', () => {
    const message = noise(100);
    const [signature] = rsa.sign(key, [message]);
    expect(forward(signature)).toBe(fdh(message, k));
    expect(rsa.verify(rsa.publicKey(key.publicKey.n, e), [{ message, signature }])).toEqual(['ok']);
  });
});

const key = rsa.generate(seed('key'), 512, 3);

test('a key depends on its seed, size and exponent, and on nothing else', () => {
  expect(rsa.generate(seed('key'), 512, 3)).toEqual(key);
  const others = [rsa.generate(seed('other'), 512, 3), rsa.generate(seed('key'), 512, 65537)];
  const primes = [key, ...others].flatMap(({ p, q }) => [p, q].map(toBigInt));
  expect(new Set(primes).size).toBe(6);
});

test('the full-domain hash is right wherever the counter falls in a block', () => {
  const messages = Array.from({ length: 130 }, (_, length) => noise(length));
  const n = toBigInt(key.publicKey.n);
  expect(rsa.sign(key, messages).map((s) => modPow(toBigInt(s), 3n, n))).toEqual(
    messages.map((m) => fdh(m, 64)),
  );
});

test('a rejection names its check', () => {
  const message = noise(10);
  const [good] = rsa.sign(key, [message]);
  const signatures = [
    good,
    flipBit(good, 511),
    good.subarray(1),
    join([0], good),
    toBytes(0, 64),
    key.publicKey.n,
  ];
  const checks = rsa.verify(
    key.publicKey,
    signatures.map((signature) => ({ message, signature })),
  );
  expect(checks).toEqual(['ok', 'equation', 'length', 'length', 'range', 'range']);
  expect(rsa.verify(key.publicKey, [{ message: flipBit(message, 0), signature: good }])).toEqual([
    'equation',
  ]);
});

describe('with one bit of a CRT exponent changed', () => {
  // For e = 3 the exponent is (2p - 1) / 3, and the prepared key holds it least significant byte first.
  function damaged(prime) {
    const exponent = toBytes((2n * toBigInt(prime) - 1n) / 3n, 32).reverse();
    const at = Buffer.from(key.prepared).indexOf(exponent);
    expect(at).toBeGreaterThan(0);
    return { ...key, prepared: flipBit(key.prepared, 8 * at + 100) };
  }

  const bytes = noise(16);
  const first = { aggregate: null, signers: 0, message: bytes, randomness: { r: bytes } };

  test.each([
    ['privateOp', (bad) => rsa.privateOp(bad, [toBytes(2, 64)])],
    ['sign', (bad) => rsa.sign(bad, [bytes])],
    ['tokens', (bad) => ra.tokens(bad, bytes, [], [bytes])],
    ['timeEntries', (bad) => ra.timeEntries(bad, [{ index: 6, part: 1 }])],
    ['fieldEntries', (bad) => ra.fieldEntries(bad, [{ index: 0, value: bytes }])],
    ['extend', (bad) => aggregate.extend(bad, [first])],
  ])('%s withholds its result', (_, operate) => {
    expect(operate(key)).toHaveLength(1);
    for (const bad of [damaged(key.p), damaged(key.q)]) {
      expect(() => operate(bad)).toThrow(/failed its fault check/);
      expect(() => operate(bad)).not.toThrow(RangeError);
    }
  });
});
