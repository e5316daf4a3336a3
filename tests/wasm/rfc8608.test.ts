// BGPsec's example signatures, all of which have a high s.
import { expect, test } from 'vitest';
import { loadCore } from '../../wasm/index.ts';
import vectors from './rfc8608.json' with { type: 'json' };
import { flipBit, fromHex, join, sha256, toHex } from './support.ts';

const { p256 } = await loadCore();

test.each(vectors.hops)(
  'AS $signer’s signature on digest $digest verifies',
  ({ signer, octets, digest, der }) => {
    const message = fromHex(octets);
    const [, r, s] = /^3046022100(.{64})022100(.{64})$/.exec(der);
    const signature = join(fromHex(r), fromHex(s));
    const items = [message, flipBit(message, 0)].map((signed) => ({ message: signed, signature }));
    expect(toHex(sha256(message))).toBe(digest);
    expect(p256.verify(p256.publicKey(fromHex(vectors.points[signer])), items)).toEqual(['ok', 'equation']);
  },
);
