import { range } from 'd3-array';
import type { Core } from '../../../../wasm/index.ts';
import { deviceById } from '../../../auth/devices/built-in.ts';
import { quote } from '../../../auth/devices/price-list.ts';
import { lineOf, type Paper, type Plot, type Times } from '../paper.ts';
import { openConfig, type LaneConfig } from '../experiment.ts';
import { counts, traffic } from './counts.ts';
import { inputs, predictions } from './delays.ts';
import { DEVICE, ECDSA, HMAC, LOMOS } from './lanes.ts';

const DSA: LaneConfig = { id: 'dsa', label: 'DSA' };
const TRAPDOOR: LaneConfig = { id: 'online-offline', label: 'Online/offline', modulusBits: 3072 };

const BITS = range(3, 10).map((power) => 1 << power);
const BY_BITS = { title: 'Message (bits)', scale: 'log' } as const;
const PRICED = 'Our schemes’ work is charged at the BeagleBoard-X15’s prices, most of which are estimated.';

const onBoard =
  (core: Core): Times =>
  (config, step, { bits = 32 } = {}) =>
    quote(deviceById(DEVICE), openConfig(core, config, { bits, payloadBytes: bits / 8 }).work[step]).us;

const online = (step: 'sign' | 'verify', title: string, after: string, reach: number[]): Plot => ({
  id: step,
  title,
  after,
  sentence: `The time to ${step} a message, by its length. From 256 bits on, LoMoS signs a digest.`,
  origin: PRICED,
  x: BY_BITS,
  y: { title: 'Time (µs)', scale: 'log', reach },
  lines: ({ core }) =>
    [LOMOS, ECDSA, DSA, ...(step === 'verify' ? [HMAC] : [])].map((config) =>
      lineOf(config, BITS, (bits) => onBoard(core)(config, step, { bits })),
    ),
});

export const lomos: Paper = {
  id: 'lomos',
  name: 'LoMoS',
  citation: 'Esiner et al., IEEE Transactions on Smart Grid 2022',
  setUp:
    'SHA-256, 256-bit nonces and ECDSA on P-256 for the root, on a BeagleBoard-X15. DSA and online/offline RSA have 3072 bits. GOOSE repeats from once in 1–5 s to once in 1–2 ms.',
  sections: [predictions, counts, traffic, inputs],
  errata: [
    'Algorithm 1 loops over four nonces where a leaf has three, and numbers its levels wrongly.',
    'Algorithm 3 never hashes a leaf’s three digests, and stops when one node is left, which is often below the root.',
    'The 20 ms given for one SHA-256 are 20 µs.',
    'Once long messages are hashed, a digest could be passed off as a 256-bit message. Here every message of 256 bits or more is hashed with its length.',
  ],
  plots: [
    {
      id: 'set-up',
      title: 'Set-up time',
      after: 'Figure 6',
      sentence:
        'The time to build one LoMoS tree, by its leaves, beside the time for one token of each rival.',
      origin: PRICED,
      x: { title: 'Leaves', scale: 'log' },
      y: { title: 'Time (ms)', scale: 'log', reach: [0.1, 1000] },
      lines: ({ core }) =>
        [LOMOS, ECDSA, DSA, TRAPDOOR].map((config) =>
          lineOf(
            config,
            range(6, 15).map((height) => 1 << height),
            (leaves) => ((config === LOMOS ? leaves : 1) * onBoard(core)(config, 'offline')) / 1000,
          ),
        ),
    },
    {
      id: 'rate',
      title: 'Rate that set-up sustains',
      after: 'Figure 7',
      sentence: 'The messages per second for which each scheme can precompute, by their length.',
      origin: PRICED,
      x: BY_BITS,
      y: {
        title: 'Messages/s',
        scale: 'log',
        reach: [100, 20_000],
        limits: [{ label: '4000/s', value: 4000 }],
      },
      lines: ({ core }) =>
        [LOMOS, ECDSA, DSA].map((config) =>
          lineOf(config, BITS, (bits) => {
            const { sign } = openConfig(core, config, { bits }).work;
            const units = config === LOMOS ? Number(sign.params.bits) + 1 : 1;
            return 1e6 / (units * onBoard(core)(config, 'offline'));
          }),
        ),
    },
    online('sign', 'Online signing', 'Figure 8', [1, 100]),
    online('verify', 'Online verification', 'Figure 9', [10, 20_000]),
  ],
};
