// Each ready-made study shows what it asks about, at a few of its own points.
import { expect, test } from 'vitest';
import { sweep } from '../../sim/index.ts';
import { QUESTIONS } from '../../sim/study/explore/questions.ts';
import { metricNamed } from '../../sim/study/sweep/metrics.ts';
import { byLane, byPoint } from '../../sim/study/sweep/grouping.ts';
import { bestOf } from '../../sim/study/sweep/ranking.ts';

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

test('RSA is cheaper from the ad hoc paper’s 1, 3, 5, 14 and 42 relays', async () => {
  const hops = [1, 2, 3, 4, 5, 6, 14, 15, 42, 43];
  const { winners } = await sampled('rsa-ecdsa', { hops });
  // The level keeps its place as the first axis.
  const relays = [0, 1, 2, 3, 4].map((level) => hops[winners.slice(10 * level).indexOf('RSA')] - 1);
  expect(relays).toEqual([1, 3, 5, 14, 42]);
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

test('in dense traffic, LoMoS’s long proofs fail first', async () => {
  const [unsigned, ecdsa, ra, lomos] = (await sampled('density', { vehicles: [10, 70] })).lines;
  for (const line of [unsigned, ecdsa, ra, lomos]) expect(line[1]).toBeLessThan(line[0]);
  expect(lomos[1]).toBeLessThan(Math.min(ecdsa[1], ra[1]) / 2);
});
