// The sequential aggregates that must be verified before they are extended: Lysyanskaya, Micali, Reyzin and Shacham
// (LMRS, Eurocrypt 2004) and Neven (Eurocrypt 2008), both written without their papers at hand. Departures: one carried
// bit per signer lets moduli come in any order, and Neven's message recovery is left out. The caller does the
// verifying, so that an attack can show what happens without it.
import { z } from 'zod';
import type { SequentialDesign } from '../../../wasm/index.ts';
import { flag } from '../../base/parameter.ts';
import type { Keyring } from '../keys/keyring.ts';
import { rsaKey, rsaParams, rsaTraits, type RsaParams } from '../keys/rsa-key.ts';
import { defineScheme, type Anatomy, type Hop, type PathSigner } from '../scheme.ts';
import {
  fdhHashing,
  hashBlocks,
  hopCheck,
  operation,
  overhead,
  rsaLongPublic,
  rsaPrivate,
  rsaPublic,
  sha256Blocks,
  times,
  type WorkParams,
} from '../work.ts';
import { DIGEST_BYTES } from './hashing/values.ts';
import { rsaAggregate } from './common/rsa-aggregate.ts';

type Params = RsaParams & { longExponent?: boolean };
type Id = 'lmrs' | 'neven';

const designOf = (id: Id, { longExponent }: Params): SequentialDesign => (longExponent ? 'lmrs-long' : id);

/** The size of x, plus the size of h in Neven's scheme. */
const stateBytes = (id: Id, { modulusBits }: Params) => modulusBits / 8 + (id === 'neven' ? DIGEST_BYTES : 0);

function workOf(id: Id, { modulusBits, exponent, longExponent }: Params) {
  const k = modulusBits / 8;
  const chainBlocks = (bytes: number) => sha256Blocks(DIGEST_BYTES + k + 4 + bytes);
  const mask = fdhHashing(1, 1 + DIGEST_BYTES, modulusBits);
  const foldBlocks = id === 'neven' ? sha256Blocks(1 + DIGEST_BYTES + k) : 0;
  const reported: WorkParams = longExponent === undefined ? { modulusBits } : { modulusBits, longExponent };
  return {
    extendWork: (before: number, bytes: number) =>
      operation(`${id}.sign`, reported, [
        hashBlocks((before + 1) * chainBlocks(bytes) + foldBlocks),
        ...mask,
        rsaPrivate(modulusBits),
        ...overhead({ calls: 1, records: 1 + before, buffers: 1, lookups: 1 + before }),
        // The signer checks its result. With a short exponent, that check is included in the private operation.
        ...(longExponent ? [rsaLongPublic(modulusBits)] : []),
      ]),
    verifyWork: (hops: number, bytes: number) =>
      times(
        hops,
        operation(`${id}.verify`, { ...reported, exponent }, [
          hashBlocks(chainBlocks(bytes) + foldBlocks),
          ...mask,
          ...(longExponent ? [rsaLongPublic(modulusBits)] : rsaPublic(modulusBits, exponent)),
          ...overhead(hopCheck(hops)),
        ]),
      ),
  };
}

function pathOf(id: Id, chosen: Params, { core }: Keyring): PathSigner {
  const design = designOf(id, chosen);
  const keyed = (hops: Hop[]) =>
    hops.map(({ keys, message }) => ({ key: rsaKey(keys, chosen).publicKey, message }));
  return {
    verifyFirst: true,
    size: (hops) => stateBytes(id, chosen) + Math.ceil(hops / 8),
    extend(aggregate, before, { keys, message }, _, earlier = []) {
      if (earlier.length !== before) throw new Error(`${id} needs all ${before} earlier hops to sign`);
      const handed = { hops: keyed(earlier), signature: aggregate ?? new Uint8Array() };
      return core.sequential.extend(design, rsaKey(keys, chosen), handed, message);
    },
    verify: (hops, signature) => core.sequential.verify(design, [{ hops: keyed(hops), signature }])[0]!,
    ...workOf(id, chosen),
  };
}

function sequential(id: Id, explanation: string) {
  return {
    id,
    detail: ({ modulusBits, longExponent }: Params) => `${modulusBits} bits${longExponent ? ', long e' : ''}`,
    traits: (chosen: Params) => rsaTraits(chosen, stateBytes(id, chosen) + 1),
    anatomy: (chosen: Params, size: number): Anatomy => ({
      explanation: `${explanation} A signer must first verify what it was handed, and so hold every earlier key: otherwise it can be made to sign anything.`,
      parts: [
        {
          name: 'x',
          bytes: chosen.modulusBits / 8,
          meaning: 'The last signer’s RSA output, without its top bit',
        },
        ...(id === 'neven'
          ? [{ name: 'h', bytes: DIGEST_BYTES, meaning: 'The XOR of every signer’s hash' }]
          : []),
        { name: 'b', bytes: size - stateBytes(id, chosen), meaning: 'The top bit of each signer’s output' },
      ],
    }),
    ...rsaAggregate<Params>({
      path: (chosen, keys) => pathOf(id, chosen, keys),
      published: ({ modulusBits, longExponent }) => ({ modulusBits, ...(longExponent && { longExponent }) }),
      verify: (chosen, core, route) => core.sequential.verify(designOf(id, chosen), [route])[0]!,
    }),
  };
}

export const lmrs = defineScheme({
  name: 'LMRS',
  summary:
    'An RSA aggregate that grows by a bit per hop. Each hop must verify first, and keys must be certified.',
  color: '#949350',
  params: z.strictObject({
    ...rsaParams,
    longExponent: flag({
      title: 'Long exponent',
      default: false,
      description:
        'Certify keys by using a prime above the modulus as the public exponent, at a squaring per bit. Otherwise each key is taken to have been proved a permutation when it was registered.',
    }),
  }),
  priced: {
    'lmrs.sign': ['modulusBits', 'longExponent'],
    'lmrs.verify': ['modulusBits', 'longExponent', 'exponent'],
  },
  ...sequential(
    'lmrs',
    'Each signer masks x with a hash of all keys and messages so far, and applies its private RSA operation. The verifier undoes the steps from last to first, and must end at zero.',
  ),
});

export const neven = defineScheme({
  name: 'Neven',
  summary: 'An RSA aggregate that grows by a bit per hop and takes any keys. Each hop must verify first.',
  color: '#a1627f',
  params: z.strictObject(rsaParams),
  priced: { 'neven.sign': ['modulusBits'], 'neven.verify': ['modulusBits', 'exponent'] },
  ...sequential(
    'neven',
    'Each signer folds x and all keys and messages so far into h, masks x with the hash of h, and applies its private RSA operation. The verifier undoes the steps from last to first, and must end with x and h at zero.',
  ),
});
