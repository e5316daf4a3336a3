import { meanInFullBatchUs } from '../../auth/devices/haa-gpus.ts';
import { presetById } from '../../scenarios/presets.ts';
import { HAA } from '../bench/haa/workload.ts';
import {
  lineOf,
  plusMinus,
  WHERE,
  withinPercent,
  type Claim,
  type Paper,
  type Times,
  type ClaimValue,
} from './paper.ts';
import {
  type LaneConfig,
  type ExperimentLane,
  type ExperimentResult,
  type Experiment,
} from './experiment.ts';

const RA: LaneConfig = { id: 'ra', label: 'RA', coverage: 'whole', poolTokens: HAA.poolTokens };
/** With whole coverage, this payload gives a signature of 32 factors. */
const COMMAND = { payloadBytes: 27 };
/** The messages that the paper averages over. */
const MESSAGES = 8192;
const STAGES = ['offline', 'sign', 'verify'] as const;
type Stage = (typeof STAGES)[number];

/** `ms` has the time of each stage. The paper prints a CPU's times as multiples of its GPU's. */
const DEVICES = [
  { device: 'tesla-k40c', label: 'Server GPU', ms: [0.337, 0.021, 0.024], endToEndMs: 0.21 },
  {
    device: 'core-i7-5930k',
    label: 'Server CPU',
    ms: [0.337 * 2.91, 0.021 * 7.67, 0.024 * 1.28],
    endToEndMs: 0.69,
  },
  { device: 'tegra-k1-gpu', label: 'Tegra GPU', ms: [3.4, 0.33, 0.53], endToEndMs: 2.6 },
  { device: 'tegra-k1', label: 'Tegra CPU', ms: [3.4 * 3.09, 0.33 * 4.16, 0.53 * 0.86], endToEndMs: 7.1 },
] as const;
type Device = (typeof DEVICES)[number];
const [SERVER_GPU, SERVER_CPU, TEGRA_GPU, TEGRA_CPU] = DEVICES;

const RSA: LaneConfig = { id: 'rsa', label: 'RSA' };
const ECDSA: LaneConfig = { id: 'ecdsa', label: 'ECDSA' };

const convoy = { ...presetById('convoy').scenario, crypto: 'modelled' };

const LIGHT_LOAD: Experiment = {
  name: 'HAA’s four processors',
  scenario: {
    ...convoy,
    commandsPerS: 20,
    durationS: 0.5,
    device: SERVER_CPU.device,
    schemes: [...DEVICES.map(({ device, label }) => ({ ...RA, label, device })), RSA, ECDSA],
  },
};

const DRAINING: Experiment = {
  name: 'HAA’s pool at 3000 messages/s',
  scenario: {
    ...convoy,
    vehicles: 3,
    durationS: 2,
    schemes: DEVICES.map(({ device, label }) => ({ ...RA, label, devices: { leader: device } })),
  },
  slow: true,
};

const priceOf = ({ of }: ExperimentLane, stage: Stage) =>
  of.profiles[0]!.prices.find(({ op }) => op === `ra.${stage === 'offline' ? 'token' : stage}`)!;
const stageMs = (lane: ExperimentLane, stage: Stage) => meanInFullBatchUs(priceOf(lane, stage)) / 1000;
const hereMs = (us: Times, stage: Stage) => us(RA, stage, COMMAND) / 1000;

/** Once the pool is used up, each further message needs a token made for it. */
const endToEndMs = (ms: (stage: Stage) => number) =>
  ms('sign') + ms('verify') + (ms('offline') * (MESSAGES - HAA.poolTokens)) / MESSAGES;

const isCpu = (device: Device) => device === SERVER_CPU || device === TEGRA_CPU;
const PRICED = { run: LIGHT_LOAD, where: WHERE.prices };

/** The pool empties at a constant rate, so the time is extrapolated from the last two samples above zero. */
function emptyAfterS({ series }: ExperimentLane): ClaimValue {
  const empty = series.findIndex(({ reserve }) => reserve! < 2 / HAA.poolTokens);
  if (empty < 0) return 'never';
  if (empty < 2) return series[empty]!.timeS;
  const [before, last] = [series[empty - 2]!, series[empty - 1]!];
  return last.timeS + (last.reserve! * (last.timeS - before.timeS)) / (before.reserve! - last.reserve!);
}

const emptied = (device: Device, published: number): Claim => ({
  id: `${device.device}-pool-empties`,
  title: `${device.label}: the pool is empty after`,
  kind: 'derived',
  from: 'simulator',
  unit: 's',
  published,
  implied: true,
  tolerance: plusMinus(0.005),
  run: DRAINING,
  where: 'the chart of the precomputed reserve',
  ours: ({ lane }) => emptyAfterS(lane(device)),
});

/** A rate is only the inverse of a price in the device's profile, so it is an input and is not counted. */
const rate = (device: Device, stage: Stage, title: string, published: number): Claim => ({
  ...PRICED,
  id: `${device.device}-${stage}-rate`,
  title: `${device.label}: ${title}`,
  kind: 'input',
  from: 'profile',
  unit: '/s',
  published,
  implied: true,
  ours: ({ lane }) => 1000 / stageMs(lane(device), stage),
  ...(isCpu(device) && { here: (us) => 1000 / hereMs(us, stage) }),
});

const rival = (config: LaneConfig, title: string, kind: Claim['kind'], published: number): Claim => ({
  id: `${config.id}-end-to-end`,
  title,
  kind,
  from: 'simulator',
  unit: 'ms',
  published,
  run: LIGHT_LOAD,
  where: WHERE.latency,
  ours: ({ lane }: ExperimentResult) => (lane(config).phasesUs.sign! + lane(config).phasesUs.verify!) / 1000,
  here: (us) => (us(config, 'sign') + us(config, 'verify')) / 1000,
});

const crossovers = (gpu: Device, cpu: Device, batches: (number | string)[]) =>
  STAGES.map((stage, i): Claim => ({
    ...PRICED,
    id: `${gpu.device}-${stage}-crossover`,
    title: `${gpu.label}, ${stage}`,
    kind: 'input',
    from: 'profile',
    unit: 'messages',
    published: batches[i]!,
    ours({ lane }) {
      const { us, fixedUs } = priceOf(lane(gpu), stage);
      const savedUs = priceOf(lane(cpu), stage).us - us;
      return savedUs > 0 ? Math.round(fixedUs / savedUs) : 'never';
    },
  }));

export const haa: Paper = {
  id: 'haa',
  name: 'Hardware-Accelerated Authentication',
  citation: 'RA on the GPUs of a server and of a vehicle',
  setUp: 'RA with a 2048-bit modulus, e = 65537, 32 factors and a pool of 4096 tokens, at 3000 messages/s.',
  sections: [
    {
      title: 'End to end, per message over 8192',
      note: 'For RA, ours is the paper’s sum on our run’s prices: signing, verifying, and a new token for each message beyond the pool. A GPU’s figure is a share of a full batch, not the latency of a message.',
      claims: [
        ...DEVICES.map((device): Claim => ({
          ...PRICED,
          id: `${device.device}-end-to-end`,
          title: `RA, ${device.label}`,
          kind: 'derived',
          from: 'formula',
          unit: 'ms',
          published: device.endToEndMs,
          tolerance: withinPercent(2),
          ours: ({ lane }) => endToEndMs((stage) => stageMs(lane(device), stage)),
          ...(isCpu(device) && { here: (us) => endToEndMs((stage) => hereMs(us, stage)) }),
        })),
        {
          ...rival(RSA, 'RSA-2048, Server CPU', 'predicted', 4),
          note: 'We price an RSA signature as one of the paper’s tokens, which is the same exponentiation.',
        },
        rival(ECDSA, 'ECDSA-256 with tokens, Server CPU', 'input', 1.18),
      ],
    },
    {
      title: 'At 3000 messages/s',
      note: 'The paper does not print these. They follow from its stage times when signing and refilling share one processor.',
      claims: [
        {
          ...emptied(SERVER_GPU, 18.7),
          kind: 'predicted',
          tolerance: undefined,
          note: 'The stage times are those of full batches. Commands that cannot wait come in small ones, whose fixed cost leaves the GPU little time for tokens.',
          ours: ({ lane }) => lane(SERVER_GPU).runsDryAtS ?? 'never',
        },
        emptied(SERVER_CPU, 1.66),
        emptied(TEGRA_GPU, 1.37),
        rate(SERVER_GPU, 'offline', 'tokens made', 2967),
        rate(TEGRA_CPU, 'sign', 'messages signed', 728),
      ],
    },
    {
      title: 'Stage times',
      note: 'The four profiles are built from these, whole, since they fit no one price for a multiplication. A CPU’s are printed as multiples of its GPU’s. A GPU’s are means over a batch of 8160, while Prices gives the time of one message alone.',
      claims: DEVICES.flatMap((device) =>
        STAGES.map((stage, i): Claim => ({
          ...PRICED,
          id: `${device.device}-${stage}`,
          title: `${device.label}, ${stage}`,
          kind: 'input',
          from: 'profile',
          unit: 'ms',
          published: device.ms[i]!,
          ours: ({ lane }) => stageMs(lane(device), stage),
          ...(isCpu(device) && { here: (us) => hereMs(us, stage) }),
        })),
      ),
    },
    {
      title: 'The batch from which a GPU wins',
      note: 'The fixed cost of a batch in our profiles is fitted to these, so their agreement proves nothing. The Bench view measures these crossovers on this machine’s GPU.',
      claims: [
        ...crossovers(SERVER_GPU, SERVER_CPU, [32, 224, 900]),
        ...crossovers(TEGRA_GPU, TEGRA_CPU, [32, 96, 'never']),
      ],
    },
  ],
  errata: [
    'Verification leaves out the factor for the time, and raises the whole signature to e where it should raise s.',
    'The recombination of the two CRT halves lacks a reduction mod p.',
    'The server’s crossovers of 32 and 224 are given as online and offline. The Tegra’s suggest the reverse, which we follow.',
  ],
  plots: [
    {
      id: 'throughput',
      title: 'Throughput in full batches',
      after: 'Figures 3 to 8',
      sentence: 'The messages per second that each processor manages in each of RA’s stages.',
      origin: 'The times are the published ones. A GPU reaches them only in batches of 8160.',
      x: { title: 'Stage', scale: 'category', names: ['Offline', 'Sign', 'Verify'] },
      y: {
        title: 'Messages/s',
        scale: 'log',
        reach: [50, 100_000],
        limits: [{ label: '3000/s', value: 3000 }],
      },
      async lines({ run }) {
        const { lane } = await run(LIGHT_LOAD);
        return DEVICES.map((device) =>
          lineOf({ ...device, id: 'ra' }, [0, 1, 2], (at) => 1000 / stageMs(lane(device), STAGES[at]!)),
        );
      },
    },
    {
      id: 'pool',
      title: 'The pool at 3000 messages/s',
      after: 'not in the paper',
      sentence: 'The tokens left on each processor. The Tegra CPU’s last because it cannot sign that fast.',
      origin: 'All figures are simulated.',
      slow: true,
      x: { title: 'Time (s)', scale: 'linear', reach: [0] },
      y: { title: 'Tokens', scale: 'linear', reach: [0] },
      async lines({ run }) {
        const { lane, setup } = await run(DRAINING);
        return DEVICES.map((device) => {
          const series = lane(device).series.filter(({ timeS }) => timeS <= setup.scenario.durationS);
          const times = series.map(({ timeS }) => timeS);
          return lineOf({ ...device, id: 'ra' }, times, (_, at) => HAA.poolTokens * series[at]!.reserve!);
        });
      },
    },
  ],
};
