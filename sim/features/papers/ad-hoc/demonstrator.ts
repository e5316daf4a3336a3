// Four PDAs in a line, under SCP.
import { presetById } from '../../../scenarios/presets.ts';
import { lineOf, WHERE, type Claim, type PaperSeries, type Plot, type Section } from '../paper.ts';
import type { LaneConfig, ExperimentResult, Experiment } from '../experiment.ts';
import { adhocOf, ECDSA, pricesIn } from './levels.ts';

const NONE: LaneConfig = { id: 'none', label: 'Unsigned' };
const SIZES = [64, 1024];

const WAYS = [
  { id: 'unsigned', label: 'Unsigned', entrant: NONE, signEvery: 1, ms: [9.6, 21.4], kBps: 194.2 },
  { id: 'all-signed', label: 'All signed', entrant: ECDSA, signEvery: 1, ms: [92.3, 105.3], kBps: 44.1 },
  { id: 'half-signed', label: 'Half signed', entrant: ECDSA, signEvery: 2, ms: [61.5, 75.9], kBps: 52.3 },
];
type Way = (typeof WAYS)[number];

const demonstrator = ({ signEvery }: Way, changes: object): Experiment => ({
  name: 'Four PDAs',
  scenario: {
    ...presetById('adhoc-demonstrator').scenario,
    crypto: 'modelled',
    schemes: [NONE, ECDSA],
    signEvery,
    ...changes,
  },
});

const roundTripMs = ({ lane }: ExperimentResult, entrant: LaneConfig) =>
  adhocOf(lane(entrant)).roundTripUs.mean! / 1000;

const SIMULATED = { kind: 'predicted', from: 'simulator', where: WHERE.report } as const;

/** Each way, the source signs and two relays verify. */
const signingMs: NonNullable<Claim['here']> = (us) =>
  (2 * (us(ECDSA, 'sign') + 2 * us(ECDSA, 'verify'))) / 1000;

export const roundTrips: Section = {
  title: 'Round trips among four PDAs (Figure 6)',
  note: 'Our nodes have no delay in their protocol stack, which the paper does not give.',
  claims: WAYS.flatMap((way) =>
    SIZES.map((payloadBytes, i): Claim => ({
      ...SIMULATED,
      id: `round-trip-${way.id}-${payloadBytes}`,
      title: `${way.label}, ${payloadBytes} B`,
      unit: 'ms',
      published: way.ms[i]!,
      run: demonstrator(way, { payloadBytes }),
      ours: (seen) => roundTripMs(seen, way.entrant),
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
      run: demonstrator(WAYS[1]!, { payloadBytes: SIZES[0] }),
      where: WHERE.prices,
      ours: (seen) => signingMs(pricesIn(seen)),
      here: signingMs,
    },
    ...WAYS.slice(1).flatMap((way) =>
      SIZES.map((payloadBytes, i): Claim => ({
        ...SIMULATED,
        id: `added-${way.id}-${payloadBytes}`,
        title: `${way.label}, ${payloadBytes} B`,
        unit: 'ms',
        published: way.ms[i]! - WAYS[0]!.ms[i]!,
        implied: true,
        run: demonstrator(way, { payloadBytes }),
        ours: (seen) => roundTripMs(seen, ECDSA) - roundTripMs(seen, NONE),
      })),
    ),
  ],
};

export const downloads: Section = {
  title: 'HTTP among four PDAs',
  note: 'Ours is a bulk flow of 1400 B packets without TCP, so no acknowledgements are sent, signed or verified.',
  claims: WAYS.map((way): Claim => ({
    ...SIMULATED,
    id: `http-${way.id}`,
    title: way.label,
    unit: 'kB/s',
    published: way.kBps,
    run: demonstrator(way, { traffic: 'bulk', payloadBytes: 1400, warmupS: 1, durationS: 5 }),
    ours: ({ lane }) => adhocOf(lane(way.entrant)).throughputKBps,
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
    for (const way of WAYS) {
      const { entrant, label, ms } = way;
      const runs = await Promise.all(sizes.map((payloadBytes) => run(demonstrator(way, { payloadBytes }))));
      lines.push(
        lineOf({ ...entrant, label }, sizes, (_, at) => roundTripMs(runs[at]!, entrant)),
        { ...lineOf({ ...entrant, label: `${label}, paper` }, SIZES, (_, at) => ms[at]!), published: true },
      );
    }
    return lines;
  },
};
