import { createHash } from 'node:crypto';

const hash = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();
const secret = (seed, i) => hash(seed, Uint8Array.of(i >> 8, i & 255));
/** For each bit of the digest, which of the 2 × bits secrets it reveals. */
const chosen = (message, bits) => {
  const digest = hash(message);
  return Array.from({ length: bits }, (_, i) => 2 * i + ((digest[i >> 3] >> (i & 7)) & 1));
};

export default {
  version: 1,
  id: 'lamport',
  name: 'Lamport',
  parameters: { bits: { default: 32, min: 16, max: 256, whole: true } },
  signatureBytes: ({ bits }) => 32 * bits,
  publicKeyBytes: ({ bits }) => 64 * bits,
  securityBits: ({ bits }) => bits,
  signUs: 5,
  verifyUs: 50,
  generate: (seed, { bits }) => ({
    secretKey: seed,
    publicKey: Buffer.concat(Array.from({ length: 2 * bits }, (_, i) => hash(secret(seed, i)))),
  }),
  sign: (seed, message, fresh, { bits }) => Buffer.concat(chosen(message, bits).map((i) => secret(seed, i))),
  verify: (publicKey, message, signature, { bits }) =>
    chosen(message, bits).every((i, k) =>
      hash(signature.subarray(32 * k, 32 * k + 32)).equals(publicKey.subarray(32 * i, 32 * i + 32)),
    ),
};
