// Plain twins of the hash-based schemes on Node's crypto, written from docs/reference/rivals-hash-based.md. Each must
// accept what the scheme signs and nothing else; the straw men's must also forge.
import { createHash, createHmac, createPublicKey, verify } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { verifyTranscript, writeTranscript } from '../../sim/auth/transcripts/transcript.ts';
import { core } from './wire.ts';

const H = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();
const mac = (key, ...parts) => createHmac('sha256', key).update(Buffer.concat(parts)).digest();
const hex = (text) => Buffer.from(text, 'hex');
const u32 = (value) => hex(value.toString(16).padStart(8, '0'));
const cut = (bytes, size) =>
  Array.from({ length: bytes.length / size }, (_, i) => bytes.subarray(i * size, (i + 1) * size));
const bitsOf = (bytes) => [...bytes].map((byte) => byte.toString(2).padStart(8, '0')).join('');
const numbersIn = (bits, width) => bits.match(new RegExp(`.{${width}}`, 'g')).map((n) => parseInt(n, 2));

const pairDigests = (bits, values) =>
  values.slice(0, 2 * bits.length).map((value, i) => (bits[i >> 1] === String(i % 2) ? H(value) : value));
const pairLeaves = (bits, values) => cut(Buffer.concat(pairDigests(bits, values)), 64).map((pair) => H(pair));

/** Every node that a proof shows or implies, by `level/index`. */
function nodesOf(height, first, leaves, siblings) {
  const nodes = new Map(leaves.map((leaf, i) => [`0/${first + i}`, leaf]));
  const left = [...siblings];
  for (let level = 0; level < height; level++) {
    const [from, to] = [first, first + leaves.length - 1].map((leaf) => leaf >> (level + 1));
    for (let parent = from; parent <= to; parent++) {
      const children = [0, 1].map((side) => `${level}/${2 * parent + side}`);
      for (const child of children) if (!nodes.has(child)) nodes.set(child, left.shift());
      nodes.set(`${level + 1}/${parent}`, H(...children.map((child) => nodes.get(child))));
    }
  }
  expect(left).toEqual([]);
  return nodes;
}

const rootOf = (height, ...range) => nodesOf(height, ...range).get(`${height}/0`);

const subset = (proof, text, size, revealed) => {
  const width = Math.min(16, Math.floor(256 / revealed));
  return numbersIn(bitsOf(H(proof.subarray(0, 4), Buffer.from(text))), width)
    .slice(0, revealed)
    .map((number) => Math.floor((number * size) / 2 ** width));
};

function winternitzEnds(bits, w, values) {
  const top = 2 ** w - 1;
  const digits = numbersIn(bits, w);
  const sum = digits.reduce((total, digit) => total + top - digit, 0);
  const sumDigits = Math.floor(Math.log2(digits.length * top) / w) + 1;
  digits.push(...numbersIn(sum.toString(2).padStart(sumDigits * w, '0'), w));
  return digits.map((digit, i) => Array.from({ length: top - digit }).reduce((value) => H(value), values[i]));
}

const TWINS = {
  'hash-list': (_, { list }, { bits }, proof) =>
    Buffer.concat(pairLeaves(bits, cut(proof.subarray(4), 32))).equals(
      hex(list).subarray(32 * proof.readUInt32BE(), 32 * (proof.readUInt32BE() + bits.length)),
    ),

  'two-leaf'({ height }, { root }, { bits }, proof) {
    const values = cut(proof.subarray(4), 32);
    const top = rootOf(height, proof.readUInt32BE(), pairLeaves(bits, values), values.slice(2 * bits.length));
    return top.equals(hex(root));
  },

  hors({ secrets, revealed, valueBits, uses }, { keys }, { text }, proof) {
    const size = valueBits / 8;
    const key = cut(cut(hex(keys), secrets * size)[Math.floor(proof.readUInt32BE() / uses)], size);
    const shown = cut(proof.subarray(4), size);
    return subset(proof, text, secrets, revealed).every((at, i) =>
      H(shown[i]).subarray(0, size).equals(key[at]),
    );
  },

  'tv-hors'({ chains, revealed, valueBits, perEpoch }, { ends }, { text }, proof) {
    const size = valueBits / 8;
    let salt = proof.subarray(4, 20);
    let values = cut(proof.subarray(20), size);
    for (let layer = 1 + Math.floor(proof.readUInt32BE() / perEpoch); layer > 0; layer--) {
      values = values.map((value) => H(salt, value).subarray(0, size));
      salt = H(salt).subarray(0, 16);
    }
    const key = cut(hex(ends).subarray(16), size);
    const picked = subset(proof, text, chains, revealed).map((at) => key[at]);
    return Buffer.concat([salt, ...values]).equals(Buffer.concat([hex(ends).subarray(0, 16), ...picked]));
  },

  'merkle-ots'({ oneTime, digitBits, height }, { root, keyBits }, { bits }, proof) {
    const word = keyBits < 256 ? bits : bitsOf(H(u32(bits.length), Buffer.from(numbersIn(bits, 8))));
    const values = cut(proof.subarray(4), 32);
    const key = oneTime === 'lamport' ? pairDigests(word, values) : winternitzEnds(word, digitBits, values);
    return rootOf(height, proof.readUInt32BE(), [H(...key)], values.slice(key.length)).equals(hex(root));
  },

  amortized({ valueBits }, { point }, { text }, bytes) {
    const [x, y] = cut(hex(point).subarray(1), 32).map((part) => part.toString('base64url'));
    const key = createPublicKey({ key: { kty: 'EC', crv: 'P-256', x, y }, format: 'jwk' });
    const hashes = bytes.subarray(6, -64);
    const statement = Buffer.concat([bytes.subarray(0, 4), hashes]);
    const own = H(bytes.subarray(0, 6), Buffer.from(text)).subarray(0, valueBits / 8);
    return (
      verify('sha256', statement, { key, dsaEncoding: 'ieee-p1363' }, bytes.subarray(-64)) &&
      cut(hashes, valueBits / 8)[bytes[4]].equals(own)
    );
  },

  'multi-mac'({ tagBits }, { sharedKeys }, { text }, bytes) {
    const digest = H(Buffer.from(text));
    const keys = sharedKeys.map(hex);
    const bits = keys.slice(0, -1).map((key) => bitsOf(mac(key, digest)).slice(0, tagBits));
    const tags = Buffer.from(numbersIn(`${bits.join('')}0000000`, 8));
    return bytes.equals(Buffer.concat([tags, mac(keys.at(-1), digest, tags).subarray(0, 16)]));
  },
};

test.each([
  ['hash-list', {}],
  ['two-leaf', { height: 8 }],
  ['hors', {}],
  ['hors', { secrets: 1024, revealed: 25, valueBits: 256, uses: 3 }],
  ['tv-hors', { perEpoch: 2, epochs: 4 }],
  ['tv-hors', { chains: 4096, revealed: 8, valueBits: 256, epochs: 4 }],
  ['merkle-ots', {}],
  ['merkle-ots', { coverage: 'whole', height: 3 }],
  ...[2, 4, 8].map((digitBits) => ['merkle-ots', { oneTime: 'winternitz', digitBits, height: 3 }]),
  ['amortized', { blockPackets: 3, valueBits: 80 }],
  ['multi-mac', {}],
  ['multi-mac', { coalition: 4, tagBits: 1 }],
])('the twin of %s %j accepts each signature for its own message only', (scheme, set) => {
  const { params, publicKey, items } = writeTranscript(core, { scheme, count: 7, set });
  const verdicts = (shift) =>
    items.map(({ signature }, i) =>
      TWINS[scheme](params, publicKey, items[(i + shift) % 7].message, hex(signature)),
    );
  expect(verdicts(0)).toEqual(new Array(7).fill(true));
  expect(verdicts(1)).toEqual(new Array(7).fill(false));
});

describe.each(['hash-list', 'two-leaf'])('from two published proofs of %s', (scheme) => {
  const transcript = writeTranscript(core, { scheme, count: 2 });
  const height = transcript.params.height ?? 0;
  const proofs = transcript.items.map(({ message }, i) => {
    const values = cut(hex(transcript.items[i].signature).subarray(4), 32);
    const nodes = nodesOf(height, 32 * i, pairLeaves(message.bits, values), values.slice(64));
    return { values: values.slice(0, 64), nodes: [...nodes] };
  });
  const bits = transcript.items.map(({ message }) => message.bits).join('');
  const values = proofs.flatMap((proof) => proof.values);
  const nodes = new Map(proofs.flatMap((proof) => proof.nodes));

  test.each([
    ['cut', 3, 20],
    ['extend', 0, 33],
    ['join', 0, 64],
    ['shift', 5, 37],
  ])('anyone can %s a message', (_, from, to) => {
    const siblings = Array.from({ length: height }, (__, level) => [
      ...((from >> level) % 2 === 1 ? [`${level}/${(from >> level) - 1}`] : []),
      ...(((to - 1) >> level) % 2 === 0 ? [`${level}/${((to - 1) >> level) + 1}`] : []),
    ]).flat();
    const proof = [u32(from), ...values.slice(2 * from, 2 * to), ...siblings.map((at) => nodes.get(at))];
    const forged = {
      message: { bits: bits.slice(from, to) },
      signature: Buffer.concat(proof).toString('hex'),
    };
    expect(verifyTranscript(core, { ...transcript, items: [forged] }).checks).toEqual(['ok']);
  });
});

test('HORS falls to a search once a key has signed 16 messages, and not after one', () => {
  const forgeries = (uses) => {
    const transcript = writeTranscript(core, { scheme: 'hors', count: uses, set: { uses } });
    const known = new Map(
      transcript.items.flatMap(({ message, signature }) => {
        const shown = cut(hex(signature).subarray(4), 10);
        return subset(hex(signature), message.text, 256, 20).map((at, i) => [at, shown[i]]);
      }),
    );
    return Array.from({ length: 4000 }, (_, i) => `open every breaker ${i}`).flatMap((text) => {
      const shown = subset(u32(0), text, 256, 20).map((at) => known.get(at));
      if (shown.includes(undefined)) return [];
      const items = [{ message: { text }, signature: Buffer.concat([u32(0), ...shown]).toString('hex') }];
      return verifyTranscript(core, { ...transcript, items }).checks;
    });
  };
  expect(new Set(forgeries(16))).toEqual(new Set(['ok']));
  expect(forgeries(1)).toEqual([]);
});

test.each([
  ['hash-list', { list: '00'.repeat(96) }, /publicKey.list: must hold 32-byte leaves/],
  ['hash-list', { list: '' }, /publicKey.list: must hold 32-byte leaves/],
  ['hors', { keys: '00' }, /publicKey.keys: must hold whole keys of 2560 bytes/],
  ['tv-hors', { ends: '00' }, /publicKey.ends: must be 8176 bytes long/],
  ['amortized', { point: '00' }, /publicKey.point: a point must have 65 bytes/],
  ['multi-mac', { sharedKeys: [] }, /publicKey.sharedKeys: these parameters take 58 keys/],
])('a transcript of %s with a malformed key is refused', (scheme, publicKey, error) => {
  const items = [{ message: scheme === 'hash-list' ? { bits: '1' } : { text: '' }, signature: '' }];
  expect(() => verifyTranscript(core, { version: 1, scheme, publicKey, items })).toThrow(error);
});

test('the core walks salted chains of any lengths side by side, and refuses what does not fit', () => {
  const steps = Array.from({ length: 150 }, (_, i) => (i * 7) % 11);
  const values = steps.map((_, i) => H(u32(i)).subarray(0, 6));
  const salts = Array.from({ length: 10 }, (_, i) => H(u32(i), u32(i)));
  const ends = values.map((start, i) =>
    salts.slice(10 - steps[i]).reduceRight((value, salt) => H(salt, value).subarray(0, 6), start),
  );
  const walk = (some, counts) => core.hash.walk(Buffer.concat(some), counts, Buffer.concat(salts), 32);
  expect(Buffer.from(walk(values, steps))).toEqual(Buffer.concat(ends));
  expect(() => walk(values.slice(0, 1), [11])).toThrow('each step needs a salt');
  expect(() => walk(values, [1])).toThrow('each chain needs one value of 1 to 32 bytes');
  expect(() => walk(values, [])).toThrow('each chain needs one value of 1 to 32 bytes');
});
