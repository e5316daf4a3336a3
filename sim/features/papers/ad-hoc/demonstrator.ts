// Four PDAs in a line, under SCP.
import { presetById } from '../../../scenarios/presets.ts';
import { lineOf, WHERE, type Claim, type PaperSeries, type Plot, type Section } from '../paper.ts';
import type { LaneConfig, ExperimentResult, Experiment } from '../experiment.ts';
import { adhocOf, ECDSA, pricesIn } from './levels.ts';

const NONE: LaneConfig = { id: 'none', label: 'Unsigned' };
const SIZES = [64, 1024];

const MODES = [
  { id: 'unsigned', label: 'Unsigned', config: NONE, signEvery: 1, ms: [9.6, 21.4], kBps: 194.2 },
  { id: 'all-signed', label: 'All signed', config: ECDSA, signEvery: 1, ms: [92.3, 105.3], kBps: 44.1 },
  { id: 'half-signed', label: 'Half signed', config: ECDSA, signEvery: 2, ms: [61.5, 75.9], kBps: 52.3 },
];
type Mode = (typeof MODES)[number];

const demonstrator = ({ signEvery }: Mode, changes: object): Experiment => ({
  name: 'Four PDAs',
  scenario: {
    ...presetById('adhoc-demonstrator').scenario,
    crypto: 'modelled',
    schemes: [NONE, ECDSA],
    signEvery,
    ...changes,
  },
});

const roundTripMs = ({ lane }: ExperimentResult, config: LaneConfig) =>
  adhocOf(lane(config)).roundTripUs.mean! / 1000;

const SIMULATED = { kind: 'predicted', from: 'simulator', where: WHERE.report } as const;

/** In each direction, the source signs and two relays verify. */
const signingMs: NonNullable<Claim['here']> = (us) =>
  (2 * (us(ECDSA, 'sign') + 2 * us(ECDSA, 'verify'))) / 1000;

export const roundTrips: Section = {
  title: 'Round trips among four PDAs (Figure 6)',
  note: 'Our nodes have no delay in their protocol stack, which the paper does not give.',
  claims: MODES.flatMap((mode) =>
    SIZES.map((payloadBytes, i): Claim => ({
      ...SIMULATED,
      id: `round-trip-${mode.id}-${payloadBytes}`,
      title: `${mode.label}, ${payloadBytes} B`,
      unit: 'ms',
      published: mode.ms[i]!,
      run: demonstrator(mode, { payloadBytes }),
      ours: (result) => roundTripMs(result, mode.config),
    })),
  ),
};

export const addedBySigning: Section = {
  title: 'What signing adds to a round trip',
  note: 'Signing every second packet should add half as much as signing all. The paper does not explain why it measures more.',
  claims: [
    {
      id: 'signing-work',
      title: 'Two signatures and four verifications',
      kind: 'derived',
      from: 'formula',
      unit: 'ms',
      published: 83,
      implied: true,
      note: 'The paper does not print it; it follows from its times.',
      run: demonstrator(MODES[1]!, { payloadBytes: SIZES[0] }),
      where: WHERE.prices,
      ours: (result) => signingMs(pricesIn(result)),
      here: signingMs,
    },
    ...MODES.slice(1).flatMap((mode) =>
      SIZES.map((payloadBytes, i): Claim => ({
        ...SIMULATED,
        id: `added-${mode.id}-${payloadBytes}`,
        title: `${mode.label}, ${payloadBytes} B`,
        unit: 'ms',
        published: mode.ms[i]! - MODES[0]!.ms[i]!,
        implied: true,
        run: demonstrator(mode, { payloadBytes }),
        ours: (result) => roundTripMs(result, ECDSA) - roundTripMs(result, NONE),
      })),
    ),
  ],
};

export const downloads: Section = {
  title: 'HTTP among four PDAs',
  note: 'Ours is a bulk flow of 1400 B packets without TCP, so no acknowledgements are sent, signed or verified.',
  claims: MODES.map((mode): Claim => ({
    ...SIMULATED,
    id: `http-${mode.id}`,
    title: mode.label,
    unit: 'kB/s',
    published: mode.kBps,
    run: demonstrator(mode, { traffic: 'bulk', payloadBytes: 1400, warmupS: 1, durationS: 5 }),
    ours: ({ lane }) => adhocOf(lane(mode.config)).throughputKBps,
  })),
};

export const roundTripPlot: Plot = {
  id: 'round-trip',
  title: 'Round trip among four PDAs',
  after: 'Figure 6',
  sentence: 'The mean round trip by packet size, unsigned and with every packet or every second one signed.',
  origin: 'Solid lines are simulated, and dotted ones join the published figures.',
  x: { title: 'Packet (B)', scale: 'linear', reach: [0] },
  y: { title: 'Round trip (ms)', scale: 'linear', reach: [0] },
  async lines({ run }) {
    const sizes = [64, 256, 512, 1024];
    const lines: PaperSeries[] = [];
    for (const mode of MODES) {
      const { config, label, ms } = mode;
      const runs = await Promise.all(sizes.map((payloadBytes) => run(demonstrator(mode, { payloadBytes }))));
      lines.push(
        lineOf({ ...config, label }, sizes, (_, at) => roundTripMs(runs[at]!, config)),
        { ...lineOf({ ...config, label: `${label}, paper` }, SIZES, (_, at) => ms[at]!), published: true },
      );
    }
    return lines;
  },
};
