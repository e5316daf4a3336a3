import { expect, test } from 'vitest';
import { paperById, PAPERS } from '../../sim/features/papers/list.ts';
import { claimsOf } from '../../sim/features/papers/paper.ts';
import { workspace } from '../cli/command.ts';

const { json } = workspace();
const ids = (claims) => claims.map(({ id }) => id);

test('the command computes every claim that needs no clock, and all the derived ones match', () => {
  const { claims } = json('reproduce');
  expect(ids(claims)).toEqual(ids(PAPERS.flatMap(claimsOf).filter(({ from }) => from !== 'benchmark')));
  expect(claims.filter(({ kind, agrees }) => kind === 'derived' && !agrees)).toEqual([]);
  // ns-3 gives 54.5% here, and the paper 41.5%.
  const sparse = claims.find(({ id }) => id === 'short-routes-100');
  expect(Math.abs(sparse.ours - 54.5)).toBeLessThan(8);
  expect(sparse.note).toMatch(/^Disagrees: \d+% higher/);
});

test('measuring adds the benchmark’s predictions, and a figure for this machine to each timed claim', () => {
  const { claims } = json('reproduce', 'ra', '--measure');
  const listed = claimsOf(paperById('ra'));
  expect(ids(claims)).toEqual(ids(listed));
  expect(ids(claims.filter(({ here }) => here?.value > 0))).toEqual(ids(listed.filter(({ here }) => here)));
});
