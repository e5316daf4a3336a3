// Follows the lazy aggregate's state hop by hop, forwards as it is signed and backwards as it is verified.
import { concatBytes } from '@noble/hashes/utils.js';
import { compare } from '../../../shaders/integers.ts';
import { xor, fdh } from '../../auth/attacks/adversaries/rsa.ts';
import { uintBytes, type Bytes } from '../../base/bytes.ts';
import type { VerifyStatus } from '../../auth/protocol.ts';
import { rsaKey, type RsaParams } from '../../auth/keys/rsa-key.ts';
import { DIGEST_BYTES } from '../../auth/schemes/hashing/values.ts';
import { publicPower, type Carried, type Specimen } from './specimen.ts';

const R_BYTES = 16;

const withTopBit = (bytes: Bytes, bit: number): Bytes => bytes.with(0, (bytes[0]! & 0x7f) | (bit << 7));

export interface State {
  x: Bytes;
  h: Bytes;
}

/** One hop's values, named the same way in both directions. */
export interface Layer {
  before: State;
  r: Bytes;
  /** H(00 ‖ fp ‖ r ‖ prev ‖ m). */
  digest: Bytes;
  /** FDH(01 ‖ h). */
  mask: Bytes;
  b: number;
  after: State;
}

export interface AggregateWalk {
  kind: 'aggregate';
  /** The length of the modulus in bytes, which is also the length of a plain RSA signature. */
  k: number;
  /** The length of the aggregate after each hop. */
  sizes: number[];
  signing: Layer[];
  /** The values by hop. If a check fails at some hop, that hop and the earlier ones are absent. */
  checking: Partial<Record<number, Layer>>;
  check: VerifyStatus;
}

export function aggregateWalk(specimen: Specimen) {
  const { scheme, params, keys } = specimen;
  const { core } = keys[0]!;
  const signers = keys.map((ring) => rsaKey(ring, params as unknown as RsaParams));
  const hops = signers.length;
  const k = signers[0]!.publicKey.n.length;
  const path = scheme.path!(params, keys[0]!);
  const rAt = (hop: number) => k + DIGEST_BYTES + R_BYTES * hop;
  const rIn = (aggregate: Bytes, hop: number) => aggregate.slice(rAt(hop), rAt(hop + 1));
  const maskOf = (h: Bytes) => fdh(concatBytes(Uint8Array.of(1), h), k);

  function digestOf(hop: number, r: Bytes, x: Bytes, message: Bytes): Bytes {
    const { n, e } = signers[hop]!.publicKey;
    const fingerprint = core.hash.sha256(concatBytes(n, uintBytes(e, 4)));
    const prev = hop === 0 ? Uint8Array.of(0) : concatBytes(Uint8Array.of(1), x);
    return core.hash.sha256(concatBytes(Uint8Array.of(0), fingerprint, r, prev, message));
  }

  let state: State = { x: new Uint8Array(k), h: new Uint8Array(DIGEST_BYTES) };
  const signing = signers.map((key, hop): Layer => {
    const before = state;
    const r = rIn(specimen.authenticator, hop);
    const digest = digestOf(hop, r, before.x, specimen.messages[hop]!);
    const h = xor(before.h, digest);
    const mask = maskOf(h);
    const root = core.rsa.privateOp(key, [xor(mask, before.x)])[0]!;
    state = { x: withTopBit(root, 0), h };
    return { before, r, digest, mask, b: root[0]! >> 7, after: state };
  });

  function peel(
    { messages, authenticator: bytes }: Carried,
    peeled: AggregateWalk['checking'],
  ): VerifyStatus {
    if (bytes.length !== path.size(hops)) return 'length';
    if (bytes[0]! & 0x80) return 'top-bit';
    if (bytes.at(-1)! & (0x7f >> ((hops - 1) % 8))) return 'padding';
    let after: State = { x: bytes.slice(0, k), h: bytes.slice(k, rAt(0)) };
    for (let hop = hops - 1; hop >= 0; hop--) {
      const { publicKey } = signers[hop]!;
      const b = (bytes[rAt(hops) + (hop >> 3)]! >> (7 - (hop & 7))) & 1;
      const root = withTopBit(after.x, b);
      if (compare(root, publicKey.n) >= 0) return 'range';
      const y = publicPower(core, publicKey, root);
      if (y[0]! & 0x80) return 'top-bit';
      const [r, mask] = [rIn(bytes, hop), maskOf(after.h)];
      const x = xor(y, mask);
      const digest = digestOf(hop, r, x, messages[hop]!);
      const before = { x, h: xor(after.h, digest) };
      peeled[hop] = { before, r, digest, mask, b, after };
      after = before;
    }
    return [...after.x, ...after.h].every((byte) => byte === 0) ? 'ok' : 'equation';
  }

  const sizes = signers.map((_, hop) => path.size(hop + 1));
  return (received: Carried): AggregateWalk => {
    const checking = {};
    return { kind: 'aggregate', k, sizes, signing, checking, check: peel(received, checking) };
  };
}
