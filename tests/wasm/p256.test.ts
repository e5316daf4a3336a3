import { createECDH, createPrivateKey, createPublicKey, ECDH, sign, verify } from 'node:crypto';
import { invert } from '@noble/curves/abstract/modular.js';
import { expect, test } from 'vitest';
import { loadCore } from '../../wasm/index.ts';
import { edgy, flipBit, holds, join, modPow, noise, seed, sha256, toBigInt, toBytes } from './support.ts';

const { p256 } = await loadCore();

const P = 2n ** 256n - 2n ** 224n + 2n ** 192n + 2n ** 96n - 1n;
const N = 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n;

const encode = (...numbers) => join(...numbers.map((x) => toBytes(x, 32)));
const inverse = (x) => invert(x, N);
const xOf = (point) => toBigInt(point.subarray(1, 33));

/** k G, by Node. */
function multiple(k) {
  const curve = createECDH('prime256v1');
  curve.setPrivateKey(encode(k));
  return new Uint8Array(curve.getPublicKey());
}

function jwk(point) {
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) =>
    Buffer.from(half).toString('base64url'),
  );
  return { kty: 'EC', crv: 'P-256', x, y };
}

function nodeVerifies(point, message, signature) {
  const key = createPublicKey({ key: jwk(point), format: 'jwk' });
  return verify('sha256', message, { key, dsaEncoding: 'ieee-p1363' }, signature);
}

function nodeSigns(d, message) {
  const secret = { ...jwk(multiple(d)), d: Buffer.from(encode(d)).toString('base64url') };
  const key = createPrivateKey({ key: secret, format: 'jwk' });
  return new Uint8Array(sign('sha256', message, { key, dsaEncoding: 'ieee-p1363' }));
}

const check = (point, message, signature) => p256.verify(p256.publicKey(point), [{ message, signature }])[0];
const scalar = edgy(256).map((x) => (x % (N - 1n)) + 1n);

test('a generated point is d G, and depends on the seed alone', () => {
  const keys = Array.from({ length: 30 }, (_, i) => p256.generate(seed(i)));
  for (const { d, publicKey } of keys) expect(publicKey.point).toEqual(multiple(toBigInt(d)));
  expect(new Set(keys.map(({ d }) => toBigInt(d))).size).toBe(30);
  expect(p256.generate(seed(0))).toEqual(keys[0]);
});

test("Node accepts the core's signatures", () => {
  const key = p256.generate(seed('signer'));
  const tokens = p256.tokens(Array.from({ length: 100 }, (_, i) => seed(i)));
  const items = tokens.map((token, i) => ({ token, message: noise(i) }));
  const signatures = p256.sign(key, items);
  expect(signatures.map((s, i) => nodeVerifies(key.publicKey.point, noise(i), s))).toEqual(
    Array(100).fill(true),
  );
  expect(new Set(signatures.map((s) => toBigInt(s.subarray(0, 32)))).size).toBe(100);
});

test('a token does not reuse the key that the same seed gives', () => {
  const [token] = p256.tokens([seed('shared')]);
  expect(inverse(toBigInt(token.subarray(0, 32)))).not.toBe(toBigInt(p256.generate(seed('shared')).d));
});

test('signing matches BigInt on edge-biased keys and tokens', () => {
  const message = noise(40);
  const z = toBigInt(sha256(message));
  holds(300, scalar, scalar, scalar, (d, kInverse, r) => {
    const signatures = p256.sign({ d: encode(d) }, [{ token: encode(kInverse, r), message }]);
    expect(signatures).toEqual([encode(r, (kInverse * (z + r * d)) % N)]);
  });
});

test("the core accepts Node's signatures with s high or low, and only for their message", () => {
  const expectAccepted = (d) => {
    const message = noise(33, d);
    const signature = nodeSigns(d, message);
    const mirrored = join(signature.subarray(0, 32), encode(N - toBigInt(signature.subarray(32))));
    const items = [
      { message, signature },
      { message, signature: mirrored },
      { message: flipBit(message, 5), signature },
    ];
    expect(p256.verify(p256.publicKey(multiple(d)), items)).toEqual(['ok', 'ok', 'equation']);
  };
  [1n, 2n, N - 1n].forEach(expectAccepted);
  holds(60, scalar, expectAccepted);
});

const B = 0x5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604bn;
const R = 2n ** 261n;
const modP = (x) => ((x % P) + P) % P;

/** The first point from x on. */
function pointFrom(x) {
  const square = modP(x ** 3n - 3n * x + B);
  const y = modPow(square, (P + 1n) / 4n, P);
  return modP(y * y) === square ? [modP(x), y] : pointFrom(x + 1n);
}

/** The chord or the tangent, in affine coordinates. */
function add([x1, y1], [x2, y2]) {
  const slope = x1 === x2 ? (3n * x1 * x1 - 3n) * invert(2n * y1, P) : (y2 - y1) * invert(x2 - x1, P);
  const x = modP(slope * slope - x1 - x2);
  return [x, modP(slope * (x1 - x) - y1)];
}

/** The table that comb.h describes, as the core holds it: in Montgomery form, least significant byte first. */
function combOf(point) {
  const entries = [[0n, 0n]];
  for (let tooth = point; entries.length < 64;) {
    entries.push(tooth, ...entries.slice(1).map((entry) => add(entry, tooth)));
    for (let i = 0; i < 43; i++) tooth = add(tooth, tooth);
  }
  return join(...entries.flat().map((x) => encode(modP(x * R)).reverse()));
}

test("a key's table matches BigInt, where x or its Montgomery form is edge-biased", () => {
  holds(30, edgy(256), (x) => {
    for (const point of [pointFrom(x), pointFrom(x * invert(R, P))])
      expect(p256.publicKey(join([4], encode(...point))).prepared).toEqual(combOf(point));
  });
});

// One signature in 32 begins with the same entry of both tables, and so with equal or opposite points.
test.each([1n, N - 1n])('every signature verifies when the key is G or its opposite', (d) => {
  const tokens = p256.tokens(Array.from({ length: 300 }, (_, i) => seed(i)));
  const requests = tokens.map((token) => ({ token, message: token }));
  const items = p256.sign({ d: encode(d) }, requests).map((signature, i) => ({ ...requests[i], signature }));
  expect(p256.verify(p256.publicKey(multiple(d)), items)).toEqual(Array(300).fill('ok'));
});

// The key is solved for, so that the verifier's u = z / s and v = r / s meet a chosen case.
const message = noise(12);
const z = toBigInt(sha256(message)) % N;

test('a signature verifies when s, u or v is edge-biased', () => {
  const k = toBigInt(seed('k'));
  const r = xOf(multiple(k)) % N;
  const expectAccepted = (x) => {
    for (const s of [x, (z * inverse(x)) % N, (r * inverse(x)) % N]) {
      const signed = [multiple(((s * k + N - z) * inverse(r)) % N), message, encode(r, s)];
      expect([nodeVerifies(...signed), check(...signed)]).toEqual([true, 'ok']);
    }
  };
  [1n, 2n, N - 1n].forEach(expectAccepted);
  holds(100, scalar, expectAccepted);
});

test('u G = v Q is a doubling and verifies; u G = -v Q is the identity and does not', () => {
  const k = toBigInt(seed('k'));
  const r = xOf(multiple(k)) % N;
  const d = (z * inverse(r)) % N;
  const signature = encode(r, (2n * z * inverse(k)) % N);
  expect(check(multiple(d), message, signature)).toBe('ok');
  expect(check(multiple(N - d), message, signature)).toBe('equation');
});

test('a malformed signature names its check', () => {
  const good = nodeSigns(5n, message);
  const [r, s] = [good.subarray(0, 32), good.subarray(32)].map(toBigInt);
  for (const signature of [encode(0n, s), encode(r, 0n), encode(0n, 0n), encode(N, s), encode(r, N)]) {
    expect(check(multiple(5n), message, signature)).toBe('range');
  }
  for (const signature of [join(), good.subarray(1), join(good, [0])]) {
    expect(check(multiple(5n), message, signature)).toBe('length');
  }
});

test('a point must be on the curve, with reduced coordinates', () => {
  const point = new Uint8Array(ECDH.convertKey(join([2], encode(0n)), 'prime256v1'));
  expect(p256.publicKey(point).point).toEqual(point);
  for (const bad of [
    flipBit(point, 519),
    join([4], encode(P), point.subarray(33)),
    join([4], encode(0n, 0n)),
  ]) {
    expect(() => p256.publicKey(bad)).toThrow(new RangeError('the point is not on the curve P-256'));
  }
});
