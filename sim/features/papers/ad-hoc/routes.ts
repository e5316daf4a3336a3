// How long routes are among moving nodes, and which signature that favours.
import { range } from 'd3-array';
import { sum } from '../../../base/math.ts';
import { number } from '../../../base/wording.ts';
import { presetById } from '../../../scenarios/presets.ts';
import type { Result } from '../../../run/result.ts';
import { lineOf, WHERE, type Claim, type Plot, type Section } from '../paper.ts';
import type { LaneConfig, ExperimentResult, Experiment } from '../experiment.ts';
import { certificateBytes, JOINING } from './keys.ts';
import { ECDSA, lineOfRelays, RSA, simulatedCpuMs } from './levels.ts';

/** Sparse networks vary more from seed to seed, and take less time to run. */
const RANGES = [
  { rangeM: 250, seeds: 5, published: 90, ns3: 'ns-3 gives 90%.' },
  {
    rangeM: 100,
    seeds: 40,
    published: 41.5,
    ns3: 'ns-3 gives 54%, and 46% after long movement: it depends on a length of run that the paper does not give.',
  },
].map(({ rangeM, seeds, ...rest }) => ({
  ...rest,
  rangeM,
  run: {
    name: `100 moving nodes, ${rangeM} m`,
    scenario: { ...presetById('adhoc-waypoint').scenario, rangeM },
    seeds,
    slow: true,
  } satisfies Experiment,
}));

/** Returns the percentage of all delivered packets whose number of relays satisfies `counts`. */
function share(results: Result[], counts: (relays: number) => boolean): number {
  const lanes = results.map(({ lanes: [lane] }) => lane!.relays);
  return (
    (100 * sum(lanes.map((packets) => sum(packets.filter((_, relays) => counts(relays)))))) /
    sum(lanes.map(sum))
  );
}

const few = (relays: number) => relays < 5;

export const routeLengths: Section = {
  title: 'Packets that cross fewer than five relays (Figure 7)',
  note: 'A hundred nodes move for a minute over a square kilometre, with eight flows over AODV.',
  claims: RANGES.map(({ rangeM, published, ns3, run }): Claim => ({
    id: `short-routes-${rangeM}`,
    title: `Range ${rangeM} m`,
    kind: 'predicted',
    from: 'simulator',
    unit: '%',
    published,
    note: ns3,
    run,
    where: 'the chart of route lengths, for the first seed',
    ours: ({ results }) => share(results, few),
    remark: ({ results }) =>
      `Ours pools ${results.length} seeds; the first alone gives ${number(share(results.slice(0, 1), few))}%.`,
  })),
};

const cheaper =
  (cost: (result: ExperimentResult, config: LaneConfig) => number) => (result: ExperimentResult) =>
    cost(result, RSA) < cost(result, ECDSA) ? 'RSA' : 'ECDSA';

const ADVICE = { kind: 'predicted', from: 'simulator', unit: '', where: WHERE.report } as const;

export const recommendations: Section = {
  title: 'Recommendations (Table VI)',
  note: 'Ours is the cheaper of ECDSA-163 and RSA-1024 in a simulated run. The plot of CPU time sweeps the routes between.',
  claims: [
    ...[
      { relays: 2, published: 'ECDSA' },
      { relays: 8, published: 'RSA' },
    ].map(({ relays, published }): Claim => ({
      ...ADVICE,
      id: `choice-${relays}-relays`,
      title: `Routes of ${relays} relays, by CPU time`,
      published,
      run: lineOfRelays(relays),
      ours: cheaper(simulatedCpuMs),
    })),
    {
      ...ADVICE,
      id: 'choice-newcomers',
      title: 'Changing membership, by a newcomer’s bytes',
      published: 'ECDSA',
      run: JOINING,
      ours: cheaper(certificateBytes),
    },
  ],
};

export const routePlot: Plot = {
  id: 'routes',
  title: 'Traffic by route length',
  after: 'Figure 7',
  sentence: 'The share of delivered packets that crossed each number of relays, at two ranges.',
  origin: 'All figures are simulated, and pooled over seeds.',
  slow: true,
  x: { title: 'Relays', scale: 'linear' },
  y: { title: 'Delivered packets (%)', scale: 'linear', reach: [0] },
  lines: ({ run }) =>
    Promise.all(
      RANGES.map(async ({ rangeM, run: experiment }) => {
        const { results } = await run(experiment);
        const at = (count: number) => share(results, (relays) => relays === count);
        return lineOf({ id: 'none', label: `${rangeM} m` }, range(15), at);
      }),
    ),
};
