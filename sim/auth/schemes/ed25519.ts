// Ed25519 (RFC 8032), from @noble/curves, with the RFC's strict decoding.
import { z } from 'zod';
import { NOBLE, onDemand } from './common/back-end.ts';
import { keyPairScheme, type Algorithm } from './common/key-pair.ts';
import { defineScheme } from '../scheme.ts';
import { operation } from '../work.ts';

const library = onDemand(async () => (await import('@noble/curves/ed25519.js')).ed25519);

const algorithm: Algorithm = {
  name: 'ed25519',
  securityBits: 128,
  bytes: { signature: 64, publicKey: 32, secretKey: 32 },
  generate: (seed) => library.get().keygen(seed),
  sign: (secretKey, message) => library.get().sign(message, secretKey),
  verify: (publicKey, message, signature) =>
    library.get().verify(signature, message, publicKey, { zip215: false }),
  signWork: operation('ed25519.sign', {}, []),
  verifyWork: operation('ed25519.verify', {}, []),
};

export const ed25519 = defineScheme({
  id: 'ed25519',
  name: 'Ed25519',
  summary: 'Today’s usual signature: 64 bytes, deterministic, and quicker than ECDSA.',
  color: '#664089',
  priced: { 'ed25519.sign': [], 'ed25519.verify': [] },
  detail: () => 'Curve25519',
  backEnd: NOBLE,
  load: library.load,
  anatomy: () => ({
    explanation:
      'The signer hashes its secret and the message into a nonce r, and sends R = rB and S = r + H(R, A, m)·a. The verifier checks that SB = R + H(R, A, m)·A. Since r depends on the message, nothing can be precomputed.',
    parts: [
      { name: 'R', bytes: 32, meaning: 'The nonce times the base point, compressed' },
      { name: 'S', bytes: 32, meaning: 'The response, little-endian and below the group’s order' },
    ],
  }),
  ...keyPairScheme(z.strictObject({}), () => algorithm),
});
