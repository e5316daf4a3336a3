// Brogle, Goldberg and Reyzin, "Sequential Aggregate Signatures with Lazy Verification from Trapdoor
// Permutations", Asiacrypt 2012. The aggregate is x ‖ h ‖ r_1 … r_n ‖ b_1 … b_n. Departure: the paper's
// last check swaps m and r inside H; we hash them in one order throughout.
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { KeyError, under } from '../../engine/input-error.ts';
import { choice } from '../../engine/parameter.ts';
import { validate } from '../../engine/validate.ts';
import type { Bytes } from '../bytes.ts';
import type { Keyring } from '../keyring.ts';
import {
  exportRsaKey,
  importRsaPrivate,
  importRsaPublic,
  rsaKey,
  rsaParams,
  rsaPrivateFields,
  rsaPublicBytes,
  rsaPublicFields,
  rsaTraits,
} from '../rsa-key.ts';
import { defineScheme, type PathSigner } from '../scheme.ts';
import { statelessProtocol } from '../stateless.ts';
import { defineTranscript, hexOf, utf8 } from '../transcript-format.ts';
import {
  fdhBlocks,
  hashBlocks,
  hmacHashing,
  operation,
  rsaPrivate,
  rsaPublic,
  sha256Blocks,
  times,
} from '../work.ts';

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
  const hopHashing = (first: boolean, bytes: number) =>
    hashBlocks(sha256Blocks(34 + R_BYTES + (first ? 0 : k) + bytes) + fdhBlocks(1 + H_BYTES, modulusBits));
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
        hopHashing(before === 0, bytes),
        ...(randomness === 'prf' ? [hmacHashing(1 + (before === 0 ? 0 : H_BYTES + k) + bytes)] : []),
        rsaPrivate(modulusBits),
      ]),
    verifyWork: (hops, bytes) =>
      times(
        hops,
        operation('lazy-aggregate.verify', { modulusBits, exponent }, [
          hopHashing(hops === 1, bytes),
          rsaPublic(modulusBits, exponent),
        ]),
      ),
  };
}

const privateKeys = z.strictObject({
  signers: z.array(z.strictObject({ ...rsaPrivateFields, prfSeed: hexOf(32) })),
});

const LONGEST_EXAMPLE = 8;
const exampleHop = (signer: number, route: number) => ({
  signer,
  text: `AS${64496 + signer} to AS${64497 + signer}: 10.${route >> 8}.${route & 255}.0/24`,
});

export const lazyAggregate = defineScheme({
  id: 'lazy-aggregate',
  name: 'Lazy aggregate',
  summary: 'An RSA signature that each hop of a path extends by 129 bits, without verifying it first.',
  color: '#7a5cc6',
  capabilities: { proves: 'sender', signature: true },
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
  publicKeyBytes: rsaPublicBytes,
  path,
  // A stream is a path of one signer.
  open(chosen, { keys, stream }) {
    const signer = path(chosen, keys);
    return statelessProtocol(
      {
        size: signer.size(1),
        sign: (message, serial) => signer.extend(null, 0, { keys, message }, serial),
        verify: (message, aggregate) => signer.verify([{ keys, message }], aggregate),
        signWork: (bytes) => signer.extendWork(0, bytes),
        verifyWork: (bytes) => signer.verifyWork(1, bytes),
      },
      stream.maxPayloadBytes,
    );
  },
  transcript: defineTranscript({
    publicKey: z.strictObject({ signers: z.array(z.strictObject(rsaPublicFields)).max(1000) }),
    message: z.strictObject({
      hops: z.array(z.strictObject({ signer: z.int().min(0), text: utf8 })).max(255),
    }),
    write(chosen: Params, keysOf, count) {
      const signer = path(chosen, keysOf(0));
      const signers = Array.from({ length: Math.min(count, LONGEST_EXAMPLE) }, (_, i) => keysOf(i));
      const items = Array.from({ length: count }, (_, route) => {
        const hops = signers.slice(0, (route % LONGEST_EXAMPLE) + 1).map((__, i) => exampleHop(i, route));
        const signature = hops.reduce<Bytes | null>(
          (aggregate, { text }, i) =>
            signer.extend(aggregate, i, { keys: signers[i]!, message: utf8ToBytes(text) }, route),
          null,
        )!;
        return { message: { hops }, signature };
      });
      const publicKey = { signers: signers.map((keys) => exportRsaKey(rsaKey(keys, chosen))) };
      return { params: { modulusBits: chosen.modulusBits }, publicKey, items };
    },
    verifier({ modulusBits }, { signers }, core) {
      const keys = signers.map((key, i) =>
        importRsaPublic(core, ['publicKey', 'signers', i], key, modulusBits),
      );
      return ({ hops }, signature) => {
        if (hops.some(({ signer }) => signer >= keys.length)) return 'unknown-signer';
        const keyed = hops.map(({ signer, text }) => ({ key: keys[signer]!, message: text }));
        return core.aggregate.verify([{ hops: keyed, signature }])[0]!;
      };
    },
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
