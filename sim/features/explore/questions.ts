// Ready-made studies. All but the first two ask one of the papers' own questions.
import { PQ_V2V } from '../../kinds/vehicular/post-quantum.ts';
import type { ScenarioInput } from '../../scenarios/changes.ts';
import type { WrittenAxis } from '../sweep/axis.ts';

/** A study as its file would write it. */
export interface StudyInput {
  scenario: ScenarioInput;
  axes: WrittenAxis[];
  seeds: number;
}

interface Question {
  id: string;
  name: string;
  question: string;
  metric: string;
  /** The key of the axis along which the page first draws lines, in place of a map. */
  chart?: string;
  plan: StudyInput;
}

const LINE = { kind: 'adhoc', layout: 'line', routing: 'static', warmupS: 0, packetsPerS: 1, durationS: 4 };

export const QUESTIONS: readonly Question[] = [
  {
    id: 'link-and-device',
    name: 'Link against processor',
    question: 'Which signature gets a trip through first, by link and device speed?',
    metric: 'latencyUs.p99',
    plan: {
      scenario: { kind: 'substation' },
      axes: [
        { key: 'linkMbps', range: { from: 10, to: 10_000, steps: 13, scale: 'log' } },
        { key: 'deviceSpeed', range: { from: 0.3, to: 100, steps: 13, scale: 'log' } },
      ],
      seeds: 1,
    },
  },
  {
    id: 'fast-signatures',
    name: 'Do we still need fast signatures?',
    question: 'Which is the smallest signature that meets the deadline, by device and rate of faults?',
    // ECDSA is the smallest, so another scheme wins only where ECDSA is too slow.
    metric: 'authBytesPerMessage',
    plan: {
      scenario: { kind: 'substation', durationS: 2, schemes: ['ecdsa', 'ra', 'lomos'] },
      axes: [
        { key: 'faultsPerS', values: [2, 5, 20, 50, 200], scale: 'log' },
        {
          key: 'device',
          values: [
            'stm32f446',
            'stm32h753',
            'beagleboard-x15',
            'raspberry-pi-3',
            'beagleboard-x15-openssl',
            'raspberry-pi-4',
            'xeon-max-9460',
            'apple-m3',
          ],
        },
      ],
      seeds: 1,
    },
  },
  {
    id: 'rsa-ecdsa',
    name: 'RSA against ECDSA',
    question: 'From what route length does RSA cost a PDA less than ECDSA?',
    metric: 'cpuMs.mean',
    // Four of the paper's five levels are too weak to win today, so a map of winners would be nearly empty.
    chart: 'hops',
    plan: {
      // The longest routes take three seconds, so only then is every relay at its steady load.
      scenario: {
        ...LINE,
        warmupS: 4,
        drainS: 4,
        schemes: [{ id: 'ecdsa-binary', poolTokens: 0 }, 'rsa'],
      },
      axes: [
        { key: 'hops', title: 'Route', unit: 'hops', range: { from: 1, to: 60, steps: 24, scale: 'log' } },
        {
          key: 'level',
          title: 'ECDSA / RSA bits',
          values: ['113 / 512', '131 / 704', '163 / 1024', '193 / 1536', '233 / 2240'],
          set: {
            'ecdsa-binary.curve': ['sect113r1', 'sect131r1', 'sect163r2', 'sect193r1', 'sect233r1'],
            'rsa.modulusBits': [512, 704, 1024, 1536, 2240],
          },
        },
      ],
      seeds: 1,
    },
  },
  {
    id: 'lomos-bits',
    name: 'LoMoS’s bits and trees',
    question: 'How many bits of 4000 samples a second can LoMoS cover, and with how tall a tree?',
    metric: 'onTimeRatio',
    plan: {
      scenario: {
        kind: 'substation',
        durationS: 1,
        deadlineMs: 3,
        bays: 1,
        goose: false,
        faultsPerS: 4,
        mergingUnits: 1,
        schemes: [8, 10, 12, 14].map((height) => ({
          id: 'lomos',
          label: `Essential at height ${height}`,
          coverage: 'essential',
          height,
        })),
      },
      axes: [{ key: 'svBits', range: { from: 8, to: 32, steps: 13 } }],
      seeds: 1,
    },
  },
  {
    id: 'ra-pool',
    name: 'RA’s pool',
    question: 'How fast can a leader send for two seconds before RA’s pool runs dry?',
    metric: 'onTimeRatio',
    plan: {
      scenario: {
        kind: 'vehicular',
        road: 'convoy',
        vehicles: 7,
        lengthM: 180,
        warmupS: 0,
        durationS: 2,
        beaconsPerS: 0,
        brakesPerS: 0,
        certificateEvery: 0,
        standard: '802.11a',
        rateMbps: 54,
        device: 'core-i7-5930k',
        schemes: [64, 1024, 4096].map((poolTokens) => ({
          id: 'ra',
          label: `Pool of ${poolTokens}`,
          poolTokens,
        })),
      },
      axes: [{ key: 'commandsPerS', range: { from: 500, to: 3500, steps: 13 } }],
      seeds: 1,
    },
  },
  {
    id: 'aggregates',
    name: 'Aggregates',
    question: 'On how long a path is an aggregate smaller than a signature for each hop?',
    metric: 'authBytesPerMessage',
    plan: {
      scenario: {
        ...LINE,
        protocol: 'path',
        relaysVerify: false,
        device: 'core-i3',
        schemes: [{ id: 'ecdsa', poolTokens: 0 }, 'rsa', 'lazy-aggregate', 'bgls'],
      },
      axes: [{ key: 'hops', title: 'Path', unit: 'signers', range: { from: 1, to: 16 } }],
      seeds: 1,
    },
  },
  {
    id: 'density',
    name: 'Vehicles by density',
    question: 'How many vehicles can share a kilometre of highway and still be heard in time?',
    metric: 'onTimeRatio',
    plan: {
      scenario: { kind: 'vehicular', lengthM: 1000, durationS: 1 },
      axes: [{ key: 'vehicles', title: 'Traffic', unit: 'vehicles', range: { from: 10, to: 150, steps: 8 } }],
      seeds: 3,
    },
  },
  {
    id: 'pq-capacity',
    name: 'Post-quantum vehicles',
    question: 'How many vehicles in range of each other does each post-quantum design support?',
    metric: 'onTimeRatio',
    plan: {
      scenario: { ...PQ_V2V.scenario, durationS: 1 },
      axes: [{ key: 'vehicles', values: [4, 8, 12, 20, 30, 40, 50, 60, 80, 100] }],
      seeds: 3,
    },
  },
];
