import { expect, test } from 'vitest';
import { loadCore } from '../../wasm/index.ts';
import { flipBit, join, modPow, noise, seed, toBigInt, toBytes } from './support.ts';

const { rsa, aggregate } = await loadCore();

const K = 64;
const keys = Array.from({ length: 18 }, (_, i) => rsa.generate(seed(i), 8 * K, i % 2 ? 3 : 65537));
const hops = keys.map(({ publicKey }, i) => ({ key: publicKey, message: noise(7 * i, i) }));

/** Entry i holds the first i signers. */
const aggregates = [null];
for (const [signers, key] of keys.entries()) {
  const randomness = signers % 3 ? { prfSeed: seed(signers) } : { r: noise(16, signers) };
  const item = { aggregate: aggregates[signers], signers, message: hops[signers].message, randomness };
  aggregates.push(...aggregate.extend(key, [item]));
}

const check = (signers, signature) => aggregate.verify([{ hops: hops.slice(0, signers), signature }])[0];

test('each signer adds 129 bits, and every prefix of the path verifies', () => {
  for (let signers = 1; signers <= keys.length; signers++) {
    expect(aggregates[signers].length).toBe(K + 32 + Math.ceil((129 * signers) / 8));
    expect(check(signers, aggregates[signers])).toBe('ok');
  }
});

test('a given r travels as it is', () => {
  expect(aggregates[4].subarray(K + 32 + 48, K + 32 + 64)).toEqual(noise(16, 3));
});

test('every bit of an aggregate is covered', () => {
  const checks = Array.from({ length: 8 * aggregates[3].length }, (_, bit) =>
    check(3, flipBit(aggregates[3], bit)),
  );
  expect(checks).not.toContain('ok');
  expect(checks[0]).toBe('top-bit');
  expect(checks.slice(-5)).toEqual(Array(5).fill('padding'));
});

test('a rejection names its check', () => {
  const n = toBigInt(hops[0].key.n);
  const withX = (X) =>
    join(toBytes(BigInt.asUintN(8 * K - 1, X), K), noise(48), [X >> BigInt(8 * K - 1) ? 0x80 : 0]);
  expect(check(0, aggregates[1])).toBe('empty-path');
  expect(check(2, aggregates[1])).toBe('length');
  expect(check(1, join())).toBe('length');
  expect(check(1, withX(n))).toBe('range');
  expect(modPow(n - 1n, 65537n, n)).toBe(n - 1n);
  expect(check(1, withX(n - 1n))).toBe('top-bit');
  expect(check(1, withX(1n))).toBe('equation');
});

test('a signer extends an aggregate without verifying it, and the result stays invalid', () => {
  const item = { signers: 1, message: hops[1].message, randomness: { prfSeed: seed(1) } };
  const items = [aggregates[1], flipBit(aggregates[1], 8 * K)].map((old) => ({ ...item, aggregate: old }));
  const [good, bad] = aggregate.extend(keys[1], items);
  expect(good).toEqual(aggregates[2]);
  expect(check(2, bad)).toBe('equation');
});
