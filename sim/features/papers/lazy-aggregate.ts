import { range } from 'd3-array';
import type { Core } from '../../../wasm/index.ts';
import { deviceById } from '../../auth/devices/built-in.ts';
import { quote } from '../../auth/devices/price-list.ts';
import { bgpsec } from '../../kinds/bgpsec/index.ts';
import { presetById } from '../../scenarios/presets.ts';
import { checkKeys } from '../../run/setup.ts';
import { lineOf, plusMinus, WHERE, type Claim, type Paper, type Times } from './paper.ts';
import { openConfig, type LaneConfig, type Experiment } from './experiment.ts';
import { signPath, type Hop } from '../../auth/scheme.ts';

const RSA: LaneConfig = { id: 'rsa', label: 'RSA' };
const LAZY: LaneConfig = { id: 'lazy-aggregate', label: 'Lazy aggregate' };
const ECDSA: LaneConfig = { id: 'ecdsa', label: 'ECDSA', poolTokens: 0 };
const BGLS: LaneConfig = { id: 'bgls', label: 'BGLS' };
const FOUR = [RSA, LAZY, ECDSA, BGLS];

const DEVICE = 'core-i3';
const MESSAGE_BYTES = 48;
const SIGNERS = range(1, 13);

const ROUTES: Experiment = {
  name: 'Signatures on BGP routes',
  scenario: { kind: 'bgpsec', crypto: 'modelled', ases: 12, announcements: 1, schemes: FOUR },
};

const line = (hops: number): Experiment => ({
  name: `A path with ${hops} to sign`,
  scenario: {
    ...presetById('adhoc-path').scenario,
    crypto: 'modelled',
    routing: 'static',
    hops,
    packetsPerS: 2,
    warmupS: 0,
    durationS: 2,
    schemes: FOUR,
  },
});

function pathOf(core: Core, config: LaneConfig) {
  const { scheme, params, keys } = openConfig(core, config);
  return { path: scheme.path!(params, keys), keys };
}

/** Returns the length of a real signature. One key signs every hop, which does not change the length. */
function bitsOf(core: Core, config: LaneConfig, signers: number): number {
  const { path, keys } = pathOf(core, config);
  const hop = { keys, message: new Uint8Array(MESSAGE_BYTES) };
  return 8 * signPath(path, new Array<Hop>(signers).fill(hop)).length;
}

const verifyMs = (core: Core, config: LaneConfig, signers: number) =>
  quote(deviceById(DEVICE), pathOf(core, config).path.verifyWork(signers, MESSAGE_BYTES)).us / 1000;

const hereMs = (us: Times, config: LaneConfig, hops: number) => us(config, 'verify', { hops }) / 1000;

/** The growth is averaged over eight signers, because eight always add a whole number of bytes. */
const perSigner = (of: (signers: number) => number) => (of(9) - of(1)) / 8;
const fixedPart = (of: (signers: number) => number) => of(9) - 9 * perSigner(of);

const length = (id: string, title: string, published: number, bits: (core: Core) => number): Claim => ({
  id,
  title,
  kind: 'derived',
  from: 'scheme',
  unit: 'bits',
  published,
  run: ROUTES,
  where: 'the chart of signature bytes',
  ours: ({ core }) => bits(core),
});

const growth = (config: LaneConfig, published: number) =>
  length(`${config.id}-bits-per-signer`, `${config.label}, per signer`, published, (core) =>
    perSigner((signers) => bitsOf(core, config, signers)),
  );

/** A mean of 4.5 signers is taken as equal numbers of paths with four and with five. */
const lengthAt = (signers: number, config: LaneConfig, published: number): Claim => ({
  ...length(
    `${config.id}-bits-${signers}`,
    `${config.label}, ${signers} signers`,
    published,
    (core) => (bitsOf(core, config, Math.floor(signers)) + bitsOf(core, config, Math.ceil(signers))) / 2,
  ),
  ...(config === LAZY && { tolerance: plusMinus(7), note: 'Ours is padded to whole bytes.' }),
});

const shorterFrom = (rival: LaneConfig, published: number): Claim => ({
  ...length(
    `shorter-than-${rival.id}`,
    `The lazy aggregate is shorter than ${rival.label} from`,
    published,
    (core) =>
      SIGNERS.find((signers) => bitsOf(core, LAZY, signers) < bitsOf(core, rival, signers)) ??
      SIGNERS.length + 1,
  ),
  unit: 'signers',
});

const price = (id: string, title: string, published: number) =>
  ({
    id,
    title,
    kind: 'input',
    from: 'profile',
    unit: 'ms',
    published,
    run: line(1),
    where: WHERE.prices,
  }) as const;

const verifying = (config: LaneConfig, name: string, published: number, part: typeof perSigner): Claim => ({
  ...price(`${config.id}-verify-${name.replace(' ', '-')}`, `${config.label}, verify, ${name}`, published),
  ours: ({ core }) => part((signers) => verifyMs(core, config, signers)),
  here: (us) => part((signers) => hereMs(us, config, signers)),
});

const workload = (key: string, title: string, published: number): Claim => ({
  id: `workload-${key}`,
  title,
  kind: 'input',
  from: 'simulator',
  unit: '',
  published,
  ours: () =>
    Number(Reflect.get(checkKeys(bgpsec, presetById('bgpsec-dump').scenario, new Map()).written, key)),
});

export const lazyAggregate: Paper = {
  id: 'lazy-aggregate',
  name: 'Aggregates with lazy verification',
  citation: 'Brogle, Goldberg and Reyzin, Asiacrypt 2012',
  setUp:
    'RSA-2048, the lazy aggregate, ECDSA-256 and BGLS on a 2.4 GHz Core i3. The mean path has 4.5 signers, and a weak router’s has 7.',
  sections: [
    {
      title: 'Signature length (Table 1)',
      note: 'Ours is the length of real signatures, extended hop by hop.',
      claims: [
        growth(RSA, 2048),
        growth(LAZY, 129),
        length(
          'lazy-aggregate-fixed-bits',
          'Lazy aggregate, fixed part',
          2304,
          (core) => bitsOf(core, LAZY, 8) - 8 * perSigner((signers) => bitsOf(core, LAZY, signers)),
        ),
        growth(ECDSA, 512),
        {
          ...length('bgls-bits', 'BGLS, any number of signers', 257, (core) => bitsOf(core, BGLS, 7)),
          erratum: {
            value: 384,
            reason: '257 bits were right on its BN curve. On today’s BLS12-381 a point takes 384.',
          },
        },
        ...[9216, 2885, 2304].map((bits, i) => lengthAt(4.5, FOUR[i]!, bits)),
        ...[14_336, 3207, 3584].map((bits, i) => lengthAt(7, FOUR[i]!, bits)),
        shorterFrom(RSA, 2),
        shorterFrom(ECDSA, 7),
      ],
    },
    {
      title: 'Verifying seven signers (Table 1)',
      note: 'Ours is simulated from the paper’s prices for each signer. It shows only that they add up, so it is not counted.',
      claims: FOUR.map((config, i): Claim => ({
        id: `${config.id}-verify-7`,
        title: config.label,
        kind: 'input',
        from: 'simulator',
        unit: 'ms',
        published: [2.1, 2.1, 19.4, 64.8][i]!,
        run: line(7),
        where: WHERE.latency,
        ours: ({ lane }) => lane(config).phasesUs.verify! / 1000,
        here: (us) => hereMs(us, config, 7),
      })),
    },
    {
      title: 'Times (Table 1)',
      note: 'The Core i3’s profile is built from these.',
      claims: [
        ...FOUR.map((config, i): Claim => ({
          ...price(`${config.id}-sign`, `${config.label}, sign`, [11.8, 11.9, 2.3, 1.9][i]!),
          ours: ({ lane }) => lane(config).phasesUs.sign! / 1000,
          here: (us) => us(config, 'sign', { hops: 1 }) / 1000,
        })),
        ...FOUR.map((config, i) => verifying(config, 'per signer', [0.3, 0.3, 2.8, 6.6][i]!, perSigner)),
        verifying(BGLS, 'fixed part', 18.9, fixedPart),
      ],
    },
    {
      title: 'Workload',
      note: 'The Lab’s table dump is built from these.',
      claims: [
        workload('dumpAses', 'Autonomous systems', 41_000),
        workload('dumpRoutes', 'Routes in a table dump', 300_000),
        workload('dumpHops', 'Mean signers on a path', 4.5),
      ],
    },
  ],
  errata: ['The last check of Verify swaps the message and r inside the hash.'],
  plots: [
    {
      id: 'length',
      title: 'Signature length',
      after: 'Table 1',
      sentence: 'The bits of signature on a path, by its signers.',
      origin: 'The lengths are those of real signatures.',
      x: { title: 'Signers', scale: 'linear' },
      y: { title: 'Length (bits)', scale: 'log', reach: [200, 50_000] },
      async lines({ core, run }) {
        // The run loads BGLS's library.
        await run(ROUTES);
        return FOUR.map((config) => lineOf(config, SIGNERS, (signers) => bitsOf(core, config, signers)));
      },
    },
    {
      id: 'verify',
      title: 'Time to verify a path',
      after: 'Table 1',
      sentence: 'The time to verify a path, by its signers. RSA and the lazy aggregate lie on one line.',
      origin: 'Our schemes’ work is charged at the published prices.',
      x: { title: 'Signers', scale: 'linear' },
      y: { title: 'Time (ms)', scale: 'log', reach: [0.1, 100] },
      lines: ({ core }) => FOUR.map((config) => lineOf(config, SIGNERS, (n) => verifyMs(core, config, n))),
    },
  ],
};
