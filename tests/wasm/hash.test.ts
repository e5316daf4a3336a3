import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { loadCore } from '../../wasm/index.ts';
import { flipBit, join, noise, seed, sha256, toHex } from './support.ts';

const { hash } = await loadCore();

const nodeHmac = ({ key, message }) => new Uint8Array(createHmac('sha256', key).update(message).digest());

test("SHA-256 matches Node's at every length around the block boundaries, and on megabytes", () => {
  for (const length of [...Array(260).keys(), 3_000_001]) {
    const data = noise(length);
    expect(hash.sha256(data)).toEqual(sha256(data));
  }
});

test("batches match Node's for every item length and every number of idle lanes", () => {
  for (let itemBytes = 1; itemBytes <= 200; itemBytes++) {
    for (const count of [0, 1, 2, 3, 4, 5, 10]) {
      const items = Array.from({ length: count }, (_, i) => noise(itemBytes, i));
      const digests = items.map((item) => sha256(item));
      expect(toHex(hash.sha256Batch(join(...items), itemBytes))).toBe(toHex(join(...digests)));
    }
  }
});

test('a chain holds the successive hashes of its start', () => {
  const start = seed('chain');
  expect(hash.chain(start, 0)).toHaveLength(0);
  expect(hash.chain(start, 2)).toEqual(join(sha256(start), sha256(sha256(start))));
});

test('the longest chain is linked from end to end', () => {
  const chain = hash.chain(seed('chain'), 2 ** 20);
  expect(chain.length).toBe(32 * 2 ** 20);
  expect(Buffer.compare(hash.sha256Batch(chain.subarray(0, -32), 32), chain.subarray(32))).toBe(0);
});

const keyed = [0, 1, 32, 63, 64, 65, 200].flatMap((keyBytes) =>
  [0, 1, 55, 56, 64, 1500].map((length) => ({ key: noise(keyBytes, 'key'), message: noise(length) })),
);

test("HMAC tags match Node's, for keys shorter and longer than a block", () => {
  expect(hash.hmac(keyed)).toEqual(keyed.map(nodeHmac));
});

test("Node's HMAC tags are accepted", () => {
  const items = keyed.map((item) => ({ ...item, tag: nodeHmac(item) }));
  expect(hash.hmacVerify(items)).toEqual(items.map(() => 'ok'));
});

test('a tag with any bit changed, or of another length, is rejected', () => {
  const item = { key: seed('key'), message: noise(20) };
  const tag = nodeHmac(item);
  const verify = (tags) => hash.hmacVerify(tags.map((other) => ({ ...item, tag: other })));
  expect(verify(Array.from({ length: 256 }, (_, bit) => flipBit(tag, bit)))).toEqual(Array(256).fill('mac'));
  expect(verify([tag.subarray(0, 16), join(tag, [0]), join()])).toEqual(['length', 'length', 'length']);
});
