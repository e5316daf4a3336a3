// The schemes that come from libraries, against other implementations and published vectors.
import { createPublicKey, verify as nodeVerify } from 'node:crypto';
import { bls12_381 } from '@noble/curves/bls12-381.js';
import { concatBytes, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { expect, test } from 'vitest';
import { Keyring } from '../../sim/auth/keys/keyring.ts';
import { schemeById } from '../../sim/auth/registry.ts';
import { sign, verify } from '../../sim/index.ts';
import pqclean from './pqclean-transcripts.json' with { type: 'json' };
import { core } from './wire.ts';

const itemsOf = ({ items }) =>
  items.map(({ message, signature }) => [utf8ToBytes(message.text), hexToBytes(signature)]);

/** A transcript of one message, under the key that this seed gives. */
function fromSeed(id, params, seed) {
  const keys = new Keyring(core, 0, id, seed);
  keys.secret = () => hexToBytes(seed);
  return schemeById(id).transcript.write(params, () => keys, 1);
}

test('WebCrypto makes the same GMAC tags', async () => {
  const transcript = await sign({ scheme: 'gmac' });
  const key = await crypto.subtle.importKey(
    'raw',
    hexToBytes(transcript.publicKey.sharedKey),
    'AES-GCM',
    false,
    ['encrypt'],
  );
  for (const [additionalData, sealed] of itemsOf(transcript)) {
    const tag = await crypto.subtle.encrypt(
      { name: 'AES-GCM', iv: sealed.slice(0, 12), additionalData },
      key,
      new Uint8Array(),
    );
    expect(new Uint8Array(tag)).toEqual(sealed.slice(12));
  }
  expect(new Set(transcript.items.map(({ signature }) => signature.slice(0, 24))).size).toBe(3);
});

test('Node accepts our Ed25519 signatures', async () => {
  const transcript = await sign({ scheme: 'ed25519' });
  const x = Buffer.from(transcript.publicKey.key, 'hex').toString('base64url');
  const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
  expect(itemsOf(transcript).map(([text, signature]) => nodeVerify(null, text, key, signature))).toEqual([
    true,
    true,
    true,
  ]);
});

test('Ed25519 has the key and the signature of RFC 8032’s second vector', async () => {
  const { publicKey } = fromSeed(
    'ed25519',
    {},
    '4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb',
  );
  expect(publicKey.key).toBe('3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c');
  const signature =
    '92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da' +
    '085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00';
  const { verdicts } = await verify({
    scheme: 'ed25519',
    publicKey,
    items: [{ message: { text: 'r' }, signature }],
  });
  expect(verdicts).toEqual(['accept']);
});

test('ML-DSA-44 has the example key of the IETF’s draft on ML-DSA certificates', () => {
  const { key } = fromSeed(
    'ml-dsa',
    { level: 44 },
    '000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f',
  ).publicKey;
  expect(key).toMatch(/^d7b2b47254aae0db45e7930d4a98d2c9.*b55869e4db9784cf05c830b3242c8312$/);
});

test.each(pqclean)('a signature that PQClean made verifies: $scheme $params', async (transcript) => {
  const [item] = transcript.items;
  const other = { ...item, message: { text: 'open breaker 2' } };
  expect((await verify({ ...transcript, items: [item, other] })).verdicts).toEqual(['accept', 'reject']);
});

test('noble accepts a BGLS aggregate of three signers, and not with a message changed', () => {
  const bgls = schemeById('bgls');
  const hops = [0, 1, 2].map((i) => ({
    keys: new Keyring(core, i, 'bgls', 'signer'),
    message: utf8ToBytes(`hop ${i}`),
  }));
  const path = bgls.path({}, hops[0].keys);
  const aggregate = hops.reduce((before, hop, i) => path.extend(before, i, hop, 0), null);
  const bls = bls12_381.shortSignatures;
  const accepts = (signed) =>
    bls.verifyBatch(
      aggregate,
      signed.map(({ keys, message }) => {
        const publicKey = hexToBytes(bgls.transcript.write({}, () => keys, 1).publicKey.key);
        return {
          publicKey,
          message: bls.hash(concatBytes(publicKey, message), 'BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_'),
        };
      }),
    );
  expect(accepts(hops)).toBe(true);
  expect(accepts(hops.with(1, { ...hops[1], message: utf8ToBytes('hop') }))).toBe(false);
});

test('BGLS refuses the zero signature under the zero key', async () => {
  const zero = (bytes) => 'c0'.padEnd(2 * bytes, '0');
  const items = [{ message: { text: 'anything' }, signature: zero(48) }];
  expect((await verify({ scheme: 'bgls', publicKey: { key: zero(96) }, items })).verdicts).toEqual([
    'reject',
  ]);
});
