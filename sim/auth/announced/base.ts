// The ordinary signatures that vouch for a root, a list of keys or a block of hashes.
import { choice } from '../../base/parameter.ts';
import type { Keyring } from '../keys/keyring.ts';
import { rsaPrivateBytes, rsaPublicBytes, USUAL_RSA } from '../keys/rsa-key.ts';
import { COMPRESSED_POINT_BYTES, ecdsa, ecdsaSigner } from '../schemes/ecdsa.ts';
import { rsa, rsaSigner } from '../schemes/rsa.ts';
import { modulusSecurity } from '../traits.ts';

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
    signer: (keys: Keyring) => rsaSigner(keys, USUAL_RSA),
    signatureBytes: USUAL_RSA.modulusBits / 8,
    publicKeyBytes: rsaPublicBytes(USUAL_RSA),
    privateKeyBytes: rsaPrivateBytes(USUAL_RSA),
    securityBits: modulusSecurity(USUAL_RSA.modulusBits),
  },
};
export type Base = keyof typeof BASES;

export const baseParam = (title: string, signed: string) =>
  choice(Object.keys(BASES) as Base[], {
    title,
    default: 'ecdsa',
    description: `The scheme that signs each ${signed}: ECDSA on P-256, or RSA-2048.`,
  });
