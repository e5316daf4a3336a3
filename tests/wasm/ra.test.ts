import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadCore } from '../../wasm/index.ts';
import { asModulus, edgy, flipBit, holds, join, noise, RSA_SIZES, seed, toBytes } from './support.ts';

const { rsa, ra } = await loadCore();

const nonce = noise(16, 'nonce');

function expectProduct(factors, n, k) {
  const [token, ...entries] = factors.map((x) => toBytes(x, k));
  const product = factors.reduce((x, y) => (x * y) % n);
  const signatures = ra.sign(rsa.publicKey(toBytes(n, k), 3), [{ nonce, token, entries }]);
  expect(signatures).toEqual([join(nonce, toBytes(product, k))]);
}

test.each(RSA_SIZES)('a signature is the product of its factors, at %i bits', (bits) => {
  holds(20, edgy(bits), fc.array(edgy(bits), { minLength: 1 }), (x, factors) => {
    const n = asModulus(x, bits);
    expectProduct(
      factors.map((factor) => (factor % (n - 1n)) + 1n),
      n,
      bits / 8,
    );
  });
});

test('the powers of R are repaid for any number of factors', () => {
  const n = (1n << 512n) - 569n;
  for (const count of [...Array(140).keys(), 255, 256, 257, 2000, 20_000]) {
    expectProduct(
      Array.from({ length: count + 1 }, (_, i) => n - 2n - BigInt(i)),
      n,
      64,
    );
  }
});

const usualKey = rsa.generate(seed('ra'), 512, 65537);
const salt = noise(16, 'salt');
const time = [2028, 2, 29, 23, 59, 59, 999];

function sign(epochParts, fields, key = usualKey) {
  const [token] = ra.tokens(key, salt, time.slice(0, epochParts), [nonce]);
  const entries = [
    ...ra.timeEntries(key, time.map((part, index) => ({ index, part })).slice(epochParts)),
    ...ra.fieldEntries(
      key,
      fields.map((value, index) => ({ index, value })),
    ),
  ];
  return ra.sign(key.publicKey, [{ nonce, token, entries }])[0];
}

test.each([3, 65537])('with e = %i, any number of factors verifies, and the last one counts', (e) => {
  const key = rsa.generate(seed('ra'), 512, e);
  for (let count = 0; count < 34; count++) {
    const fields = Array.from({ length: count }, (_, i) => Uint8Array.of(i));
    const good = { time, fields, signature: sign(6, fields, key) };
    const longer = { ...good, fields: [...fields, join()] };
    expect(ra.verify(key.publicKey, { salt, epochParts: 6 }, [good, longer])).toEqual(['ok', 'equation']);
  }
});

test('a kept hash serves only its own entry and modulus size', () => {
  const keys = [usualKey, rsa.generate(seed('ra'), 704, 3)];
  // Field 0 with 16, and field 16 with 0, are kept in the same place; so are an empty field 0 and field 16 with 240.
  const messages = [
    [[16], [0]],
    [[0], [16]],
    [[], [240]],
    [[0, 16], [0]],
  ].map(([first, last]) => [first, ...Array(15).fill([0]), last].map((bytes) => join(bytes)));
  for (const [signed, fields] of messages.entries()) {
    for (const key of keys) {
      const signature = sign(3, fields, key);
      const items = messages.map((claimed) => ({ time, fields: claimed, signature }));
      expect(ra.verify(key.publicKey, { salt, epochParts: 3 }, items)).toEqual(
        messages.map((_, i) => (i === signed ? 'ok' : 'equation')),
      );
    }
  }
});

test.each([0, 1, 2, 3, 4, 5, 6])('with %i epoch parts, every part of the time is covered', (epochParts) => {
  const signature = sign(epochParts, []);
  const times = [time, ...time.map((part, i) => time.with(i, part - 1))];
  const checks = ra.verify(
    usualKey.publicKey,
    { salt, epochParts },
    times.map((t) => ({ time: t, fields: [], signature })),
  );
  expect(checks).toEqual(['ok', ...Array(7).fill('equation')]);
});

test('a message of many fields verifies, and a rejection names its check', () => {
  const fields = Array.from(noise(1500), (byte) => Uint8Array.of(byte));
  const good = { time, fields, signature: sign(3, fields) };
  const cases = [
    ['ok', {}],
    ['equation', { fields: fields.with(1499, flipBit(fields[1499], 7)) }],
    ['equation', { fields: fields.slice(0, -1) }],
    ['equation', { signature: flipBit(good.signature, 0) }],
    ['length', { signature: good.signature.subarray(1) }],
    ['range', { signature: join(nonce, usualKey.publicKey.n) }],
    ['range', { signature: join(nonce, toBytes(0, 64)) }],
    ['range', { time: time.with(6, 999 + 65536) }],
  ];
  const items = cases.map(([, change]) => ({ ...good, ...change }));
  expect(ra.verify(usualKey.publicKey, { salt, epochParts: 3 }, items)).toEqual(
    cases.map(([check]) => check),
  );
  expect(ra.verify(usualKey.publicKey, { salt: flipBit(salt, 0), epochParts: 3 }, [good])).toEqual([
    'equation',
  ]);
});
