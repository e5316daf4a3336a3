// The rivals built on RSA, at every size of modulus.
import { describe, expect, test } from 'vitest';
import { loadCore } from '../../wasm/index.ts';
import { leastPrimeAbove } from '../wasm/rival-support.ts';
import { fdh, join, modPow, noise, RSA_SIZES, seed, sha256, toBigInt, toBytes } from '../wasm/support.ts';

const { rsa, sequential, onlineOffline } = await loadCore();
const message = noise(40);

describe.each(RSA_SIZES)('at %i bits', (bits) => {
  const k = bits / 8;
  const key = rsa.generate(seed(bits), bits, 3);
  const { publicKey } = key;
  const n = toBigInt(publicKey.n);

  test('LMRS’s long exponent is the least prime above the modulus’s range', () => {
    const signature = sequential.extend('lmrs-long', key, { hops: [], signature: new Uint8Array() }, message);
    const s = toBigInt(signature.subarray(0, k)) | (BigInt(signature[k] >> 7) << BigInt(bits - 1));
    const chained = sha256(new Uint8Array(32), publicKey.n, toBytes(0, 4), message);
    expect(modPow(s, leastPrimeAbove(bits), n)).toBe(fdh(join([0], chained), k));
    expect(sequential.verify('lmrs-long', [{ hops: [{ key: publicKey, message }], signature }])).toEqual([
      'ok',
    ]);
  });

  test('an online/offline signature meets its equation', () => {
    const [token] = onlineOffline.tokens(key, [seed('token')]);
    const [signature] = onlineOffline.sign(onlineOffline.trapdoor(key), [{ token, message }]);
    const g = fdh(join([0], publicKey.n), k);
    const hash = modPow(g, toBigInt(join(sha256(message), signature.subarray(0, k))), n);
    expect(modPow(toBigInt(signature.subarray(k)), 3n, n)).toBe(fdh(join([1], toBytes(hash, k)), k));
    expect(onlineOffline.verify(publicKey, onlineOffline.table(publicKey), [{ message, signature }])).toEqual(
      ['ok'],
    );
  });
});
