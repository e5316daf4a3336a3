import type { Rsa, RsaPrivateKey, RsaPublicKey } from '../types.ts';
import { each, u32, type CallFrame } from './frame.ts';

const MAX_MODULUS_BITS = 4096;

export function bindRsa(frame: CallFrame): Rsa {
  const c = frame.exports;

  function publicKey(n: Uint8Array, e: number): RsaPublicKey {
    const prepared = frame.result(c.sg_rsa_public_key_bytes(), (out) =>
      c.sg_rsa_public_key(out, frame.input(n), u32(e, 'e')),
    );
    return { n: new Uint8Array(n), e, prepared };
  }

  function privateKey(p: Uint8Array, q: Uint8Array, e: number): RsaPrivateKey {
    const [prepared, n] = frame.outputs([c.sg_rsa_private_key_bytes(), 2 * p.length], (keyOut, nOut) =>
      c.sg_rsa_private_key(keyOut, nOut, frame.input(p), frame.input(q), u32(e, 'e')),
    );
    return { publicKey: publicKey(n, e), p: new Uint8Array(p), q: new Uint8Array(q), prepared };
  }

  return {
    publicKey,
    privateKey,

    generate(seed, modulusBits, e) {
      // The core refuses a larger modulus, so no room is made for one.
      const half = u32(modulusBits, 'modulusBits') > MAX_MODULUS_BITS ? 0 : modulusBits >>> 4;
      const [p, q] = frame.outputs([half, half], (pOut, qOut) =>
        c.sg_rsa_find_primes(pOut, qOut, frame.input(seed), modulusBits, u32(e, 'e')),
      );
      return privateKey(p, q, e);
    },

    privateOp: (key, values) =>
      frame.results(each(values, key.publicKey.n.length), (out) =>
        c.sg_rsa_private_op(out, frame.input(key.prepared), frame.inputs(values), values.length),
      ),

    sign: (key, messages) =>
      frame.results(each(messages, key.publicKey.n.length), (out) =>
        c.sg_rsa_sign(out, frame.input(key.prepared), frame.inputs(messages), messages.length),
      ),

    verify: (key, items) =>
      frame.checks(items, (out) => {
        const structs = frame.records(items, ['message', 'signature']);
        return c.sg_rsa_verify(out, frame.input(key.prepared), structs, items.length);
      }),
  };
}
