// The benchmark's peers, each by its fastest interface. This module is loaded only when a suite asks for it.
import { numberToVarBytesBE } from '@noble/curves/utils.js';
import { init as initGmp, type GMPFunctions } from 'gmp-wasm';
import { createSHA256 } from 'hash-wasm';
import type { Bytes } from '../../../sim/base/bytes.ts';
import type { CrtKey, Peers } from '../../../sim/features/bench/suites/peers.ts';

const { subtle } = crypto;
const PKCS1 = { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-256' };
const ECDSA = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

/** GMP's C functions, on numbers that are allocated once. `mpz_powm` is its faster, variable-time power. */
function gmpPrivateOp(gmp: GMPFunctions, key: CrtKey): (x: Bytes) => Bytes {
  function number(value = 0n) {
    const address = gmp.mpz_t();
    gmp.mpz_init_set_string(address, value.toString(16), 16);
    return address;
  }
  const [n, p, q, qi] = [number(key.n), number(key.p), number(key.q), number(key.qi)];
  const [e, dp, dq] = [number(key.e), number(key.dp), number(key.dq)];
  const [x, s, sq, check] = [number(), number(), number(), number()];
  const { length } = numberToVarBytesBE(key.n);
  const buffer = gmp.malloc(length);
  return (value) => {
    gmp.mem.set(value, buffer);
    gmp.mpz_import(x, 1, 1, length, 1, 0, buffer);
    gmp.mpz_powm(s, x, dp, p);
    gmp.mpz_powm(sq, x, dq, q);
    gmp.mpz_sub(s, s, sq);
    gmp.mpz_mul(s, s, qi);
    gmp.mpz_mod(s, s, p);
    gmp.mpz_addmul(sq, s, q);
    gmp.mpz_powm(check, sq, e, n);
    if (gmp.mpz_cmp(check, x) !== 0) throw new Error('the GMP peer failed its fault check');
    gmp.mpz_export(buffer, 0, 1, length, 1, 0, sq);
    return gmp.mem.slice(buffer, buffer + length);
  };
}

const base64Url = (bytes: Bytes) =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');

const webCrypto: Peers['webCrypto'] = {
  async pkcs1Signer(numbers) {
    const fields = Object.entries(numbers).map(
      ([name, value]) => [name, base64Url(numberToVarBytesBE(value))] as const,
    );
    const jwk = { kty: 'RSA', ...Object.fromEntries(fields) };
    const key = await subtle.importKey('jwk', jwk, PKCS1, false, ['sign']);
    return (message) => subtle.sign(PKCS1, key, message as BufferSource);
  },
  async p256({ d, publicKey: { point } }) {
    const jwk = {
      kty: 'EC',
      crv: 'P-256',
      x: base64Url(point.subarray(1, 33)),
      y: base64Url(point.subarray(33)),
    };
    const privateKey = await subtle.importKey('jwk', { ...jwk, d: base64Url(d) }, ECDSA, false, ['sign']);
    const publicKey = await subtle.importKey('jwk', jwk, ECDSA, false, ['verify']);
    return {
      sign: (message) => subtle.sign(ECDSA, privateKey, message as BufferSource),
      verify: (message, signature) =>
        subtle.verify(ECDSA, publicKey, signature as BufferSource, message as BufferSource),
    };
  },
};

export async function loadPeers(): Promise<Peers> {
  const [{ binding }, hasher] = await Promise.all([initGmp(), createSHA256()]);
  return {
    hashWasm: { sha256: (data) => hasher.init().update(data).digest('binary') },
    gmpWasm: { privateOp: (key) => gmpPrivateOp(binding, key) },
    webCrypto,
  };
}
