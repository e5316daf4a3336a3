// The keys and proofs of TV-HORS. Epoch c, counted from 1, shows layer c; layer 0 is the public key.
//     salt_(c−1) = H(salt_c)     value_(c−1) = H(salt_c ‖ value_c)     both cut to size
//     public key  salt_0 ‖ every chain's value_0
//     proof       u32 offset ‖ salt_c ‖ value_c of the chains that the message picks;  c = 1 + ⌊offset / v⌋
import { z } from 'zod';
import type { Core } from '../../../../wasm/index.ts';
import { OFFSET_BYTES, proofAt } from '../../announced/series.ts';
import { joined, readUint, type Bytes } from '../../../base/bytes.ts';
import type { Keyring } from '../../keys/keyring.ts';
import type { VerifyStatus } from '../../protocol.ts';
import { subsetOf } from '../hashing/subset.ts';
import { copy, draw, sameAt, valueBitsParam } from '../hashing/values.ts';
import { count, quantity } from '../../../base/parameter.ts';
import { announcingParams, reserveParam } from '../../announced/params.ts';
import { clockBoundParam } from '../common/shared-params.ts';

export const params = z.strictObject({
  chains: count({
    title: 'Chains',
    min: 64,
    max: 4096,
    default: 1360,
    description: 'Hash chains in a key. The public key holds the end of each.',
  }),
  revealed: count({
    title: 'Values per message',
    min: 8,
    max: 16,
    default: 12,
    description: 'How many chain values a signature shows.',
  }),
  valueBits: valueBitsParam(48, 'The size of each chain value.'),
  perEpoch: count({
    title: 'Messages per epoch',
    min: 1,
    max: 64,
    default: 5,
    description: 'A sender with more to sign waits for the next epoch. More messages make forging easier.',
  }),
  epochMs: quantity({
    title: 'Epoch',
    unit: 'ms',
    min: 0.5,
    max: 10_000,
    default: 50,
    description: 'How long each layer of the chains is used.',
  }),
  epochs: count({
    title: 'Epochs per key',
    min: 4,
    max: 4096,
    default: 128,
    description: 'The length of the chains. When they end, the next key takes over.',
  }),
  graceMs: quantity({
    title: 'Grace',
    unit: 'ms',
    min: 0,
    max: 10_000,
    default: 50,
    description: 'How long after the end of its epoch a message may arrive. A forger has that long too.',
  }),
  clockBoundMs: clockBoundParam,
  keys: reserveParam('Keys', 2),
  ...announcingParams('Key signature', 'public key'),
});
export type TvHorsParams = z.output<typeof params>;

export const SALT_BYTES = 16;
const VALUES_AT = OFFSET_BYTES + SALT_BYTES;

/** The latest value of each chain, and every salt, that a receiver knows to be the sender's. */
export interface Anchors {
  values: Bytes;
  layers: Uint16Array;
  salts: Bytes;
  saltLayer: number;
}

const saltAt = (salts: Bytes, c: number) => salts.slice(c * SALT_BYTES, (c + 1) * SALT_BYTES);

function deriveSalts(core: Core, salts: Bytes, from: number, downTo: number): void {
  for (let c = from; c > downTo; c--) {
    const digest = core.hash.sha256(saltAt(salts, c));
    copy(salts, (c - 1) * SALT_BYTES, digest, 0, SALT_BYTES);
  }
}

/** Checks that a proof's salt for layer c hashes to the latest known salt. If so, it stores those between. */
function learnSalt(core: Core, { salts, saltLayer }: Anchors, c: number, proof: Bytes): boolean {
  const known = saltLayer * SALT_BYTES;
  if (c === saltLayer) return sameAt(proof, OFFSET_BYTES, salts, known, SALT_BYTES);
  const newer = new Uint8Array((c - saltLayer + 1) * SALT_BYTES);
  copy(newer, newer.length - SALT_BYTES, proof, OFFSET_BYTES, SALT_BYTES);
  deriveSalts(core, newer, c - saltLayer, 0);
  if (!sameAt(newer, 0, salts, known, SALT_BYTES)) return false;
  salts.set(newer, known);
  return true;
}

export function chainsOf({ chains, revealed, valueBits, perEpoch, epochs }: TvHorsParams) {
  const valueBytes = valueBits / 8;
  const layerBytes = chains * valueBytes;
  const proofBytes = VALUES_AT + revealed * valueBytes;
  const secretBytes = (epochs + 1) * (SALT_BYTES + layerBytes);
  const layerOf = (offset: number) => 1 + Math.floor(offset / perEpoch);
  const name = `chains-${chains}-${valueBits}-${epochs}`;

  const keyOf = (keys: Keyring, counter: number) =>
    keys.ahead('tv-hors.layer', epochs, `${name}/${counter}`, secretBytes, () => {
      const top = draw(keys.core, keys.secret(name, counter), SALT_BYTES + layerBytes);
      const salts = new Uint8Array((epochs + 1) * SALT_BYTES);
      salts.set(top.subarray(0, SALT_BYTES), epochs * SALT_BYTES);
      deriveSalts(keys.core, salts, epochs, 0);
      const oneStep = new Array<number>(chains).fill(1);
      const layers = [top.subarray(SALT_BYTES)];
      for (let c = epochs; c > 0; c--)
        layers.unshift(keys.core.hash.walk(layers[0]!, oneStep, saltAt(salts, c), SALT_BYTES));
      return { salts, layers, publicKey: joined(saltAt(salts, 0), layers[0]!) };
    });

  return {
    proofBytes,
    secretBytes,
    publicKeyBytes: SALT_BYTES + layerBytes,
    layerOf,

    publicKey: (keys: Keyring, counter: number): Bytes => keyOf(keys, counter).publicKey,

    prove(keys: Keyring, counter: number, offset: number, message: Bytes): Bytes {
      const { salts, layers } = keyOf(keys, counter);
      const c = layerOf(offset);
      const proof = proofAt(offset, proofBytes);
      copy(proof, OFFSET_BYTES, salts, c * SALT_BYTES, SALT_BYTES);
      subsetOf(keys.core, offset, message, chains, revealed).forEach((chain, i) => {
        copy(proof, VALUES_AT + i * valueBytes, layers[c]!, chain * valueBytes, valueBytes);
      });
      return proof;
    },

    anchorsOf(publicKey: Bytes): Anchors {
      const salts = new Uint8Array((epochs + 1) * SALT_BYTES);
      salts.set(publicKey.subarray(0, SALT_BYTES));
      const values = new Uint8Array(publicKey.subarray(SALT_BYTES));
      return { values, layers: new Uint16Array(chains), salts, saltLayer: 0 };
    },

    /** Hashes each value back to its chain's anchor. If all of them match, they become the new anchors. */
    verify(core: Core, anchors: Anchors, message: Bytes, proof: Bytes): VerifyStatus {
      if (proof.length !== proofBytes) return 'length';
      const offset = readUint(proof, 0, OFFSET_BYTES);
      const c = layerOf(offset);
      const { salts, saltLayer } = anchors;
      if (c > epochs || c < saltLayer) return 'range';

      if (!learnSalt(core, anchors, c, proof)) return 'salt';

      const picked = subsetOf(core, offset, message, chains, revealed);
      const steps = picked.map((chain) => c - anchors.layers[chain]!);
      const needed = salts.subarray((c + 1 - Math.max(...steps)) * SALT_BYTES, (c + 1) * SALT_BYTES);
      const ends = core.hash.walk(proof.subarray(VALUES_AT), steps, needed, SALT_BYTES);
      const arrives = (chain: number, i: number) =>
        sameAt(ends, i * valueBytes, anchors.values, chain * valueBytes, valueBytes);
      if (!picked.every(arrives)) return 'chain';

      anchors.saltLayer = c;
      picked.forEach((chain, i) => {
        anchors.layers[chain] = c;
        copy(anchors.values, chain * valueBytes, proof, VALUES_AT + i * valueBytes, valueBytes);
      });
      return 'ok';
    },
  };
}
