// ML-DSA (FIPS 204), hedged and with an empty context, from @noble/post-quantum. Signing repeats until a
// candidate passes, and is charged at its mean.
import { z } from 'zod';
import { choice } from '../../base/parameter.ts';
import { NOBLE, onDemand } from './common/back-end.ts';
import { keyPairScheme, type Algorithm } from './common/key-pair.ts';
import { defineScheme } from '../scheme.ts';
import { operation } from '../work.ts';

const library = onDemand(() => import('@noble/post-quantum/ml-dsa.js'));

const SETS = {
  44: { securityBits: 128, parts: [32, 2304, 84], publicKey: 1312, secretKey: 2560 },
  65: { securityBits: 192, parts: [48, 3200, 61], publicKey: 1952, secretKey: 4032 },
  87: { securityBits: 256, parts: [64, 4480, 83], publicKey: 2592, secretKey: 4896 },
} as const;

const params = z.strictObject({
  level: choice([44, 65, 87], {
    title: 'Parameter set',
    default: 44,
    description: 'ML-DSA-44, -65 or -87: NIST’s categories 2, 3 and 5.',
  }),
});

function algorithmAt({ level }: z.output<typeof params>): Algorithm {
  const { securityBits, parts, publicKey, secretKey } = SETS[level];
  const set = () => library.get()[`ml_dsa${level}`];
  return {
    name: `ml-dsa-${level}`,
    securityBits,
    postQuantum: true,
    bytes: { signature: parts[0] + parts[1] + parts[2], publicKey, secretKey },
    generate: (seed) => set().keygen(seed),
    sign: (key, message, { random }) => set().sign(message, key, { extraEntropy: random }),
    verify: (key, message, signature) => set().verify(signature, message, key),
    signWork: operation('ml-dsa.sign', { level }, []),
    verifyWork: operation('ml-dsa.verify', { level }, []),
  };
}

export const mlDsa = defineScheme({
  id: 'ml-dsa',
  name: 'ML-DSA',
  summary: 'NIST’s lattice signature: quick to verify, but longer than an Ethernet frame.',
  color: '#b37fc9',
  priced: { 'ml-dsa.sign': ['level'], 'ml-dsa.verify': ['level'] },
  detail: ({ level }) => `ML-DSA-${level}`,
  backEnd: NOBLE,
  load: library.load,
  anatomy: ({ level }) => ({
    explanation:
      'The signer masks its short secret vector with a random one, and starts again whenever the result could leak the secret. The verifier rebuilds the commitment from z and the hints, and checks that it hashes to the challenge. No quantum algorithm is known to forge it.',
    parts: [
      { name: 'c̃', bytes: SETS[level].parts[0], meaning: 'The hash of the message and the commitment' },
      { name: 'z', bytes: SETS[level].parts[1], meaning: 'The response: a vector of short polynomials' },
      {
        name: 'h',
        bytes: SETS[level].parts[2],
        meaning: 'Hints that stand in for the key’s dropped low bits',
      },
    ],
  }),
  ...keyPairScheme(params, algorithmAt),
});
