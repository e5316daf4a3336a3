import type { Bytes, P256, P256PublicKey } from '../types.ts';
import { each, type Frame } from './frame.ts';

const SCALAR_BYTES = 32;
const POINT_BYTES = 65;
const TOKEN_BYTES = 64;
const SIGNATURE_BYTES = 64;

export function bindP256(frame: Frame): P256 {
  const c = frame.exports;

  function publicKey(point: Bytes): P256PublicKey {
    const prepared = frame.result(c.sg_p256_public_key_bytes(), (out) =>
      c.sg_p256_public_key(out, frame.input(point)),
    );
    return { point: new Uint8Array(point), prepared };
  }

  return {
    publicKey,

    generate(seed) {
      const [d, point] = frame.outputs([SCALAR_BYTES, POINT_BYTES], (dOut, pointOut) =>
        c.sg_p256_generate(dOut, pointOut, frame.input(seed)),
      );
      return { d, publicKey: publicKey(point) };
    },

    tokens: (seeds) =>
      frame.results(each(seeds, TOKEN_BYTES), (out) =>
        c.sg_p256_tokens(out, frame.inputs(seeds), seeds.length),
      ),

    sign: (key, items) =>
      frame.results(each(items, SIGNATURE_BYTES), (out) =>
        c.sg_p256_sign(out, frame.input(key.d), frame.records(items, ['token', 'message']), items.length),
      ),

    verify: (key, items) =>
      frame.checks(items, (out) => {
        const structs = frame.records(items, ['message', 'signature']);
        return c.sg_p256_verify(out, frame.input(key.prepared), structs, items.length);
      }),
  };
}
