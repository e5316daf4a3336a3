import { expect, test } from 'vitest';
import { PAPERS } from '../../sim/study/papers/list.ts';
import { claimsOf } from '../../sim/study/papers/paper.ts';
import { workspace } from '../cli/command.ts';

test('the command computes and measures every claim, and all the derived ones match', () => {
  const { claims } = workspace().json('reproduce', '--measure');
  const listed = PAPERS.flatMap(claimsOf);
  expect(claims.map(({ id }) => id)).toEqual(listed.map(({ id }) => id));
  expect(claims.filter(({ kind, agrees }) => kind === 'derived' && !agrees)).toEqual([]);
  expect(claims.map(({ here }) => here !== undefined)).toEqual(listed.map(({ here }) => here !== undefined));
  expect(claims.filter(({ here }) => here?.value === null)).toEqual([]);
  expect(claims.find(({ id }) => id === 'bgls-sign').here.backEnds).toEqual(['WebAssembly (mcl-wasm)']);
  // ns-3 gives 54% here, and the paper 41.5%.
  const sparse = claims.find(({ id }) => id === 'short-routes-100');
  expect(Math.abs(sparse.ours - 54.5)).toBeLessThan(8);
  expect(sparse.note).toMatch(/^Disagrees: \d+% higher/);
});
