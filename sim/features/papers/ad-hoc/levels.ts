// RSA against ECDSA on the Zaurus, at the paper's five levels of security.
import { range } from 'd3-array';
import { sum } from '../../../base/math.ts';
import type { AdhocResult } from '../../../kinds/adhoc/measures.ts';
import type { LaneResult } from '../../../run/result.ts';
import { lineOf, WHERE, withinPercent, type Claim, type Plot, type Section, type Times } from '../paper.ts';
import { priceUs, type LaneConfig, type ExperimentResult, type Experiment } from '../experiment.ts';

export const adhocOf = (lane: LaneResult) => lane as LaneResult & AdhocResult;

const onCurve = (curve: string, label: string): LaneConfig => ({
  id: 'ecdsa-binary',
  label,
  curve,
  poolTokens: 0,
});

/** The times are in milliseconds: ECDSA and RSA to sign, then to verify. */
const LEVELS = [
  { curve: 'sect113r1', modulusBits: 512, ms: [2.8, 13.7, 7.5, 1.3], until: 1999, relays: 1 },
  { curve: 'sect131r1', modulusBits: 704, ms: [3.8, 32.4, 11.5, 2.5], until: 2006, relays: 3 },
  { curve: 'sect163r2', modulusBits: 1024, ms: [5.7, 78, 17.9, 4.3], until: 2015, relays: 5 },
  { curve: 'sect193r1', modulusBits: 1536, ms: [7.6, 251.9, 26, 9.7], until: 2026, relays: 14 },
  { curve: 'sect233r1', modulusBits: 2240, ms: [10.1, 731.8, 37.3, 20.4], until: 2039, relays: 42 },
].map(({ curve, modulusBits, ...printed }) => ({
  ...printed,
  ecdsa: onCurve(curve, `ECDSA-${curve.slice(4, 7)}`),
  rsa: { id: 'rsa', label: `RSA-${modulusBits}`, modulusBits } satisfies LaneConfig,
}));
type Level = (typeof LEVELS)[number];

/** The level that the paper recommends. */
const USUAL = LEVELS[2]!;
export const { ecdsa: ECDSA, rsa: RSA } = USUAL;
const KOBLITZ = onCurve('sect163k1', 'Koblitz-163');

export const lineOfRelays = (relays: number, schemes: LaneConfig[] = [ECDSA, RSA]): Experiment => ({
  name: `PDAs in a line, ${relays} of them relays`,
  scenario: {
    kind: 'adhoc',
    crypto: 'modelled',
    layout: 'line',
    hops: relays + 1,
    routing: 'static',
    packetsPerS: 1,
    warmupS: 0,
    durationS: 3,
    schemes,
  },
});

const ALL_LEVELS = lineOfRelays(0, [...LEVELS.flatMap(({ ecdsa, rsa }) => [ecdsa, rsa]), KOBLITZ]);

export const pricesIn =
  ({ lane }: ExperimentResult): Times =>
  (config, step) =>
    priceUs(lane(config), step);

/** The paper's Eq. 3: the source signs, and every relay and the destination verify. */
const meanCpuUs = (us: Times, config: LaneConfig, relays: number): number =>
  (us(config, 'sign') + (relays + 1) * us(config, 'verify')) / (relays + 2);

const rsaCheaperFrom = (us: Times, { rsa, ecdsa }: Level) =>
  range(1000).find((relays) => meanCpuUs(us, rsa, relays) < meanCpuUs(us, ecdsa, relays)) ?? 'never';

/** The mean processor time for each node and packet. */
export function simulatedCpuMs({ lane }: ExperimentResult, config: LaneConfig): number {
  const { cpuMs, sent } = adhocOf(lane(config));
  return sum(cpuMs) / cpuMs.length / sent;
}

export const crossovers: Section = {
  title: 'RSA is cheaper from (Figure 4)',
  note: 'Ours is the paper’s mean CPU time per node, (sign + (n + 1) verify) / (n + 2), on our run’s prices.',
  claims: LEVELS.map((level): Claim => ({
    id: `rsa-cheaper-${level.rsa.modulusBits}`,
    title: `${level.rsa.label} against ${level.ecdsa.label}, adequate until ${level.until}`,
    kind: 'derived',
    from: 'formula',
    unit: 'relays',
    published: level.relays,
    ...(level === USUAL && {
      published: 6,
      erratum: { value: level.relays, reason: 'RSA is cheaper at five relays, not only above five.' },
    }),
    run: ALL_LEVELS,
    where: WHERE.prices,
    ours: (result) => rsaCheaperFrom(pricesIn(result), level),
    here: (us) => rsaCheaperFrom(us, level),
  })),
};

export const cpuPerNode: Section = {
  title: 'CPU time per node and packet, at five relays (Figure 3)',
  note: 'The published figure is its Eq. 3 on its own times. Ours is simulated, and includes the relays’ hash chain.',
  claims: [ECDSA, RSA].map((config, i): Claim => ({
    id: `${config.id}-cpu-per-node`,
    title: config.label,
    kind: 'derived',
    from: 'simulator',
    unit: 'ms',
    published: (USUAL.ms[i]! + 6 * USUAL.ms[i + 2]!) / 7,
    implied: true,
    tolerance: withinPercent(1),
    run: lineOfRelays(5),
    where: `${WHERE.report}, for all its packets`,
    ours: (result) => simulatedCpuMs(result, config),
    here: (us) => meanCpuUs(us, config, 5) / 1000,
  })),
};

const timed = (config: LaneConfig, step: 'sign' | 'verify', published: number): Claim => ({
  id: `${config.label.toLowerCase()}-${step}`,
  title: `${config.label}, ${step}`,
  kind: 'input',
  from: 'profile',
  unit: 'ms',
  published,
  run: ALL_LEVELS,
  where: WHERE.prices,
  ours: (result) => pricesIn(result)(config, step) / 1000,
  here: (us) => us(config, step) / 1000,
});

export const times: Section = {
  title: 'Times on the Zaurus',
  note: 'The Zaurus’s profile is built from these.',
  claims: [
    ...LEVELS.flatMap(({ ecdsa, rsa, ms }) =>
      ms.map((published, i) => timed(i % 2 === 0 ? ecdsa : rsa, i < 2 ? 'sign' : 'verify', published)),
    ),
    timed(KOBLITZ, 'verify', 11.7),
  ],
};

export const levelPlots: Plot[] = [
  {
    id: 'cpu',
    title: 'CPU time per node',
    after: 'Figure 3',
    sentence: 'The mean processor time that a packet costs each node of its route, by the relays on it.',
    origin: 'All figures are simulated.',
    x: { title: 'Relays', scale: 'linear' },
    y: { title: 'Time per packet (ms)', scale: 'linear', reach: [0] },
    async lines({ run }) {
      const relays = range(11);
      const runs = await Promise.all(relays.map((count) => run(lineOfRelays(count))));
      return [ECDSA, RSA].map((config) => lineOf(config, relays, (at) => simulatedCpuMs(runs[at]!, config)));
    },
  },
  {
    id: 'choice',
    title: 'Where RSA becomes cheaper',
    after: 'Figure 4',
    sentence:
      'The relays from which RSA costs less than ECDSA, by the year until which the keys are adequate.',
    origin: 'The paper’s formula is evaluated on our run’s prices.',
    x: { title: 'Keys adequate until', scale: 'category', names: LEVELS.map(({ until }) => String(until)) },
    y: { title: 'Relays', scale: 'linear', reach: [0] },
    async lines({ run }) {
      const us = pricesIn(await run(ALL_LEVELS));
      const relays = (at: number) => Number(rsaCheaperFrom(us, LEVELS[at]!));
      return [lineOf({ id: 'rsa', label: 'RSA wins above' }, range(LEVELS.length), relays)];
    },
  },
];
