// Tables III and IV: what the online steps cost.
import { fdhBlocks } from '../../../auth/work.ts';
import { WHERE, type Claim, type Section, type Times } from '../paper.ts';
import { openConfig, countOf, priceUs, type LaneConfig, type ExperimentResult } from '../experiment.ts';
import { COMMANDS, RA, RSA, sameOrder, SIX, TEN_FACTORS } from './lanes.ts';

const STEPS = ['sign', 'verify'] as const;
type Step = (typeof STEPS)[number];

/** The times are in the order of the schemes in `SIX`. */
const TABLE_IV = {
  sign: [100, 3766, 26, 2, 1, 1],
  verify: [116, 26, 1550, 1774, 20, 685],
  both: [226, 3792, 1576, 1776, 21, 686],
};

const timed = (us: Times, config: LaneConfig, step: Step) => us(config, step, TEN_FACTORS);

export const stepTimes: Section = {
  title: 'Online times (Table IV)',
  note: 'The Core i7 Q720’s profile is built from these.',
  claims: STEPS.flatMap((step) =>
    SIX.map((config, i): Claim => ({
      id: `${config.id}-${step}`,
      title: `${config.label}, ${step}`,
      kind: 'input',
      from: 'profile',
      unit: 'µs',
      published: TABLE_IV[step][i]!,
      run: COMMANDS,
      where: WHERE.prices,
      ours: ({ lane }) => priceUs(lane(config), step),
      here: (us) => timed(us, config, step),
    })),
  ),
};

export const endToEnd: Section = {
  title: 'End to end (Table IV)',
  note: 'Ours is the mean time that a simulated message spends being signed and verified. These are sums of inputs, so only the one that the paper gets wrong is counted.',
  claims: SIX.map((config, i): Claim => ({
    id: `${config.id}-end-to-end`,
    title: config.label,
    kind: config === RA ? 'derived' : 'input',
    from: 'simulator',
    unit: 'µs',
    published: TABLE_IV.both[i]!,
    ...(config === RA && { erratum: { value: 216, reason: '100 and 116 make 216.' } }),
    run: COMMANDS,
    where: WHERE.latency,
    ours: ({ lane }) => lane(config).phasesUs.sign! + lane(config).phasesUs.verify!,
    here: (us) => timed(us, config, 'sign') + timed(us, config, 'verify'),
  })),
};

const BENCHMARKED = { kind: 'predicted', from: 'benchmark', implied: true } as const;

export const ratios: Section = {
  title: 'Order and ratios on this machine (Table IV)',
  note: 'Ours is measured, with other code on another processor.',
  claims: STEPS.flatMap((step): Claim[] => [
    {
      ...BENCHMARKED,
      id: `${step}-order`,
      title: `Pairs of schemes that ${step} in the paper’s order`,
      unit: '%',
      published: 100,
      here: (us) =>
        sameOrder(
          TABLE_IV[step],
          SIX.map((config) => timed(us, config, step)),
        ),
    },
    ...SIX.slice(1).map((config, i): Claim => ({
      ...BENCHMARKED,
      id: `${config.id}-${step}-ratio`,
      title: `${config.label} against RA, ${step}`,
      unit: '×',
      published: TABLE_IV[step][i + 1]! / TABLE_IV[step][0]!,
      here: (us) => timed(us, config, step) / timed(us, RA, step),
    })),
  ]),
};

const COUNTED = { from: 'scheme', unit: '' } as const;

const workOf = ({ core }: ExperimentResult) => openConfig(core, RA, TEN_FACTORS).work;

export const counts: Section = {
  title: 'Operations at a = 10 (Table III)',
  note: 'Ours is what the scheme reports to be priced.',
  claims: [
    {
      ...COUNTED,
      id: 'factors',
      title: 'Factors in an RA signature, a',
      kind: 'input',
      published: 10,
      ours: (result) => Number(workOf(result).sign.params.factors),
    },
    {
      ...COUNTED,
      id: 'sign-multiplications',
      title: 'RA’s multiplications to sign, a',
      kind: 'predicted',
      published: 10,
      note: 'A product takes one multiplication fewer than it has factors.',
      ours: (result) => countOf('mod.multiply', workOf(result).sign),
    },
    {
      ...COUNTED,
      id: 'verify-hashes',
      title: 'RA’s full-domain hashes to verify, a',
      kind: 'derived',
      published: 10,
      ours: (result) => countOf('sha256.block', workOf(result).verify) / fdhBlocks(0, Number(RA.modulusBits)),
    },
    {
      ...COUNTED,
      id: 'verify-multiplications',
      title: 'RA’s multiplications to verify, a + e',
      kind: 'predicted',
      published: 13,
      note: 'The paper counts one too many for the product, and one for the cube.',
      ours: (result) => countOf('mod.multiply', workOf(result).verify),
    },
    {
      ...COUNTED,
      id: 'long-exponent-multiplications',
      title: 'Multiplications to raise to e = 65537, e',
      kind: 'derived',
      published: 65_537,
      implied: true,
      erratum: { value: 17, reason: 'Counting e multiplications suits only a tiny e; squaring takes 17.' },
      ours: ({ core }) => countOf('mod.multiply', openConfig(core, { ...RSA, exponent: 65_537 }).work.verify),
    },
  ],
};
