// Signatures against MACs: the keys that a network needs, and what a newcomer costs.
import { range } from 'd3-array';
import { sum } from '../../../base/math.ts';
import { AGREEMENT } from '../../../kinds/adhoc/joining.ts';
import { keyingOf } from '../../../auth/scheme.ts';
import { lineOf, WHERE, type Claim, type Plot, type Section } from '../paper.ts';
import type { LaneConfig, ExperimentResult, Experiment } from '../experiment.ts';
import { adhocOf, ECDSA, lineOfRelays, RSA } from './levels.ts';

const MAC: LaneConfig = { id: 'hmac', label: 'MACs' };
const NODES = 100;

export const JOINING: Experiment = {
  name: 'A hundredth node joins',
  scenario: {
    kind: 'adhoc',
    crypto: 'modelled',
    nodes: NODES,
    joiners: 1,
    flows: 1,
    routing: 'static',
    warmupS: 0,
    durationS: 0.4,
    drainS: 0.2,
    schemes: [ECDSA, RSA, MAC],
  },
};

/** Table V, for radius 1 to 8. */
const BROADCASTS = [1, 5, 9, 17, 25, 37, 47, 62];
const RADII = range(1, BROADCASTS.length + 1);
const CERTIFICATES = [
  { config: ECDSA, bytes: 380, winsFrom: 40 },
  { config: RSA, bytes: 500, winsFrom: 84 },
];

/** On the paper's square grid, 4i nodes lie i hops away. */
const nodesWithin = (radius: number) => sum(range(1, radius + 1).map((hops) => 4 * hops));

const agreementBytes = (radius: number) =>
  sum(range(1, radius + 1).map((i) => 2 * i * i)) * AGREEMENT.messages * AGREEMENT.bytes;

const floodBytes = (radius: number, certificateBytes: number) => BROADCASTS[radius - 1]! * certificateBytes;

export function certificateBytes({ lane }: ExperimentResult, config: LaneConfig): number {
  const { bytes, messages } = adhocOf(lane(config)).joins;
  return bytes / messages;
}

const keys = (config: LaneConfig, name: string, all: number, five: number): Claim[] => {
  const shared = { kind: 'derived', unit: 'keys', run: JOINING, where: WHERE.report } as const;
  return [
    {
      ...shared,
      id: `${config.id}-keys`,
      title: `${name}, when all of 100 nodes send`,
      from: 'simulator',
      published: all,
      ours: ({ lane }) => adhocOf(lane(config)).joins.keysInNetwork,
    },
    {
      ...shared,
      id: `${config.id}-keys-five-senders`,
      title: `${name}, when five send`,
      from: 'formula',
      published: five,
      note: 'Ours is Table IV’s formula for the way that our scheme is keyed.',
      ours: ({ lane }) =>
        sum(range(1, 6).map((i) => (keyingOf(lane(config).of.scheme) === 'pairwise' ? NODES - i : 1))),
    },
  ];
};

export const scaling: Section = {
  title: 'Keys and sizes (Table IV)',
  note: 'A signer needs one pair of keys. With MACs, every two nodes that talk share a key.',
  claims: [
    ...keys(ECDSA, 'Key pairs', 100, 5),
    ...keys(MAC, 'Shared keys', 4950, 485),
    {
      id: 'ecdsa-signature-bytes',
      title: 'A signature of ECDSA-163',
      kind: 'derived',
      from: 'scheme',
      unit: 'B',
      published: 21,
      erratum: { value: 42, reason: 'A signature is two numbers, and point compression shortens neither.' },
      run: {
        name: 'One hop with ECDSA-163',
        scenario: { ...lineOfRelays(0, [ECDSA]).scenario, crypto: 'real' },
      },
      where: WHERE.bytes,
      ours: ({ lane }) => lane(ECDSA).authBytesPerMessage,
    },
  ],
};

export const newcomers: Section = {
  title: 'A newcomer (Table V)',
  note: `The paper’s Eq. 5 sets Σ 2i² agreements, at the sizes that our nodes send, against its ${BROADCASTS.join(', ')} broadcasts of its certificates, for radius 1 to 8.`,
  claims: [
    ...CERTIFICATES.map(({ config, bytes, winsFrom }): Claim => ({
      id: `${config.id}-beats-macs`,
      title: `${config.label} sends less than MACs from`,
      kind: 'derived',
      from: 'formula',
      unit: 'nodes',
      published: winsFrom,
      ours() {
        const lastLost = RADII.findLast((radius) => floodBytes(radius, bytes) >= agreementBytes(radius));
        return nodesWithin((lastLost ?? 0) + 1);
      },
    })),
    {
      id: 'nodes-within-seven-hops',
      title: 'Nodes within seven hops',
      kind: 'derived',
      from: 'formula',
      unit: 'nodes',
      published: 122,
      erratum: { value: 112, reason: 'The table’s other columns are 2l(l + 1).' },
      ours: () => nodesWithin(7),
    },
    ...CERTIFICATES.map(({ config, bytes }): Claim => ({
      id: `${config.id}-certificate`,
      title: `A certificate for ${config.label}`,
      kind: 'input',
      from: 'simulator',
      unit: 'B',
      published: bytes,
      note: 'Ours is a fixed part, taken from the paper’s ECDSA certificate, and the real key.',
      run: JOINING,
      where: `${WHERE.report}, as bytes over messages`,
      ours: (result) => certificateBytes(result, config),
    })),
  ],
};

export const newcomerPlot: Plot = {
  id: 'newcomer',
  title: 'What a newcomer sends',
  after: 'Table V',
  sentence: 'The bytes that make a newcomer’s keys known, by the nodes in the network.',
  origin: 'The paper’s formula and broadcast counts are evaluated on the sizes that our nodes send.',
  x: { title: 'Nodes', scale: 'linear', reach: [0] },
  y: { title: 'Sent (kB)', scale: 'linear', reach: [0] },
  async lines({ run }) {
    const result = await run(JOINING);
    return [MAC, ECDSA, RSA].map((config) =>
      lineOf(
        config,
        RADII.map(nodesWithin),
        (_, at) =>
          (config === MAC ? agreementBytes(at + 1) : floodBytes(at + 1, certificateBytes(result, config))) /
          1000,
      ),
    );
  },
};
