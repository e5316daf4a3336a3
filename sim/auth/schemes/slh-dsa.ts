// SLH-DSA (FIPS 205), hedged and with an empty context, from @noble/post-quantum. It has the two parameter sets for
// which devices have published times. Verifying takes a varying number of hashes, and is charged at its mean.
import { sha384 } from '@noble/hashes/sha2.js';
import { z } from 'zod';
import { choice } from '../../base/parameter.ts';
import { NOBLE, onDemand } from './common/back-end.ts';
import { keyPairScheme, type Algorithm } from './common/key-pair.ts';
import { defineScheme } from '../scheme.ts';
import { operation } from '../work.ts';

const library = onDemand(() => import('@noble/post-quantum/slh-dsa.js'));

/** The length of a hash, in bytes, and the number of chains in a Winternitz key. */
const n = 16;
const len = 2 * n + 3;

/** The hypertree has height h in d layers, and FORS has k trees of height a. */
const SETS = {
  'SHA2-128f': { implementation: 'slh_dsa_sha2_128f', h: 66, d: 22, a: 6, k: 33 },
  'SHA2-128s': { implementation: 'slh_dsa_sha2_128s', h: 63, d: 7, a: 12, k: 14 },
} as const;

export const SLH_DSA_SETS = ['SHA2-128f', 'SHA2-128s'] as const;

const params = z.strictObject({
  set: choice(SLH_DSA_SETS, {
    title: 'Parameter set',
    default: 'SHA2-128f',
    description: 'SHA2-128s has signatures of under half the length, and takes twenty times as long to sign.',
  }),
});
type Params = z.output<typeof params>;

function partsOf({ set }: Params) {
  const { h, d, a, k } = SETS[set];
  return [
    { name: 'R', bytes: n, meaning: 'A random value, hashed with the message' },
    { name: 'FORS', bytes: k * (a + 1) * n, meaning: `${k} secrets that the digest picks, with their paths` },
    {
      name: 'hypertree',
      bytes: (h + d * len) * n,
      meaning: `For each of ${d} layers, a Winternitz signature and its path`,
    },
  ];
}

function algorithmAt({ set }: Params): Algorithm {
  const slh = () => library.get()[SETS[set].implementation];
  const signature = partsOf({ set }).reduce((sum, { bytes }) => sum + bytes, 0);
  return {
    name: `slh-dsa-${set}`,
    securityBits: 8 * n,
    postQuantum: true,
    bytes: { signature, publicKey: 2 * n, secretKey: 4 * n },
    generate: (seed) => slh().keygen(sha384(seed)),
    sign: (key, message, { random }) => slh().sign(message, key, { extraEntropy: random.slice(0, n) }),
    verify: (key, message, signed) => slh().verify(signed, message, key),
    signWork: operation('slh-dsa.sign', { set }, []),
    verifyWork: operation('slh-dsa.verify', { set }, []),
  };
}

export const slhDsa = defineScheme({
  id: 'slh-dsa',
  name: 'SLH-DSA',
  summary:
    'NIST’s hash-based signature: many frames long and very slow to sign, so it suits roots and certificates.',
  color: '#116866',
  priced: { 'slh-dsa.sign': ['set'], 'slh-dsa.verify': ['set'] },
  detail: ({ set }) => set,
  backEnd: NOBLE,
  isSlow: true,
  load: library.load,
  anatomy: (chosen) => ({
    explanation:
      'The message’s digest picks one of very many few-time keys, and some of that key’s secrets. Layers of hash trees, each signed by a one-time key of the layer above, lead from it to the public root. The signer keeps no state, so it rebuilds every tree on the way for each signature.',
    parts: partsOf(chosen),
  }),
  ...keyPairScheme(params, algorithmAt),
});
