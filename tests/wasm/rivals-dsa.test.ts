// DSA and ECDSA against Node's crypto, both ways.
import { checkPrimeSync, createHash, createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BINARY_CURVES, fieldBytes, GROUPS } from '../../sim/auth/keys/groups.ts';
import { loadCore } from '../../wasm/index.ts';
import { der, derInteger, derSignature, modInverse, nodeCurve, withHalves } from './rival-support.ts';
import { flipBit, fromHex, join, modPow, noise, seed, sha256, toBigInt, toBytes } from './support.ts';

const core = await loadCore();

/** A group's numbers, as the core's source has them. */
function definitionOf(id) {
  const source = readFileSync(new URL('../../wasm/src/ec/group_definitions.c', import.meta.url), 'utf8');
  const entry = source.split(`[SG_${id}]`)[1].split('}')[0].replace(/["\s]/g, '');
  return Object.fromEntries(
    [...entry.matchAll(/\.(order|[abxy])=(\w+)/g)].map(([, name, hex]) => [name, BigInt(`0x${hex}`)]),
  );
}

const { order: q, a: p, x: g } = definitionOf('DSA_3072');

function nodeDsa() {
  const algorithm = der(0x30, der(6, fromHex('2a8648ce380401')), der(0x30, ...[p, q, g].map(derInteger)));
  const x = toBigInt(seed('Node’s key')) % q;
  const pkcs8 = der(0x30, derInteger(0n), algorithm, der(4, derInteger(x)));
  const spki = (y) => der(0x30, algorithm, der(3, [0], derInteger(toBigInt(y))));
  return {
    privateKey: createPrivateKey({ key: Buffer.from(pkcs8), type: 'pkcs8', format: 'der' }),
    point: toBytes(modPow(g, x, p), 384),
    keyAt: (y) => createPublicKey({ key: Buffer.from(spki(y)), type: 'spki', format: 'der' }),
  };
}

describe.each(['secp160r1', ...BINARY_CURVES, 'dsa-3072'])('%s', (group) => {
  const dsa = core.dsa[group];
  const half = GROUPS[group].scalarBytes;
  const node = group === 'dsa-3072' ? nodeDsa() : nodeCurve(group, 1 + 2 * fieldBytes(group));
  const messages = Array.from({ length: group === 'dsa-3072' ? 4 : 16 }, (_, i) => noise(9 * i, group));
  const key = dsa.generate(seed(group));
  const tokens = dsa.tokens(messages.map((_, i) => seed(i)));
  const signatures = dsa.sign(
    key,
    messages.map((message, i) => ({ message, token: tokens[i] })),
  );
  const check = (message, signature) => dsa.verify(key.publicKey, [{ message, signature }])[0];

  test('Node accepts its signatures', () => {
    const theirs = node.keyAt(key.publicKey.point);
    messages.forEach((message, i) => {
      expect(signatures[i]).toHaveLength(2 * half);
      expect(verify('sha256', message, theirs, derSignature(signatures[i]))).toBe(true);
    });
  });

  test('it accepts Node’s signatures, on their own messages only', () => {
    const items = messages.map((message) => ({
      message,
      signature: withHalves(
        sign('sha256', message, { key: node.privateKey, dsaEncoding: 'ieee-p1363' }),
        half,
      ),
    }));
    const crossed = { message: items[0].message, signature: items[1].signature };
    expect(dsa.verify(dsa.publicKey(node.point), [...items, crossed])).toEqual([
      ...items.map(() => 'ok'),
      'equation',
    ]);
  });

  test('each failed check is named', () => {
    const [message, signature] = [messages[1], signatures[1]];
    expect(check(message, signature.subarray(1))).toBe('length');
    expect(check(message, join(toBytes(0n, half), signature.subarray(half)))).toBe('range');
    expect(check(message, join(signature.subarray(0, half), toBytes(0n, half)))).toBe('range');
    expect(check(message, flipBit(signature, 16 * half - 1))).toBe('equation');
  });

  test('a public key outside the group is refused', () => {
    const { point } = key.publicKey;
    expect(() => dsa.publicKey(point.subarray(1))).toThrow('wrong length');
    for (const bit of [7, 8, 8 * point.length - 1]) {
      expect(() => dsa.publicKey(flipBit(point, bit))).toThrow('not an element');
    }
  });
});

// With the generator as the key, the sum meets equal points if u = v, and opposite ones if u = −v.
describe.each(['secp160r1', ...BINARY_CURVES])('on %s with d = 1', (curve) => {
  const dsa = core.dsa[curve];
  const { order, x, y } = definitionOf(curve.toUpperCase());
  const half = GROUPS[curve].scalarBytes;
  const point = join([4], toBytes(x, fieldBytes(curve)), toBytes(y, fieldBytes(curve)));
  const key = { d: toBytes(1n, half), publicKey: dsa.publicKey(point) };

  test('signatures verify, though the two tables are the same', () => {
    const messages = Array.from({ length: 100 }, (_, i) => noise(8, i));
    const tokens = dsa.tokens(messages.map(seed));
    const signatures = dsa.sign(
      key,
      messages.map((message, i) => ({ message, token: tokens[i] })),
    );
    const checks = dsa.verify(
      key.publicKey,
      messages.map((message, i) => ({ message, signature: signatures[i] })),
    );
    expect(new Set(checks)).toEqual(new Set(['ok']));
  });

  test('a sum that is the identity is rejected', () => {
    const message = noise(5);
    const z = toBigInt(sha256(message)) >> BigInt(256 - order.toString(2).length);
    const r = (2n * order - z) % order;
    const signature = join(toBytes(r, half), toBytes(modInverse(3n, order), half));
    expect(dsa.verify(key.publicKey, [{ message, signature }])).toEqual(['equation']);
  });
});

test('on a binary curve, points of even order are refused', () => {
  // On sect163k1, (0, 1) has order 2, and adding it to the generator gives the second point.
  const points = [
    [0n, 1n],
    [0x63f514f39f4587684f96c8dd6558e69339a1efed9n, 0x6e880da4f20e0ac54ef4a4c71f176345d744bebedn],
  ];
  for (const [x, y] of points) {
    expect(() => core.dsa.sect163k1.publicKey(join([4], toBytes(x, 21), toBytes(y, 21)))).toThrow(
      'not an element',
    );
  }
});

test('the DSA group is valid, and lies just above its published starting points', () => {
  const start = (text, bytes) =>
    toBigInt(createHash('shake256', { outputLength: bytes }).update(text).digest()) |
    (1n << BigInt(8 * bytes - 1));
  expect([p, q].map((n) => [n.toString(2).length, checkPrimeSync(n, { checks: 2 })])).toEqual([
    [3072, true],
    [256, true],
  ]);
  expect((p - 1n) % q).toBe(0n);
  expect(g).toBe(modPow(2n, (p - 1n) / q, p));
  expect([g > 1n, modPow(g, q, p)]).toEqual([true, 1n]);
  expect((q - start('Sigscope DSA q', 32)) >> 12n).toBe(0n);
  expect((p / (2n * q) - start('Sigscope DSA p', 384) / (2n * q)) >> 15n).toBe(0n);
  for (const y of [0n, 1n, p - 1n, p, p - g]) {
    expect(() => core.dsa['dsa-3072'].publicKey(toBytes(y, 384))).toThrow('not an element');
  }
});
