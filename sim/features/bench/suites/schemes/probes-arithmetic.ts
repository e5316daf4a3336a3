// Probes for modular and curve arithmetic. If the core has no function for a primitive alone, the primitive is timed
// within the shortest function that performs it.
import { pow } from '@noble/curves/abstract/modular.js';
import { bytesToNumberBE, numberToBytesBE } from '@noble/curves/utils.js';
import type { Check, Core, RsaPrivateKey } from '../../../../../wasm/index.ts';
import { sameBytes, type Bytes } from '../../../../base/bytes.ts';
import type { Group } from '../../../../auth/keys/groups.ts';
import { arithmeticOf } from '../../../../auth/schemes/dsa-family.ts';
import { hashBlocks, modularSetup, multiplying, overhead, type Work } from '../../../../auth/work.ts';
import { filler, noise, SEED } from '../inputs.ts';
import { probe, type Probes } from './probe.ts';

const EMPTY = new Uint8Array();
const BATCH = 16;
const ONE_CALL = overhead({ calls: 1, records: 1, buffers: 1 });

const isOk = ([check]: Check[]) => check === 'ok';
const sameAll = (right: Bytes[]) => (made: Bytes[]) => right.every((one, i) => sameBytes(one, made[i]!));

export function arithmeticProbes(core: Core): Probes {
  const keys = new Map<number, RsaPrivateKey>();
  const keyOf = (bits: number) =>
    keys.get(bits) ?? keys.set(bits, core.rsa.generate(SEED, bits, 3)).get(bits)!;
  const below = (bits: number, salt: number) => filler(bits / 8, salt).fill(1, 0, 1);

  function product(bits: number, factors: number, count: number, besides: Work) {
    const { publicKey } = keyOf(bits);
    const values = Array.from({ length: factors }, (_, i) => below(bits, i));
    const n = bytesToNumberBE(publicKey.n);
    const right = values.reduce((all, value) => (all * bytesToNumberBE(value)) % n, 1n);
    return probe({
      count,
      besides: [...ONE_CALL, besides],
      run: () => core.condensed.combine(publicKey, values),
      isRight: (made) => sameBytes(made, numberToBytesBE(right, bits / 8)),
    });
  }

  function signedIn(group: Group, count: number) {
    const arithmetic = arithmeticOf(core, group);
    const key = arithmetic.generate(SEED);
    const seeds = noise(count, 32);
    const tokens = arithmetic.tokens(seeds);
    const requests = tokens.map((token) => ({ token, message: EMPTY }));
    const signatures = arithmetic.sign(key, requests);
    const items = signatures.map((signature) => ({ message: EMPTY, signature }));
    const holds = () => arithmetic.verify(key.publicKey, items).every((check) => check === 'ok');
    const held = holds();
    return { arithmetic, key, seeds, tokens, requests, signatures, holds, held };
  }

  return {
    'mod.multiply': ({ modulusBits: bits }) => product(Number(bits), 34, 33, modularSetup(Number(bits))),
    'mod.setup': ({ modulusBits: bits }) => product(Number(bits), 2, 1, multiplying(1, Number(bits))),

    // With the same modulus, e = 65537 takes fifteen more squarings than e = 3.
    'mod.square'({ modulusBits }) {
      const { p, q } = keyOf(Number(modulusBits));
      function verifier(e: number) {
        const key = core.rsa.privateKey(p, q, e);
        const items = core.rsa.sign(key, [EMPTY]).map((signature) => ({ message: EMPTY, signature }));
        return () => core.rsa.verify(key.publicKey, items);
      }
      return probe({ count: 15, run: verifier(65537), without: verifier(3), isRight: isOk });
    },

    // The hashing of one hop is negligible beside this operation.
    'rsa.longPublic'({ modulusBits }) {
      const key = keyOf(Number(modulusBits));
      const signature = core.sequential.extend('lmrs-long', key, { hops: [], signature: EMPTY }, EMPTY);
      const path = { hops: [{ key: key.publicKey, message: EMPTY }], signature };
      return probe({ count: 1, run: () => core.sequential.verify('lmrs-long', [path]), isRight: isOk });
    },

    'rsa.private'({ modulusBits }) {
      const { p, q } = keyOf(Number(modulusBits));
      const key = core.rsa.privateKey(p, q, 65537);
      const [n, x] = [bytesToNumberBE(key.publicKey.n), below(Number(modulusBits), 0)];
      return probe({
        count: 1,
        besides: ONE_CALL,
        run: () => core.rsa.privateOp(key, [x]),
        isRight: ([s]) => pow(bytesToNumberBE(s!), 65537n, n) === bytesToNumberBE(x),
      });
    },

    'mod.reduce'({ modulusBits }) {
      const { onlineOffline } = core;
      const key = keyOf(Number(modulusBits));
      const request = { token: onlineOffline.tokens(key, [SEED])[0]!, message: EMPTY };
      const trapdoor = onlineOffline.trapdoor(key);
      const requests = new Array<typeof request>(BATCH).fill(request);
      const signatures = onlineOffline.sign(trapdoor, requests);
      const signed = { message: EMPTY, signature: signatures[0]! };
      const [check] = onlineOffline.verify(key.publicKey, onlineOffline.table(key.publicKey), [signed]);
      return probe({
        count: BATCH,
        besides: [hashBlocks(BATCH), ...overhead({ calls: 1, records: BATCH, buffers: BATCH })],
        run: () => onlineOffline.sign(trapdoor, requests),
        isRight: (made) => check === 'ok' && sameAll(signatures)(made),
      });
    },

    'scalar.multiply'({ group }) {
      const { arithmetic, key, requests, signatures, held } = signedIn(group as Group, BATCH);
      return probe({
        count: 2 * BATCH,
        besides: [hashBlocks(BATCH), ...overhead({ calls: 1, records: 1 })],
        run: () => arithmetic.sign(key, requests),
        isRight: (made) => held && sameAll(signatures)(made),
      });
    },

    'curve.fixedBase'({ curve }) {
      const { arithmetic, seeds, tokens, held } = signedIn(curve as Group, 2);
      return probe({
        count: 2,
        besides: overhead({ calls: 1, records: 1 }),
        run: () => arithmetic.tokens(seeds),
        isRight: (made) => held && sameAll(tokens)(made),
      });
    },

    'curve.doubleBase': ({ curve }) =>
      probe({
        count: 2,
        besides: [hashBlocks(2), ...overhead({ calls: 1, records: 1 })],
        run: signedIn(curve as Group, 2).holds,
        isRight: Boolean,
      }),
  };
}
