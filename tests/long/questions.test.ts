// Each ready-made study shows what it asks about, at a few of its own points.
import { expect, test } from 'vitest';
import { sweep } from '../../sim/index.ts';
import { QUESTIONS } from '../../sim/features/explore/questions.ts';
import { byLane, byPoint } from '../../sim/features/sweep/grouping.ts';
import { bestOf } from '../../sim/features/sweep/ranking.ts';
import { metricNamed } from '../../sim/scenarios/metrics.ts';

async function sampled(id, values) {
  const { plan, metric } = QUESTIONS.find((question) => question.id === id);
  const axes = Object.entries(values).map(([key, own]) => ({ key, values: own }));
  const { rows } = await sweep(plan, { axes, seeds: 1 });
  return {
    rows,
    winners: [...byPoint(rows).values()].map((own) => bestOf(own, metricNamed(metric)).labels.join()),
    lines: [...byLane(rows).values()].map((own) => own.map(({ metrics }) => metrics[metric])),
  };
}

test('slow links favour short signatures, and fast ones cheap checks', async () => {
  const { winners } = await sampled('link-and-device', { linkMbps: [10, 100, 10_000], deviceSpeed: [10] });
  expect(winners).toEqual(['ECDSA', 'RA', 'LoMoS']);
});

test('a fast signature is needed on the paper’s board, and not on a Raspberry Pi 4', async () => {
  const { winners } = await sampled('fast-signatures', {
    faultsPerS: [5],
    device: ['beagleboard-x15', 'raspberry-pi-4'],
  });
  expect(winners).toEqual(['RA', 'ECDSA']);
});

test('RSA is cheaper from the ad hoc paper’s 1, 3, 5, 14 and 42 relays', async () => {
  const hops = [1, 2, 3, 4, 5, 6, 14, 15, 42, 43];
  const { lines, winners } = await sampled('rsa-ecdsa', { hops });
  const [ecdsa, rsa] = lines;
  const isCheaper = rsa.map((ms, point) => ms < ecdsa[point]);
  // The level keeps its place as the first axis.
  const relays = [0, 1, 2, 3, 4].map((level) => hops[isCheaper.slice(10 * level).indexOf(true)] - 1);
  expect(relays).toEqual([1, 3, 5, 14, 42]);
  // Only the last level is strong enough to win today.
  expect(winners.findIndex(Boolean)).toBe(40);
});

test('a taller tree lets LoMoS cover more bits, but none keeps up with 32', async () => {
  const { lines } = await sampled('lomos-bits', { svBits: [8, 18, 32] });
  expect(lines.map((line) => line.filter((share) => share === 1).length)).toEqual([1, 2, 2, 2]);
});

test('a larger pool lets RA send faster', async () => {
  const { lines } = await sampled('ra-pool', { commandsPerS: [500, 1250, 2000] });
  expect(lines.map((line) => line.filter((share) => share === 1).length)).toEqual([1, 2, 3]);
});

test('the lazy aggregate is shorter than RSA from 2 signers, and than ECDSA from 7', async () => {
  const hops = [1, 2, 6, 7];
  const [ecdsa, rsa, lazy] = (await sampled('aggregates', { hops })).lines;
  expect([rsa, ecdsa].map((rival) => hops[lazy.findIndex((bytes, i) => bytes < rival[i])])).toEqual([2, 7]);
});

test('denser traffic loses more, and LoMoS’s long proofs fail even in light traffic', async () => {
  const [unsigned, ecdsa, ra, lomos] = (await sampled('density', { vehicles: [10, 70] })).lines;
  for (const line of [unsigned, ecdsa, ra]) expect(line[1]).toBeLessThan(line[0]);
  for (const point of [0, 1]) expect(lomos[point]).toBeLessThan(Math.min(ecdsa[point], ra[point]) / 2);
});

test('each larger certificate or signature leaves room for fewer vehicles', async () => {
  const { lines } = await sampled('pq-capacity', { vehicles: [12, 24, 45, 70] });
  expect(lines.map((line) => line.filter((share) => share >= 0.9).length)).toEqual([4, 3, 2, 1, 0]);
});
