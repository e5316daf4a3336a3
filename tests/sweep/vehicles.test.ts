import { expect, test } from 'vitest';
import { plotsOf } from '../../cli/plot/choose.ts';
import { run, sweep } from '../../sim/index.ts';
import { capacityInWords } from '../../sim/features/explore/capacity.ts';
import { readResults } from '../../sim/features/sweep/read-results.ts';
import { estimate } from '../../sim/features/sweep/statistics.ts';
import { metricNamed } from '../../sim/scenarios/metrics.ts';
import { csvOf, madeUp } from './support.ts';

test('plot draws both curves by distance from results.csv, with intervals over the seeds', async () => {
  const scenario = { kind: 'vehicular', road: 'line', vehicles: 2, lengthM: 190, rangeM: 200, durationS: 2 };
  Object.assign(scenario, { propagation: 'fading', schemes: ['none'] });
  const { study, rows } = await sweep(scenario, { seeds: 3 });
  const plots = plotsOf(readResults('results.csv', csvOf({ axes: study.axes, rows })), {});
  expect(plots.map(({ name }) => name)).toEqual([
    'cdf-0',
    'distance-onTimeRatio-0',
    'distance-verifiedGapUs-0',
  ]);

  const results = await Promise.all([1, 2, 3].map((seed) => run(scenario, { seed })));
  const bands = results.map(({ lanes }) => lanes[0].byDistance[9]);
  const samples = [
    bands.map((band) => (100 * band.onTime) / band.expected),
    bands.map((band) => band.verifiedGapUs / 1000),
  ];
  samples.map(estimate).forEach(({ mean, low, high }, i) => {
    expect(plots[i + 1].figure.series[0].points.filter(({ y }) => y !== null)).toMatchObject([
      { x: 190, y: expect.closeTo(mean), low: expect.closeTo(low), high: expect.closeTo(high) },
    ]);
    expect(high).toBeGreaterThan(low);
  });
});

test('a lane supports vehicles up to where its share on time first falls to 90%', () => {
  const axis = { key: 'vehicles', title: 'Vehicles', scale: 'linear', values: [40, 10, 20] };
  const lane =
    (shares) =>
    ({ vehicles }) => ({ metrics: { onTimeRatio: shares[vehicles] } });
  const lanes = {
    ECDSA: lane({ 10: 1, 20: 1, 40: 0.95 }),
    'Falcon hybrid': lane({ 10: 1, 20: 0.953, 40: 0.753 }),
    'ML-DSA hybrid': lane({ 10: 0.5, 20: 0.95, 40: 0 }),
  };
  const words = (some) => capacityInWords(madeUp([axis], some), metricNamed('onTimeRatio'))[0];
  expect(words(lanes)).toContain(
    'at least 40 with ECDSA (published: 165), about 25 with Falcon hybrid (published: 101) and fewer than 10 with ML-DSA hybrid (published: 53)',
  );
  expect(words({ ECDSA: lanes.ECDSA })).toMatch(/at least 40 with ECDSA\.$/);
});
