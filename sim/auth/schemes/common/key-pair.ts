// Builds a scheme from three functions, generate, sign and verify, for signatures of a fixed length.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { KeyError } from '../../../base/input-error.ts';
import type { Bytes } from '../../../base/bytes.ts';
import type { Keyring } from '../../keys/keyring.ts';
import type { VerifyStatus } from '../../protocol.ts';
import type { Scheme } from '../../scheme.ts';
import { stackedPath } from './stacked-path.ts';
import { statelessProtocol, type Signer } from './stateless.ts';
import { PLAIN } from '../../traits.ts';
import { hex, textTranscript } from '../../transcripts/transcript-format.ts';
import type { Work } from '../../work.ts';

interface KeyPair<Secret> {
  publicKey: Bytes;
  secretKey: Secret;
}

/** A signature algorithm at fixed parameters. */
export interface Algorithm<Secret = Bytes> {
  /** The keys are cached under this name, so it must differ whenever the keys do. */
  name: string;
  securityBits: number;
  postQuantum?: boolean;
  bytes: { signature: number; publicKey: number; secretKey: number | null };
  generate(seed: Bytes): KeyPair<Secret>;
  /** `serial` counts the key's signatures, and `random` is 32 bytes that differ for each. */
  sign(secretKey: Secret, message: Bytes, fresh: { serial: number; random: Bytes }): Bytes;
  /** The caller has already checked the lengths of the key and the signature. */
  verify(publicKey: Bytes, message: Bytes, signature: Bytes): boolean;
  signWork: Work;
  verifyWork: Work;
}

export const pairOf = <Secret>(algorithm: Algorithm<Secret>, keys: Keyring): KeyPair<Secret> =>
  keys.remember(algorithm.name, 3 * algorithm.bytes.publicKey + (algorithm.bytes.secretKey ?? 0), () =>
    algorithm.generate(keys.secret(algorithm.name)),
  );

function check(
  algorithm: Algorithm<unknown>,
  publicKey: Bytes,
  message: Bytes,
  signature: Bytes,
): VerifyStatus {
  if (signature.length !== algorithm.bytes.signature) return 'length';
  return algorithm.verify(publicKey, message, signature) ? 'ok' : 'equation';
}

export const pairSigner = (algorithm: Algorithm<unknown>, keys: Keyring): Signer => ({
  size: algorithm.bytes.signature,
  sign: (message, serial) =>
    algorithm.sign(pairOf(algorithm, keys).secretKey, message, {
      serial,
      random: keys.secret('random', serial),
    }),
  verify: (message, signature) => check(algorithm, pairOf(algorithm, keys).publicKey, message, signature),
  signWork: () => algorithm.signWork,
  verifyWork: () => algorithm.verifyWork,
});

type Behaviour<Params extends z.ZodObject> = Required<
  Pick<
    Scheme<Params>,
    'capabilities' | 'params' | 'traits' | 'open' | 'path' | 'publicKeyBytes' | 'transcript'
  >
>;

export function keyPairScheme<Params extends z.ZodObject>(
  params: Params,
  algorithmAt: (chosen: z.output<Params>) => Algorithm<unknown>,
): Behaviour<Params> {
  return {
    capabilities: { proves: 'sender', signature: true },
    params,
    traits(chosen) {
      const { securityBits, postQuantum, bytes } = algorithmAt(chosen);
      return {
        securityBits,
        postQuantum,
        authenticatorBytes: bytes.signature,
        signerBytes: bytes.secretKey,
        verifierBytes: bytes.publicKey,
        qualities: PLAIN,
      };
    },
    open: (chosen, { keys, stream }) =>
      statelessProtocol(pairSigner(algorithmAt(chosen), keys), stream.maxPayloadBytes),
    path(chosen, anyKeys) {
      const algorithm = algorithmAt(chosen);
      return stackedPath((keys) => pairSigner(algorithm, keys), anyKeys);
    },
    publicKeyBytes: (chosen) => algorithmAt(chosen).bytes.publicKey,
    transcript: textTranscript({
      publicKey: z.strictObject({ key: hex }),
      prepare: (chosen: z.output<Params>, keys) => ({
        params: chosen,
        publicKey: { key: bytesToHex(pairOf(algorithmAt(chosen), keys).publicKey) },
        sign: pairSigner(algorithmAt(chosen), keys).sign,
      }),
      verifier(chosen, { key }) {
        const algorithm = algorithmAt(chosen);
        if (key.length !== algorithm.bytes.publicKey)
          throw new KeyError(['publicKey', 'key'], `must be ${algorithm.bytes.publicKey} bytes long`);
        return (text, signature) => check(algorithm, key, text, signature);
      },
    }),
  };
}
