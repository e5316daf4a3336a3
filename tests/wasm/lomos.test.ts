import { expect, test } from 'vitest';
import { loadCore } from '../../wasm/index.ts';
import { flipBit, join, noise, seed, toBytes, toHex } from './support.ts';

const { lomos } = await loadCore();

function bits(length, label = '') {
  const bytes = noise(Math.ceil(length / 8), label);
  if (length % 8 > 0) bytes[bytes.length - 1] &= 0xff00 >> (length % 8);
  return { bytes, length };
}

function expectRoundTrips(height, items) {
  const tree = lomos.tree(seed(height), height);
  const proved = tree.prove(items).map((proof, i) => ({ message: items[i].message, proof }));
  tree.free();
  expect(lomos.verify(tree.root, height, proved)).toEqual(items.map(() => 'ok'));
}

test.each([2, 3, 4, 5])('every range of a tree of height %i proves its message', (height) => {
  const items = [];
  for (let offset = 0; offset < 2 ** height; offset++) {
    for (let length = 1; offset + length + 2 <= 2 ** height; length++) {
      items.push({ offset, message: bits(length, offset) });
    }
  }
  expectRoundTrips(height, items);
});

test('messages around the length at which they are hashed prove at odd and even offsets', () => {
  const messages = [254, 255, 256, 257, 12_000].map((length) => bits(length));
  expectRoundTrips(
    9,
    messages.flatMap((message) => [0, 1, 253, 254].map((offset) => ({ offset, message }))),
  );
});

test('the tallest tree proves on its first and last leaves', () => {
  expectRoundTrips(
    18,
    [0, 2 ** 18 - 34].map((offset) => ({ offset, message: bits(32) })),
  );
});

const tree = lomos.tree(seed('tree'), 6);
const message = bits(13);
const [proof] = tree.prove([{ offset: 7, message }]);

test('a tree depends on its seed alone', () => {
  expect(lomos.tree(seed('tree'), 6).root).toEqual(tree.root);
  expect(lomos.tree(seed('other'), 6).root).not.toEqual(tree.root);
});

test('no two nonces of a tree are the same', () => {
  const [whole] = tree.prove([{ offset: 0, message: bits(62) }]);
  expect(new Set(toHex(whole.subarray(4)).match(/.{64}/g)).size).toBe(3 * 64);
});

test('every bit of the message and every value of the proof is covered', () => {
  const items = [];
  for (let bit = 0; bit < 13; bit++)
    items.push({ message: { ...message, bytes: flipBit(message.bytes, bit) }, proof });
  for (let byte = 4; byte < proof.length; byte += 32)
    items.push({ message, proof: flipBit(proof, 8 * byte) });
  expect(lomos.verify(tree.root, 6, items)).toEqual(items.map(() => 'root'));
});

test('a malformed proof names its check', () => {
  const moved = (offset) => join(toBytes(offset, 4), proof.subarray(4));
  const proofs = [proof, join(), proof.subarray(0, -1), join(proof, [0]), moved(50), moved(2 ** 32 - 1)];
  const checks = lomos.verify(
    tree.root,
    6,
    proofs.map((other) => ({ message, proof: other })),
  );
  expect(checks).toEqual(['ok', 'length', 'length', 'length', 'range', 'range']);
  expect(lomos.verify(tree.root, 6, [{ message: bits(0), proof }])).toEqual(['length']);
});

test('a freed tree refuses to prove, and freeing it again harms no other', () => {
  const freed = lomos.tree(seed('freed'), 6);
  freed.free();
  const successor = lomos.tree(seed('tree'), 6);
  freed.free();
  lomos.tree(seed('third'), 6);
  expect(() => freed.prove([{ offset: 7, message }])).toThrow(/has been freed/);
  expect(successor.prove([{ offset: 7, message }])).toEqual([proof]);
});
