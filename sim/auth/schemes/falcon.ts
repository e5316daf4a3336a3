// Falcon (NIST's third round), from @noble/post-quantum, in its padded form so that the length is fixed.
import { sha384 } from '@noble/hashes/sha2.js';
import { z } from 'zod';
import { choice } from '../../base/parameter.ts';
import { NOBLE, onDemand } from './common/back-end.ts';
import { keyPairScheme, type Algorithm } from './common/key-pair.ts';
import { defineScheme } from '../scheme.ts';
import { operation } from '../work.ts';

const library = onDemand(() => import('@noble/post-quantum/falcon.js'));

const SALT_BYTES = 40;

const SETS = {
  512: { securityBits: 128, bytes: { signature: 666, publicKey: 897, secretKey: 1281 } },
  1024: { securityBits: 256, bytes: { signature: 1280, publicKey: 1793, secretKey: 2305 } },
} as const;

const params = z.strictObject({
  degree: choice([512, 1024], {
    title: 'Ring degree',
    default: 512,
    description: 'Falcon-512 or Falcon-1024: NIST’s categories 1 and 5.',
  }),
});

/** The library takes its seeds as 48 bytes. */
function algorithmAt({ degree }: z.output<typeof params>): Algorithm {
  const { securityBits, bytes } = SETS[degree];
  const set = () => library.get()[`falcon${degree}padded`];
  return {
    name: `falcon-${degree}`,
    securityBits,
    postQuantum: true,
    bytes,
    generate: (seed) => set().keygen(sha384(seed)),
    sign: (key, message, { random }) => set().sign(message, key, { extraEntropy: sha384(random) }),
    verify: (key, message, signature) => set().verify(signature, message, key),
    signWork: operation('falcon.sign', { degree }, []),
    verifyWork: operation('falcon.verify', { degree }, []),
  };
}

export const falcon = defineScheme({
  id: 'falcon',
  name: 'Falcon',
  summary: 'The shortest of NIST’s post-quantum signatures, and slow to sign.',
  color: '#3f57e1',
  priced: { 'falcon.sign': ['degree'], 'falcon.verify': ['degree'] },
  detail: ({ degree }) => `Falcon-${degree}`,
  backEnd: NOBLE,
  load: library.load,
  anatomy: (_, size) => ({
    explanation:
      'The salted message is hashed to a point c, and the signer uses its short basis of an NTRU lattice to find a short pair with s₁ + s₂h = c. The verifier works out s₁ from s₂ and the public key h, and checks that both are short.',
    parts: [
      { name: 'header', bytes: 1, meaning: 'The encoding and the ring’s degree' },
      { name: 'salt', bytes: SALT_BYTES, meaning: 'Hashed with the message' },
      {
        name: 's₂',
        bytes: size - 1 - SALT_BYTES,
        meaning: 'A short polynomial, compressed and padded with zeros',
      },
    ],
  }),
  ...keyPairScheme(params, algorithmAt),
});
