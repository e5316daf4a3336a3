// Brogle, Goldberg and Reyzin, "Sequential Aggregate Signatures with Lazy Verification from Trapdoor
// Permutations", Asiacrypt 2012. The aggregate is x ‖ h ‖ r_1 … r_n ‖ b_1 … b_n. Departure: the paper's
// last check swaps m and r inside H; we hash them in one order throughout.
import { z } from 'zod';
import { KeyError, under } from '../../base/input-error.ts';
import { choice } from '../../base/parameter.ts';
import { validate } from '../../base/validate.ts';
import type { Bytes } from '../../base/bytes.ts';
import type { Keyring } from '../keys/keyring.ts';
import { importRsaPrivate, rsaKey, rsaParams, rsaPrivateFields, rsaTraits } from '../keys/rsa-key.ts';
import { defineScheme, type PathSigner } from '../scheme.ts';
import { defineTranscript, hexOf } from '../transcripts/transcript-format.ts';
import {
  fdhHashing,
  hashing,
  hmacHashing,
  hopCheck,
  operation,
  overhead,
  rsaPrivate,
  rsaPublic,
  times,
} from '../work.ts';
import { rsaAggregate } from './common/rsa-aggregate.ts';

const H_BYTES = 32;
const R_BYTES = 16;

const params = z.strictObject({
  ...rsaParams,
  randomness: choice(['prf', 'fresh'], {
    title: 'Randomness',
    default: 'prf',
    description: 'Whether each r is a keyed function of what is signed, or drawn anew.',
  }),
});
type Params = z.output<typeof params>;

const sizeOf = ({ modulusBits }: Params, hops: number) =>
  modulusBits / 8 + H_BYTES + R_BYTES * hops + Math.ceil(hops / 8);

function path(chosen: Params, { core }: Keyring): PathSigner {
  const { modulusBits, exponent, randomness } = chosen;
  const k = modulusBits / 8;
  // H(00 ‖ fp ‖ r ‖ prev ‖ m) and FDH(01 ‖ h); prev holds x for all but the first signer.
  const hopHashing = (first: boolean, bytes: number) => [
    hashing(34 + R_BYTES + (first ? 0 : k) + bytes),
    ...fdhHashing(1, 1 + H_BYTES, modulusBits),
  ];
  return {
    verifyFirst: false,
    size: (hops) => sizeOf(chosen, hops),
    extend(aggregate, signers, { keys, message }, serial) {
      const source =
        randomness === 'prf'
          ? { prfSeed: keys.secret('prf') }
          : { r: keys.secret('r', serial).slice(0, R_BYTES) };
      return core.aggregate.extend(rsaKey(keys, chosen), [
        { aggregate, signers, message, randomness: source },
      ])[0]!;
    },
    verify(hops, signature) {
      const keyed = hops.map(({ keys, message }) => ({ key: rsaKey(keys, chosen).publicKey, message }));
      return core.aggregate.verify([{ hops: keyed, signature }])[0]!;
    },
    extendWork: (before, bytes) =>
      operation('lazy-aggregate.sign', { modulusBits }, [
        ...hopHashing(before === 0, bytes),
        ...(randomness === 'prf' ? [hmacHashing(1 + (before === 0 ? 0 : H_BYTES + k) + bytes)] : []),
        rsaPrivate(modulusBits),
        ...overhead({ calls: 2, records: 1, buffers: 1, lookups: 1 }),
      ]),
    verifyWork: (hops, bytes) =>
      times(
        hops,
        operation('lazy-aggregate.verify', { modulusBits, exponent }, [
          ...hopHashing(hops === 1, bytes),
          ...rsaPublic(modulusBits, exponent),
          ...overhead(hopCheck(hops)),
        ]),
      ),
  };
}

const privateKeys = z.strictObject({
  signers: z.array(z.strictObject({ ...rsaPrivateFields, prfSeed: hexOf(32) })),
});

const shared = rsaAggregate<Params>({
  path,
  published: ({ modulusBits }) => ({ modulusBits }),
  verify: (_, core, route) => core.aggregate.verify([route])[0]!,
});

export const lazyAggregate = defineScheme({
  id: 'lazy-aggregate',
  name: 'Lazy aggregate',
  summary: 'An RSA signature that each hop of a path extends by 129 bits, without verifying it first.',
  color: '#7a5cc6',
  params,
  priced: { 'lazy-aggregate.sign': ['modulusBits'], 'lazy-aggregate.verify': ['modulusBits', 'exponent'] },
  detail: ({ modulusBits }) => `${modulusBits} bits`,
  traits: (chosen) => rsaTraits(chosen, sizeOf(chosen, 1)),
  anatomy(chosen, size) {
    const k = chosen.modulusBits / 8;
    const signers = Math.floor((8 * (size - k - H_BYTES)) / (8 * R_BYTES + 1));
    return {
      explanation:
        'Each signer folds its key, message and a random r into h, masks x with the hash of h, and applies its private RSA operation. It needs no other signer’s key to do so. The verifier undoes the steps from last to first, and must end with x and h at zero.',
      parts: [
        { name: 'x', bytes: k, meaning: 'The last signer’s RSA output, without its top bit' },
        { name: 'h', bytes: H_BYTES, meaning: 'The XOR of every signer’s hash' },
        { name: 'r', bytes: R_BYTES * signers, meaning: `${R_BYTES} random bytes for each signer` },
        { name: 'b', bytes: Math.ceil(signers / 8), meaning: 'The top bit of each signer’s output' },
      ],
    };
  },
  ...shared,
  transcript: defineTranscript({
    ...shared.transcript,
    signer(_, publicKey, privateKey, core) {
      const { signers } = under(['testOnlyPrivateKey'], () => validate(privateKeys, privateKey));
      if (signers.length !== publicKey.signers.length) {
        throw new KeyError(['testOnlyPrivateKey', 'signers'], 'needs one entry for each public key');
      }
      const keys = signers.map((key, i) =>
        importRsaPrivate(core, ['testOnlyPrivateKey', 'signers', i], key, publicKey.signers[i]!),
      );
      return ({ hops }) =>
        hops.reduce<Bytes | null>((aggregate, { signer, text }, before) => {
          const randomness = { prfSeed: signers[signer]!.prfSeed };
          return core.aggregate.extend(keys[signer]!, [
            { aggregate, signers: before, message: text, randomness },
          ])[0]!;
        }, null)!;
    },
  }),
});
