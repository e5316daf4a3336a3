import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { randomStream, uniform } from '../../sim/engine/random.ts';
import { SAMPLES } from '../cli/command.ts';
import { SMALL_GRAPH } from '../formats/as-builders.ts';
import { isValleyFree, runGraph, stableRoutes, stepsOf } from './bgpsec-support.ts';

const sorted = (paths) => paths.toSorted((a, b) => a[0] - b[0]);
const LANES = ['none', 'lazy-aggregate', { id: 'ecdsa', verify: 'eager' }];

test('the checker knows a valley, two peerings and a missing link', () => {
  const steps = stepsOf(`${SMALL_GRAPH}2|8|0\n`);
  expect(isValleyFree(steps, [5, 3, 1, 2, 4, 7])).toBe(true);
  for (const path of [
    [3, 6, 4],
    [1, 2, 8],
    [5, 7],
  ])
    expect(isValleyFree(steps, path)).toBe(false);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  'on random graph %i, routers end on the stable routes, also after links fail',
  async (seed) => {
    const random = randomStream(seed, 'test graph');
    // AS numbers are in no order of rank, so that ties are not broken in the providers' favour.
    const asn = (rank) => 1 + ((7 * rank) % 17);
    const links = [];
    for (let b = 1; b < 16; b++)
      for (let a = 0; a < b; a++)
        if (uniform(random) < 0.25) links.push([asn(a), asn(b), uniform(random) < 0.3 ? 0 : -1]);
    const textOf = (some) => some.map((link) => `${link.join('|')}\n`).join('');
    const failing = links.filter(() => uniform(random) < 0.15);
    const { result, paths } = await runGraph(textOf(links), {
      seed,
      schemes: LANES,
      announcements: 5,
      durationS: 1,
      drainS: 20,
      dumpRoutes: 5,
      interventions: failing.map(([as, neighbor]) => ({
        kind: 'fail-link',
        atS: 0.9 * uniform(random),
        as,
        neighbor,
      })),
    });
    const steps = stepsOf(textOf(links.filter((link) => !failing.includes(link))));
    for (const table of paths.flat())
      expect(sorted(table)).toEqual(sorted(stableRoutes(steps, table[0].at(-1))));
    expect(paths.flat()).toHaveLength(15);
    expect(result.lanes.map(({ converged }) => converged)).toEqual([true, true, true]);
  },
);

test('a cycle of providers converges, and a prefix that is cut off is lost for want of a route', async () => {
  const cycle = await runGraph('1|2|-1\n2|3|-1\n3|1|-1\n3|4|-1\n', { schemes: ['rsa'] });
  expect(sorted(cycle.paths[0][0])).toEqual([[1, 2, 3, 4], [2, 3, 4], [3, 4], [4]]);
  const { result } = await runGraph('1|2|-1\n2|3|-1\n', {
    schemes: ['rsa'],
    interventions: [{ kind: 'fail-link', atS: 1, as: 1, neighbor: 2 }],
    dumpRoutes: 0,
  });
  expect(result.lanes[0].causes).toEqual([{ outcome: 'lost', cause: 'no-route', count: 1 }]);
});

test.skipIf(!existsSync(SAMPLES))('on the Internet of 1998 every chosen path is valley-free', async () => {
  const text = readFileSync(`${SAMPLES}asrel-19980101.txt`, 'utf8');
  const { result, paths } = await runGraph(text, { schemes: ['lazy-aggregate'] });
  const [{ expected, outcomes }] = result.lanes;
  const steps = stepsOf(text);
  expect(paths.flat(2).filter((path) => !isValleyFree(steps, path))).toEqual([]);
  expect(expected).toBeGreaterThan(6000);
  // Each of the two owners holds a route too.
  expect([outcomes.onTime, paths.flat(2).length - 2]).toEqual([expected, expected]);
});
