// The parameters, generation, import and export of RSA keys, for all the schemes that use them.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Core, RsaPrivateKey, RsaPublicKey } from '../../../wasm/index.ts';
import { KeyError, type KeyPath } from '../../base/input-error.ts';
import { choice } from '../../base/parameter.ts';
import { sameBytes } from '../../base/bytes.ts';
import type { Keyring } from './keyring.ts';
import { modulusSecurity, PLAIN, type Traits } from '../traits.ts';
import { hex, importKey } from '../transcripts/transcript-format.ts';

const EXPONENTS = [3, 65537] as const;

export const USUAL_RSA = { modulusBits: 2048, exponent: 65537 } as const;

export const rsaParams = {
  modulusBits: choice([512, 704, 1024, 1536, 2048, 2240, 3072, 4096], {
    title: 'Modulus',
    unit: 'bits',
    default: USUAL_RSA.modulusBits,
    description: 'The size of the RSA modulus. Sizes below 2048 bits are here for the papers that used them.',
  }),
  exponent: choice(EXPONENTS, {
    title: 'Public exponent',
    default: USUAL_RSA.exponent,
    description: 'Raising to it takes 2 multiplications for 3, and 17 for 65537.',
  }),
};

export interface RsaParams {
  modulusBits: number;
  exponent: number;
}

export const rsaKeyName = ({ modulusBits, exponent }: RsaParams): string => `rsa-${modulusBits}-${exponent}`;

/** A public key is n and four bytes of e. */
export const rsaPublicBytes = ({ modulusBits }: RsaParams): number => modulusBits / 8 + 4;

/** The traits of an ordinary signature under an RSA key. */
export const rsaTraits = (params: RsaParams, authenticatorBytes: number): Traits => ({
  securityBits: modulusSecurity(params.modulusBits),
  authenticatorBytes,
  // A private key is the five CRT values, each half as long as the modulus.
  signerBytes: (5 * params.modulusBits) / 16,
  verifierBytes: rsaPublicBytes(params),
  qualities: PLAIN,
});

export function rsaKey(keys: Keyring, params: RsaParams): RsaPrivateKey {
  const name = rsaKeyName(params);
  return keys.remember(name, 4 * params.modulusBits, () =>
    keys.core.rsa.generate(keys.secret(name), params.modulusBits, params.exponent),
  );
}

export const rsaPublicFields = { n: hex, e: z.literal(EXPONENTS) };
export const rsaPrivateFields = { p: hex, q: hex };

export const exportRsaKey = ({ publicKey }: RsaPrivateKey) => ({
  n: bytesToHex(publicKey.n),
  e: publicKey.e as (typeof EXPONENTS)[number],
});

type PublicFields = z.output<z.ZodObject<typeof rsaPublicFields>>;
type PrivateFields = z.output<z.ZodObject<typeof rsaPrivateFields>>;

export function importRsaPublic(
  core: Core,
  path: KeyPath,
  { n, e }: PublicFields,
  bits: number,
): RsaPublicKey {
  if (n.length * 8 !== bits) {
    throw new KeyError([...path, 'n'], `has ${n.length * 8} bits, but params.modulusBits is ${bits}`);
  }
  return importKey(path, () => core.rsa.publicKey(n, e));
}

export function importRsaPrivate(core: Core, path: KeyPath, { p, q }: PrivateFields, of: PublicFields) {
  const key = importKey(path, () => core.rsa.privateKey(p, q, of.e));
  if (!sameBytes(key.publicKey.n, of.n)) throw new KeyError(path, 'p × q is not the public modulus');
  return key;
}
