import { expect, test } from 'vitest';
import { loadCore } from '../../wasm/index.ts';
import { flipBit, join, noise, seed, sha256, toBytes } from './support.ts';

const core = await loadCore();
const { hash, bignum, rsa, ra, lomos, aggregate, p256 } = core;

const s = seed('boundary');
const key = rsa.generate(s, 512, 3);
const { publicKey } = key;
const { n } = publicKey;
const one = toBytes(1, 64);
const tree = lomos.tree(s, 4);
const ecKey = p256.generate(s);
const [token] = p256.tokens([s]);
const time = [2026, 1, 1, 0, 0, 0, 0];
const bit = { bytes: join([0x80]), length: 1 };
const first = { aggregate: null, signers: 0, message: s, randomness: { prfSeed: s } };
const [single] = aggregate.extend(key, [first]);
// 2^256 - 189 is a prime that is 1 mod 3.
const below = (gap) => toBytes(2n ** 256n - gap, 32);

const extend = (change) => aggregate.extend(key, [{ ...first, ...change }]);
const prove = (change) => tree.prove([{ offset: 0, message: bit, ...change }]);
const raSign = (change) => ra.sign(publicKey, [{ nonce: s, token: one, entries: [], ...change }]);
const raVerify = (epochParts, change) =>
  ra.verify(publicKey, { salt: s, epochParts }, [{ time, fields: [], signature: s, ...change }]);
const path = (...keys) => ({ hops: keys.map((hop) => ({ key: hop, message: s })), signature: s });

test.each([
  ['whole number of non-empty items', () => hash.sha256Batch(noise(33), 32)],
  ['whole number of non-empty items', () => hash.sha256Batch(noise(32), 0)],
  ['itemBytes must be a whole number', () => hash.sha256Batch(noise(32), 2 ** 32 + 32)],
  ['must start from 32 bytes', () => hash.chain(noise(31), 1)],
  ['at most 2^20 steps', () => hash.chain(s, 2 ** 20 + 1)],
  ['steps must be a whole number', () => hash.chain(s, -1)],
  ['32 to 512 bytes', () => bignum.power([{ a: noise(516), b: noise(516), n: noise(516) }])],
  ['32 to 512 bytes', () => bignum.power([{ a: join(), b: join(), n: join() }])],
  ['the same length', () => bignum.multiply([{ a: s, b: one, n }])],
  ['must be odd', () => bignum.multiply([{ a: one, b: one, n: flipBit(n, 511) }])],
  ['top bit set', () => bignum.multiply([{ a: one, b: one, n: one }])],
  ['seed must have 32 bytes', () => rsa.generate(noise(31), 512, 3)],
  ['modulus must have 512, 704', () => rsa.generate(s, 768, 3)],
  ['modulus must have 512, 704', () => rsa.generate(s, 2 ** 31, 3)],
  ['modulusBits must be a whole number', () => rsa.generate(s, 512.5, 3)],
  ['must be 3 or 65537', () => rsa.generate(s, 512, 17)],
  ['modulus must have 512, 704', () => rsa.publicKey(join(), 3)],
  ['modulus must have 512, 704', () => rsa.publicKey(join([0], n), 3)],
  ['top bit set', () => rsa.publicKey(flipBit(n, 0), 3)],
  ['must be odd', () => rsa.publicKey(flipBit(n, 511), 3)],
  ['must have the same length', () => rsa.privateKey(key.p, key.q.subarray(1), 3)],
  ['must differ', () => rsa.privateKey(key.p, key.p, 3)],
  ['must be odd', () => rsa.privateKey(key.p, below(2n), 3)],
  ['top bit set', () => rsa.privateKey(key.p, toBytes(5, 32), 3)],
  ['must be prime', () => rsa.privateKey(key.p, below(5n), 65537)],
  ['e is not invertible', () => rsa.privateKey(key.p, below(189n), 3)],
  ['as long as the modulus', () => rsa.privateOp(key, [one, s])],
  ['below the modulus', () => rsa.privateOp(key, [n])],
  ['not a prepared RSA private key', () => rsa.sign({ ...key, prepared: publicKey.prepared }, [s])],
  ['not a prepared RSA public key', () => rsa.verify(ecKey.publicKey, [])],
  ['modulus must have 512, 704', () => rsa.verify({ prepared: noise(publicKey.prepared.length) }, [])],
  ['output buffer has the wrong length', () => rsa.sign({ ...key, publicKey: { n: s } }, [s])],
  ['salt must not be empty', () => ra.tokens(key, join(), [], [])],
  ['as long as the salt', () => ra.tokens(key, s, [], [noise(16)])],
  ['at most 6 parts', () => ra.tokens(key, s, time, [s])],
  ['outside its range', () => ra.tokens(key, s, [1969], [s])],
  ['index must be 0 to 6', () => ra.timeEntries(key, [{ index: 7, part: 0 }])],
  ['outside its range', () => ra.timeEntries(key, [{ index: 6, part: 1000 }])],
  ['below 65536', () => ra.fieldEntries(key, [{ index: 65536, value: s }])],
  ['nonce must not be empty', () => raSign({ nonce: join() })],
  ['as long as the modulus', () => raSign({ token: s })],
  ['below the modulus', () => raSign({ entries: [one, n] })],
  ['at most 6 parts', () => raVerify(7)],
  ['must have 7 parts', () => raVerify(3, { time: time.slice(1) })],
  ['a part of the time must be a whole number', () => raVerify(3, { time: time.with(0, NaN) })],
  ['at most 65536 fields', () => raVerify(3, { fields: Array(65537).fill(s) })],
  ['height must be 2 to 18', () => lomos.tree(s, 1)],
  ['height must be 2 to 18', () => lomos.tree(s, 19)],
  ['seed must have 32 bytes', () => lomos.tree(noise(33), 4)],
  ["past the tree's last leaf", () => prove({ offset: 14 })],
  ["past the tree's last leaf", () => prove({ offset: 2 ** 32 - 1 })],
  ['offset must be a whole number', () => prove({ offset: 0.5 })],
  ['at least one bit', () => prove({ message: { bytes: join(), length: 0 } })],
  ['just enough bytes', () => prove({ message: { ...bit, length: 9 } })],
  ['padding bits must be zero', () => prove({ message: { ...bit, bytes: join([0x81]) } })],
  ['root must have 32 bytes', () => lomos.verify(noise(31), 4, [])],
  ['height must be 2 to 18', () => lomos.verify(s, 32, [])],
  ['just enough bytes', () => lomos.verify(s, 4, [{ message: { ...bit, length: 2 ** 32 - 1 }, proof: s }])],
  ['wrong length for its number of signers', () => extend({ signers: 1 })],
  ['wrong length for its number of signers', () => extend({ aggregate: single })],
  ['wrong length for its number of signers', () => extend({ aggregate: single, signers: 2 })],
  ['at most 65535 signers', () => extend({ signers: 2 ** 32 - 1 })],
  ['top bit clear', () => extend({ aggregate: flipBit(single, 0), signers: 1 })],
  ['PRF seed of 32 bytes or an r of 16', () => extend({ randomness: { r: s } })],
  ['PRF seed of 32 bytes or an r of 16', () => extend({ randomness: { prfSeed: noise(16) } })],
  ['the same size', () => aggregate.verify([path(publicKey, rsa.generate(s, 704, 3).publicKey)])],
  ['seed must have 32 bytes', () => p256.generate(join())],
  ['seed must have 32 bytes', () => p256.tokens([s, noise(16)])],
  ['65 bytes and begin with 04', () => p256.publicKey(ecKey.publicKey.point.subarray(0, 33))],
  ['65 bytes and begin with 04', () => p256.publicKey(flipBit(ecKey.publicKey.point, 6))],
  ['d must have 32 bytes', () => p256.sign({ d: toBytes(0, 32) }, [{ token, message: s }])],
  ['token must have 64 bytes', () => p256.sign(ecKey, [{ token: s, message: s }])],
  ['both halves of a token', () => p256.sign(ecKey, [{ token: one, message: s }])],
  ['not a prepared P-256 public key', () => p256.verify(publicKey, [])],
])('misuse %# is refused with "%s"', (cause, misuse) => {
  expect(misuse).toThrow(RangeError);
  expect(misuse).toThrow(cause);
  expect(hash.sha256(s)).toEqual(sha256(s));
});

test('the core is loaded once', async () => {
  expect(await loadCore()).toBe(core);
});

test('empty batches give empty results', () => {
  const results = [
    hash.hmac([]),
    bignum.power([]),
    rsa.sign(key, []),
    ra.sign(publicKey, []),
    tree.prove([]),
    aggregate.extend(key, []),
    aggregate.verify([]),
    p256.verify(ecKey.publicKey, []),
  ];
  expect(results).toEqual(results.map(() => []));
});

test('results are copies that own their buffers and outlive later calls and growth of the memory', () => {
  const [a, b] = rsa.sign(key, [s, one]);
  const before = a.slice();
  lomos.tree(s, 16).free();
  expect(a).toEqual(before);
  expect([a.buffer.byteLength, b.buffer.byteLength]).toEqual([64, 64]);
});

test('a key keeps working after its source bytes change and after a structured clone', () => {
  const source = Buffer.from(n);
  const copy = structuredClone(rsa.publicKey(source, 3));
  source.fill(0);
  const [signature] = rsa.sign(structuredClone(key), [s]);
  expect(rsa.verify(copy, [{ message: s, signature }])).toEqual(['ok']);
});

test('a batch larger than the scratch space is laid out whole', () => {
  const items = Array.from({ length: 40 }, (_, i) => ({ key: s, message: noise(300_000, i) }));
  expect(hash.hmac(items)).toEqual(items.flatMap((item) => hash.hmac([item])));
});
