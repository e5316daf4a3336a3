// Counts what is hashed and what is sent, in values of 32 bytes.
import { range } from 'd3-array';
import type { Core } from '../../../../wasm/index.ts';
import { HEADER_BYTES } from '../../../auth/announced/index.ts';
import { DIGEST_BYTES } from '../../../auth/schemes/hashing/values.ts';
import { plusMinus, WHERE, type Claim, type Section } from '../paper.ts';
import { openConfig, bytesWithout, type LaneConfig } from '../experiment.ts';
import { FRAMING, HEIGHT, LAMPORT, LOMOS, proofBytes, SAMPLES, TRIPS } from './lanes.ts';

/** The paper's m, l and x. */
const BITS = 32;
const LEAVES = 1 << HEIGHT;
const KEYS = 1 << Number(LAMPORT.height);
/** The symbols of a message include the two BREAKs. */
const SYMBOLS = BITS + 2;

/** Counts the values in a real proof, at every offset in a tree. */
function proofValues(core: Core): number[] {
  const { authenticator } = openConfig(core, LOMOS, { bits: BITS }).protocol;
  return range(LEAVES - SYMBOLS + 1).map((offset) => {
    const proof = authenticator.seal({ streamId: 0, tree: 0, offset }, new Uint8Array(BITS / 8));
    return (proof.length - HEADER_BYTES) / DIGEST_BYTES;
  });
}

/** Each leaf hashes a nonce and three digests. Each inner node then hashes two values, until one is left. */
const verifyInputs = (values: number) => 4 * SYMBOLS + 2 * (SYMBOLS + (values - 3 * SYMBOLS) - 1);

/** Every value that the signer stores for a tree is hashed once, except the root and an unused slot beside it. */
function setUpInputs(core: Core, config: LaneConfig): number {
  const kept = (trees: number) => openConfig(core, { ...config, trees }, { bits: BITS }).traits.signerBytes!;
  return (kept(2) - kept(1)) / DIGEST_BYTES - 2;
}

const COUNTED = { kind: 'derived', from: 'scheme', unit: 'values' } as const;
const INNER_NODES = 'The formula leaves out the nodes that lie between the message’s first and last leaves.';
const LOW_BOUND = 'The bound is slightly low.';

const ENDS = [
  { end: 'least', of: Math.min, inputs: 218, bound: 107, values: 110, kB: 3.5 },
  { end: 'most', of: Math.max, inputs: 236, bound: 117, values: 119, kB: 3.8 },
];

export const counts: Section = {
  title: 'Hash inputs and proof length',
  note: 'For m = 32 bits, with l = 1024 leaves or x = 32 Lamport keys. Ours is counted from the values in real proofs and trees.',
  claims: [
    {
      ...COUNTED,
      id: 'set-up-inputs',
      title: 'LoMoS, hashed to set up: 8l − 2',
      published: 8 * LEAVES - 2,
      ours: ({ core }) => setUpInputs(core, LOMOS),
    },
    {
      ...COUNTED,
      id: 'lamport-set-up-inputs',
      title: 'Lamport tree, hashed to set up: 4x(m + ½) − 2',
      published: 4 * KEYS * (BITS + 1 / 2) - 2,
      ours: ({ core }) => setUpInputs(core, LAMPORT),
    },
    ...ENDS.map(({ end, of, inputs }): Claim => ({
      ...COUNTED,
      id: `verify-inputs-${end}`,
      title: `LoMoS, hashed to verify, at ${end}: 4m + 2 log l + 8`,
      published: 4 * BITS + 2 * HEIGHT + 8,
      erratum: { value: inputs, reason: INNER_NODES },
      ours: ({ core }) => verifyInputs(of(...proofValues(core))),
    })),
    {
      ...COUNTED,
      id: 'lamport-verify-inputs',
      title: 'Lamport tree, hashed to verify: 3m + 2 log x',
      published: 3 * BITS + 2 * Number(LAMPORT.height),
      run: TRIPS,
      where: WHERE.bytes,
      ours({ lane }) {
        const values = (part: string) => bytesWithout(lane(LAMPORT), [...FRAMING, part]) / DIGEST_BYTES;
        const [shown, siblings] = [values('siblings'), values('one-time signature')];
        // Half of the values are nonces, which are hashed before they join the others.
        return shown / 2 + shown + 2 * siblings;
      },
    },
    ...ENDS.map(({ end, of, bound, values }): Claim => ({
      ...COUNTED,
      id: `proof-values-${end}`,
      title: `LoMoS, in a proof, at ${end}`,
      published: bound,
      erratum: { value: values, reason: LOW_BOUND },
      ours: ({ core }) => of(...proofValues(core)),
    })),
  ],
};

export const traffic: Section = {
  title: 'What the proofs cost the network',
  note: 'The paper does not print these. They follow from its construction, with 1024 leaves.',
  claims: [
    ...ENDS.map(({ end, of, kB }): Claim => ({
      ...COUNTED,
      id: `proof-size-${end}`,
      title: `A 32-bit proof, at ${end}`,
      unit: 'kB',
      published: kB,
      implied: true,
      tolerance: plusMinus(0.05),
      ours: ({ core }) => (of(...proofValues(core)) * DIGEST_BYTES) / 1000,
    })),
    {
      id: 'frames',
      title: 'Ethernet frames for a 32-bit message',
      kind: 'derived',
      from: 'simulator',
      unit: 'frames',
      published: 3,
      implied: true,
      run: TRIPS,
      where: WHERE.bytes,
      ours: ({ lane }) => lane(LOMOS).framesPerMessage,
    },
    {
      id: 'stream-rate',
      title: 'Proofs of one 25-bit stream at 4000/s',
      kind: 'derived',
      from: 'simulator',
      unit: 'Mbit/s',
      published: 93,
      implied: true,
      tolerance: plusMinus(0.5),
      run: SAMPLES,
      where: WHERE.bytes,
      ours: ({ lane, setup }) => (8 * proofBytes(lane(LOMOS)) * Number(setup.scenario.samplesPerS)) / 1e6,
    },
  ],
};
