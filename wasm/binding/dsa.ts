import type { Dsa, DsaGroup, DsaPublicKey } from '../rival-types.ts';
import type { Exports } from './exports.ts';
import { each, type CallFrame } from './frame.ts';

/** In the order of the header's sg_group_id. */
const GROUPS: readonly DsaGroup[] = [
  'secp160r1',
  'sect113r1',
  'sect131r1',
  'sect163r2',
  'sect163k1',
  'sect193r1',
  'sect233r1',
  'dsa-3072',
];

/** The calls of one group. P-256 has code of its own, and the other groups share theirs. */
interface Calls {
  scalarBytes: number;
  /** Asked late, since the core fills a group's table to answer. */
  elementBytes: () => number;
  keyBytes: number;
  generate: Exports['sg_p256_generate'];
  publicKey: Exports['sg_p256_public_key'];
  tokens: Exports['sg_p256_tokens'];
  sign: Exports['sg_p256_sign'];
  verify: Exports['sg_p256_verify'];
}

function bind(frame: CallFrame, calls: Calls): Dsa {
  const { scalarBytes } = calls;

  function publicKey(point: Uint8Array): DsaPublicKey {
    const prepared = frame.result(calls.keyBytes, (out) => calls.publicKey(out, frame.input(point)));
    return { point: new Uint8Array(point), prepared };
  }

  return {
    publicKey,
    generate(seed) {
      const [d, point] = frame.outputs([scalarBytes, calls.elementBytes()], (dOut, pointOut) =>
        calls.generate(dOut, pointOut, frame.input(seed)),
      );
      return { d, publicKey: publicKey(point) };
    },
    tokens: (seeds) =>
      frame.results(each(seeds, 2 * scalarBytes), (out) =>
        calls.tokens(out, frame.inputs(seeds), seeds.length),
      ),
    sign: (key, items) =>
      frame.results(each(items, 2 * scalarBytes), (out) =>
        calls.sign(out, frame.input(key.d), frame.records(items, ['token', 'message']), items.length),
      ),
    verify: (key, items) =>
      frame.checks(items, (out) => {
        const structs = frame.records(items, ['message', 'signature']);
        return calls.verify(out, frame.input(key.prepared), structs, items.length);
      }),
  };
}

export function bindP256(frame: CallFrame): Dsa {
  const c = frame.exports;
  return bind(frame, {
    scalarBytes: 32,
    elementBytes: () => 65,
    keyBytes: c.sg_p256_public_key_bytes(),
    generate: c.sg_p256_generate,
    publicKey: c.sg_p256_public_key,
    tokens: c.sg_p256_tokens,
    sign: c.sg_p256_sign,
    verify: c.sg_p256_verify,
  });
}

export function bindDsa(frame: CallFrame): Record<DsaGroup, Dsa> {
  const c = frame.exports;
  const inGroup = (id: number) =>
    bind(frame, {
      scalarBytes: c.sg_dsa_scalar_bytes(id),
      elementBytes: () => c.sg_dsa_element_bytes(id),
      keyBytes: c.sg_dsa_public_key_bytes(id),
      generate: (d, element, seed) => c.sg_dsa_generate(d, element, id, seed),
      publicKey: (key, element) => c.sg_dsa_public_key(key, id, element),
      tokens: (out, seeds, count) => c.sg_dsa_tokens(out, id, seeds, count),
      sign: (out, d, items, count) => c.sg_dsa_sign(out, id, d, items, count),
      verify: (out, key, items, count) => c.sg_dsa_verify(out, id, key, items, count),
    });
  return Object.fromEntries(GROUPS.map((group, id) => [group, inGroup(id)])) as Record<DsaGroup, Dsa>;
}
