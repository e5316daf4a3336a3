import { expect, test } from 'vitest';
import { run } from '../../sim/index.ts';
import {
  candidatesFor,
  LONGEST_US,
  ranked,
  slowestPassing,
  standIn,
  tryOut,
} from '../../sim/study/explore/fits.ts';
import { TINY } from '../sweep/support.ts';

const tried = (scenario, lane) => tryOut(scenario, lane, () => Promise.reject(new Error('no files')));

test('the candidates keep the scenario’s own parameters, and leave out what proves nothing', () => {
  const candidates = candidatesFor({ ...TINY, schemes: ['none', { id: 'ra', modulusBits: 1024 }] });
  expect(candidates.filter(({ id }) => ['none', 'declared', 'ra', 'falcon'].includes(id))).toEqual([
    { id: 'ra', modulusBits: 1024 },
    { id: 'falcon' },
  ]);
});

test('those that pass come first, and each loser has the limit that it hit', async () => {
  const lanes = [{ id: 'rsa' }, { id: 'ecdsa' }, { id: 'ra', modulusBits: 1024 }, { id: 'hmac-group' }];
  const trials = ranked(await Promise.all(lanes.map((lane) => tried(TINY, lane))));
  expect(trials.map(({ lane, passes, limit, ran }) => [lane.id, passes, limit, ran.caution?.level])).toEqual([
    ['hmac-group', true, undefined, undefined],
    ['ra', true, undefined, 'weak'],
    ['ecdsa', false, 'verifying alone takes 2.5 ms', undefined],
    ['rsa', false, expect.stringMatching(/^signing alone takes/), undefined],
  ]);
  const onSlowLink = await tried({ ...TINY, linkMbps: 10 }, { id: 'lomos' });
  expect(onSlowLink.limit).toMatch(/network/);
});

test('a scheme that the scenario refuses is a loser, but a bad scenario is an error', async () => {
  const refused = await tried({ kind: 'bgpsec' }, { id: 'hmac-group' });
  expect(refused).toMatchObject({ passes: false, limit: expect.stringContaining('does not fit') });
  expect(refused.ran).toBeUndefined();
  await expect(tried({ ...TINY, deadlineMs: -1 }, { id: 'ra' })).rejects.toThrow('deadlineMs');
});

test.each([0, 0.5, 101, 1999, 2000, 77_777, Infinity])(
  'the search ends within 2% below a limit of %d µs',
  async (limit) => {
    const found = await slowestPassing(async (us) => us <= limit, 2000);
    expect(found).toBeLessThanOrEqual(limit);
    expect(1.02 * found).toBeGreaterThanOrEqual(Math.min(limit, LONGEST_US));
  },
);

test.each(['sign', 'verify', 'both'])(
  'the slowest time for %s passes in an ordinary run, and 2% more does not',
  async (spentOn) => {
    const us = await slowestPassing(
      async (time) => (await tried(TINY, standIn(64, spentOn, time))).passes,
      2000,
    );
    const schemes = [us, 1.02 * us].map((time) => standIn(64, spentOn, time));
    const { lanes } = await run({ ...TINY, crypto: 'modelled', schemes });
    expect(lanes.map(({ outcomes }) => outcomes.late > 0)).toEqual([false, true]);
  },
);
