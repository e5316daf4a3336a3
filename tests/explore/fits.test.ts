import { expect, test } from 'vitest';
import { run } from '../../sim/index.ts';
import { presetById } from '../../sim/scenarios/presets.ts';
import {
  answerInWords,
  ruleInWords,
  candidatesFor,
  LONGEST_US,
  ranked,
  slowestPassing,
  standIn,
  tryOut,
} from '../../sim/features/explore/fits.ts';
import { TINY } from '../sweep/support.ts';

const tried = (scenario, lane) => tryOut(scenario, lane, () => Promise.reject(new Error('no files')));

test('the candidates keep the scenario’s own parameters, and leave out what proves nothing', () => {
  const candidates = candidatesFor({ ...TINY, schemes: ['none', { id: 'ra', modulusBits: 1024 }] });
  expect(candidates.filter(({ id }) => ['none', 'declared', 'ra', 'falcon'].includes(id))).toEqual([
    { id: 'ra', modulusBits: 1024 },
    { id: 'falcon' },
  ]);
});

test('those that pass come first, then sound ones that miss, and each loser has its reason', async () => {
  const lanes = [
    { id: 'rsa' },
    { id: 'ecdsa' },
    { id: 'ra', modulusBits: 1024 },
    { id: 'hmac-group' },
    { id: 'hash-list' },
    { id: 'merkle-ots', coverage: 'essential' },
    { id: 'hmac' },
  ];
  const trials = ranked(await Promise.all(lanes.map((lane) => tried({ ...TINY, bays: 3 }, lane))));
  const rows = trials.map(({ lane, passes, limit, ran }) => [lane.id, passes, ran.cannotWin?.id, limit]);
  expect(rows.slice(0, 3)).toEqual([
    ['hmac', true, undefined, undefined],
    ['ecdsa', false, 'misses-deadline', 'verifying alone takes 2.5 ms'],
    ['rsa', false, 'misses-deadline', expect.stringMatching(/^signing alone takes/)],
  ]);
  expect(rows.slice(3).toSorted()).toEqual([
    ['hash-list', false, 'broken', undefined],
    ['hmac-group', false, 'forgeable', undefined],
    ['merkle-ots', false, 'partial-coverage', undefined],
    ['ra', false, 'weak', undefined],
  ]);
  const onSlowLink = await tried({ ...TINY, linkMbps: 1 }, { id: 'hmac' });
  expect(onSlowLink.limit).toMatch(/network/);
});

test('every candidate runs on the chosen device, and a partial lane’s scheme is tried whole too', () => {
  const own = (scenario, id) => candidatesFor(scenario).filter((lane) => lane.id === id);
  const convoy = own(presetById('convoy').scenario, 'ra');
  expect(convoy.filter((lane) => lane.device ?? lane.devices)).toEqual([]);
  expect(convoy.map(({ label }) => label).join()).not.toMatch(/Server|GPU/);
  const partial = { id: 'lomos', coverage: 'essential' };
  expect(own({ ...TINY, schemes: [partial] }, 'lomos')).toEqual([partial, { id: 'lomos' }]);
});

test('the scheme that is named is the Lab’s winner, and an unfinished answer says that it is one', async () => {
  const scenario = { ...TINY, bays: 3, deadlineMs: 500, drainS: 0.5, crypto: 'modelled' };
  const lanes = [{ id: 'rsa' }, { id: 'hmac-group' }, { id: 'ecdsa' }, { id: 'hmac' }];
  const trials = await Promise.all(lanes.map((lane) => tried(scenario, lane)));
  const { verdict } = await run({ ...scenario, schemes: lanes });
  expect(answerInWords(trials, 4)).toMatch(
    new RegExp(`^3 of 4 schemes fit. ${verdict.winner} is the quickest, .* The quickest signature is ECDSA`),
  );
  expect(answerInWords([trials[1]], 4)).toBe('Of 4 schemes, only 1 has been tried, and none of those fits.');
  expect(answerInWords(trials.slice(0, 2), 4)).toContain('RSA is the quickest so far');
});

test('the rule states the share of deliveries that must be on time', async () => {
  const path = { ...presetById('adhoc-path').scenario, durationS: 1, deadlineMs: 100 };
  const { ran } = await tried(path, { id: 'rsa' });
  expect(ruleInWords(path, ran.tolerance)).toContain('the 100 ms deadline on at least 90% of deliveries');
  expect(ruleInWords({ deadlineMs: 2 }, 0)).toContain('the 2 ms deadline on every delivery');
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
