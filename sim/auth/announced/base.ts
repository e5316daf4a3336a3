// The ordinary signatures that vouch for a root, a list of keys or a block of hashes.
import { choice } from '../../engine/parameter.ts';
import type { Keyring } from '../keyring.ts';
import { rsaPublicBytes } from '../rsa-key.ts';
import { COMPRESSED_POINT_BYTES, ecdsa, ecdsaSigner } from '../schemes/ecdsa.ts';
import { rsa, rsaSigner } from '../schemes/rsa.ts';
import { modulusSecurity } from '../traits.ts';

const RSA = { modulusBits: 2048, exponent: 65537 };

/** Each signer is its `scheme` at the default parameters. */
export const BASES = {
  ecdsa: {
    scheme: ecdsa,
    signer: (keys: Keyring) => ecdsaSigner(keys),
    signatureBytes: 64,
    publicKeyBytes: COMPRESSED_POINT_BYTES,
    privateKeyBytes: 32,
    securityBits: 128,
  },
  rsa: {
    scheme: rsa,
    signer: (keys: Keyring) => rsaSigner(keys, RSA),
    signatureBytes: RSA.modulusBits / 8,
    publicKeyBytes: rsaPublicBytes(RSA),
    privateKeyBytes: (5 * RSA.modulusBits) / 16,
    securityBits: modulusSecurity(RSA.modulusBits),
  },
};
export type Base = keyof typeof BASES;

export const baseParam = (title: string, signed: string) =>
  choice(Object.keys(BASES) as Base[], {
    title,
    default: 'ecdsa',
    description: `The scheme that signs each ${signed}: ECDSA on P-256, or RSA-2048.`,
  });
