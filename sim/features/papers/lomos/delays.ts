// The times to prove, transmit and verify on the paper's board and link.
import { WHERE, plusMinus, type Claim, type Section } from '../paper.ts';
import { priceUs, type LaneConfig, type ExperimentResult } from '../experiment.ts';
import { ECDSA, HASHED, HMAC, LOMOS, proofBytes, SAMPLES, TRIPS } from './lanes.ts';

const STEPS = ['prove', 'transmit', 'verify', 'total'] as const;
type Step = (typeof STEPS)[number];

const RECEIVERS = { receivers: 3 };

function delayUs({ lane, setup }: ExperimentResult, config: LaneConfig): Record<Step, number> {
  const { phasesUs } = lane(config);
  const [prove, verify] = [phasesUs.sign!, phasesUs.verify!];
  const transmit = (8 * proofBytes(lane(config))) / Number(setup.scenario.linkMbps);
  return { prove, transmit, verify, total: prove + transmit + verify };
}

function delay(name: string, config: LaneConfig, step: Step, kind: Claim['kind'], published: number): Claim {
  const timed = ({ prove: 'sign', verify: 'verify' } as const)[step as string];
  return {
    id: `${name.toLowerCase().replace(/\W+/g, '-')}-${step}`,
    title: `${name}, ${step}`,
    kind,
    from: 'simulator',
    unit: 'µs',
    published,
    run: TRIPS,
    where: step === 'transmit' ? WHERE.bytes : WHERE.latency,
    ours: (result) => delayUs(result, config)[step],
    ...(timed && { here: (us) => us(config, timed) }),
  };
}

export const predictions: Section = {
  title: 'Delays at 1 Gbit/s',
  note: 'Ours is the mean over a simulated run. To transmit is to put the proof alone on one link. A 256-bit message is a hashed GOOSE message, and is priced from the 32-bit times.',
  claims: [
    ...STEPS.map((step, i) => delay('LoMoS, 256 bits', HASHED, step, 'predicted', [25, 200, 1900, 2125][i]!)),
    { ...delay('ECDSA', ECDSA, 'transmit', 'derived', 0.5), tolerance: plusMinus(0.05) },
  ],
};

/** A message takes a leaf for each bit, and one more. */
const sustainedBits = (leafUs: number) => 1e6 / 4000 / leafUs - 1;

const setting = (key: string, title: string, unit: string, published: number): Claim => ({
  id: `setting-${key}`,
  title,
  kind: 'input',
  from: 'simulator',
  unit,
  published,
  run: SAMPLES,
  where: 'All parameters, in the sidebar',
  ours: ({ setup }) => Number(setup.scenario[key]),
});

export const inputs: Section = {
  title: 'Measured times and requirements',
  note: 'The BeagleBoard-X15’s profile and the substation’s defaults are built from these.',
  claims: [
    ...STEPS.map((step, i) => delay('LoMoS, 32 bits', LOMOS, step, 'input', [4, 27, 250, 281][i]!)),
    { ...delay('ECDSA', ECDSA, 'prove', 'input', 25), note: 'It is 28 µs for a message of 256 bits.' },
    delay('ECDSA', ECDSA, 'verify', 'input', 2500),
    {
      ...delay('ECDSA', ECDSA, 'total', 'input', 2525),
      note: 'As in the paper, this leaves out the time to transmit.',
      ours: (result) => delayUs(result, ECDSA).prove + delayUs(result, ECDSA).verify,
      here: (us) => us(ECDSA, 'sign') + us(ECDSA, 'verify'),
    },
    {
      ...delay('HMAC', HMAC, 'prove', 'input', 40),
      title: 'HMAC, prove, per receiver',
      ours: (result) => delayUs(result, HMAC).prove / RECEIVERS.receivers,
    },
    delay('HMAC', HMAC, 'verify', 'input', 40),
    {
      ...delay('HMAC', HMAC, 'total', 'input', 40 * (RECEIVERS.receivers + 1)),
      title: 'HMAC for three receivers, 40(N + 1)',
      ours: (result) => delayUs(result, HMAC).prove + delayUs(result, HMAC).verify,
      here: (us) => us(HMAC, 'sign', RECEIVERS) + us(HMAC, 'verify', RECEIVERS),
    },
    {
      id: 'sustained-bits',
      title: 'Set-up sustains 4000 messages/s up to',
      kind: 'input',
      from: 'profile',
      unit: 'bits',
      published: 25,
      run: SAMPLES,
      where: WHERE.prices,
      ours: ({ lane }) => sustainedBits(priceUs(lane(LOMOS), 'leaf')),
      here: (us) => sustainedBits(us(LOMOS, 'offline')),
    },
    setting('deadlineMs', 'Deadline', 'ms', 2),
    setting('samplesPerS', 'Sampled Values', '/s', 4000),
  ],
};
