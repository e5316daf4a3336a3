import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadCore } from '../../wasm/index.ts';
import { fromHex, toHex, utf8 } from './support.ts';

const core = await loadCore();

const read = (name) => JSON.parse(readFileSync(new URL(`../vectors/${name}.json`, import.meta.url), 'utf8'));
const verdict = (check) => (check === 'ok' ? 'accept' : 'reject');

function expectVerdicts(items, checks) {
  expect(checks.map((check, i) => [items[i].note, verdict(check)])).toEqual(
    items.map((item) => [item.note, item.expect]),
  );
}

function timeParts(timeMs) {
  return new Date(timeMs).toISOString().match(/\d+/g).map(Number);
}

describe.each(['ra-2048', 'ra-1024-e3'])('%s', (name) => {
  const { params, publicKey, testOnlyPrivateKey, items } = read(name);
  const { epochParts, nonceBytes } = params;
  const salt = fromHex(publicKey.salt);
  const parsed = items.map(({ message, signature }) => ({
    time: timeParts(message.timeMs),
    fields: message.fields.map(utf8),
    signature: fromHex(signature),
  }));

  test('every item gets its verdict', () => {
    const key = core.rsa.publicKey(fromHex(publicKey.n), publicKey.e);
    expectVerdicts(items, core.ra.verify(key, { salt, epochParts }, parsed));
  });

  test('signing reproduces the genuine items byte for byte', () => {
    const key = core.rsa.privateKey(
      fromHex(testOnlyPrivateKey.p),
      fromHex(testOnlyPrivateKey.q),
      publicKey.e,
    );
    const genuine = parsed.filter((_, i) => items[i].expect === 'accept');
    const factors = genuine.map(({ time, fields, signature }) => {
      const nonce = signature.subarray(0, nonceBytes);
      const [token] = core.ra.tokens(key, salt, time.slice(0, epochParts), [nonce]);
      const entries = [
        ...core.ra.timeEntries(key, time.map((part, index) => ({ index, part })).slice(epochParts)),
        ...core.ra.fieldEntries(
          key,
          fields.map((value, index) => ({ index, value })),
        ),
      ];
      return { nonce, token, entries };
    });
    expect(genuine).not.toHaveLength(0);
    expect(core.ra.sign(key.publicKey, factors)).toEqual(genuine.map(({ signature }) => signature));
  });
});

test.each(['lomos-h4', 'lomos-h10'])('every item of %s gets its verdict', (name) => {
  const { params, publicKey, items } = read(name);
  const pack = (bits) =>
    Uint8Array.from(bits.match(/.{1,8}/g) ?? [], (byte) => parseInt(byte.padEnd(8, '0'), 2));
  const parsed = items.map(({ message: { bits }, signature }) => ({
    message: { bytes: pack(bits), length: bits.length },
    proof: fromHex(signature),
  }));
  expectVerdicts(items, core.lomos.verify(fromHex(publicKey.root), params.height, parsed));
});

describe('lazy-aggregate-2048', () => {
  const { publicKey, testOnlyPrivateKey, items } = read('lazy-aggregate-2048');

  test('every item gets its verdict', () => {
    const keys = publicKey.signers.map(({ n, e }) => core.rsa.publicKey(fromHex(n), e));
    const paths = items.map(({ message, signature }) => ({
      hops: message.hops.map(({ signer, text }) => ({ key: keys[signer], message: utf8(text) })),
      signature: fromHex(signature),
    }));
    expectVerdicts(items, core.aggregate.verify(paths));
  });

  test('signing reproduces the genuine items byte for byte', () => {
    const secrets = testOnlyPrivateKey.signers.map(({ p, q, prfSeed }, i) => ({
      key: core.rsa.privateKey(fromHex(p), fromHex(q), publicKey.signers[i].e),
      randomness: { prfSeed: fromHex(prfSeed) },
    }));
    const extend = (aggregate, { signer, text }, signers) => {
      const { key, randomness } = secrets[signer];
      return core.aggregate.extend(key, [{ aggregate, signers, message: utf8(text), randomness }])[0];
    };
    const genuine = items.filter(({ note }) => note.startsWith('genuine'));
    expect(genuine).not.toHaveLength(0);
    for (const { message, signature } of genuine)
      expect(toHex(message.hops.reduce(extend, null))).toBe(signature);
  });
});
