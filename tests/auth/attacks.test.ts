import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ATTACKS } from '../../sim/auth/attacks/list.ts';
import { attack, list, run } from '../../sim/index.ts';

const SEEDS = [1, 2, 3];
/** Two attacks are tried on nearly every scheme; tests/long/attacks.test.ts takes all of them. */
const FEW = {
  replay: ['ecdsa', 'lomos', 'tesla'],
  'compromised-receiver': ['hmac-group', 'gmac', 'hmac', 'ecdsa'],
};
const tried = (id, seed) => attack(id, { seed, schemes: FEW[id] });

test.each(ATTACKS.map(({ id }) => id).filter((id) => id !== 'flood'))(
  '%s forges with the defence off and not with it on',
  async (id) => {
    for (const seed of SEEDS) {
      const { trials } = await tried(id, seed);
      expect(new Set(trials.map(({ defended }) => defended)).size).toBe(2);
      expect(trials.filter(({ defended, forged }) => defended === forged)).toEqual([]);
      expect(trials.map(({ check }) => check)).not.toContain('unsent');
      // The switch keeps its place in the story.
      expect(new Set(trials.map(({ steps }) => steps.length)).size).toBe(1);
    }
  },
);

test('each defence stops its attack at the check that it is meant to', async () => {
  const checks = async (id) =>
    (await tried(id, 1)).trials.filter(({ defended }) => defended).map(({ check }) => check);
  expect(await checks('token-reuse')).toEqual(['equation']);
  expect(await checks('cut-and-join')).toEqual(['root']);
  expect(await checks('disclosed-key')).toEqual(['unsafe']);
  expect(await checks('hors-reuse')).toEqual(['subset']);
  expect(await checks('replay')).toEqual(['replay', 'replay', 'replay']);
});

test('cut, extended and joined proofs all pass on the straw men, and none on LoMoS', async () => {
  const { trials } = await attack('cut-and-join');
  expect(trials.map(({ steps }) => steps.at(-1).picture.map(({ cells }) => cells.at(-1).text))).toEqual(
    ['accepted', 'accepted', 'refused'].map((word) => [word, word, word]),
  );
});

test('the fault gives a factor of n, and the core withholds the same fault', async () => {
  const [off, on] = (await attack('crt-fault')).trials;
  const [n, gcd] = [off.steps[1].values.n, off.steps[2].values.gcd].map((hex) => BigInt(`0x${hex}`));
  expect([n % gcd, gcd.toString(2).length]).toEqual([0n, 1024]);
  expect(on.steps[0].text).toContain('withholds it');
});

test('a flood forges nothing, and only the slow verifiers miss deadlines', async () => {
  for (const { defended, forged, missedDeadlines } of (await attack('flood')).trials) {
    expect([forged, missedDeadlines.withoutFlood, missedDeadlines.withFlood > 0]).toEqual([
      false,
      0,
      !defended,
    ]);
  }
});

test('a flood warns if a verifier that keeps up would be overloaded by junk in the long form', async () => {
  const { trials } = await attack('flood', { schemes: ['lomos', 'ra', 'hmac'] });
  const told = trials.map(({ steps }) => [
    steps[2].picture.map(({ cells }) => cells.at(-1).tone),
    steps.at(-1).text.includes('long form'),
  ]);
  expect(told).toEqual([
    [['good', 'false'], true],
    [['good', 'false'], true],
    [['good'], false],
  ]);
});

test('the scenario of a trial gives the same outcome when it is run for real', async () => {
  for (const { scenario, forged } of (await attack('tamper', { schemes: ['lomos'] })).trials)
    expect((await run(scenario)).lanes[0].tampered).toEqual({ sent: 1, accepted: Number(forged) });
});

test('a tampered message passes only under essential coverage, and the real trip is then ignored', async () => {
  const { trials } = await attack('tamper', { schemes: ['lomos'] });
  const told = trials.map(({ scenario, setting, check, steps }) => [
    scenario.schemes,
    setting,
    check,
    steps.at(-1).picture[0].cells[0].text,
  ]);
  const essential = { id: 'lomos', label: 'LoMoS, essential', coverage: 'essential' };
  expect(told).toEqual([
    [[essential], 'only 32 essential bits covered', 'ok', 'is ignored'],
    [[{ id: 'lomos' }], 'the whole message covered', 'template', 'opens the breakers'],
  ]);
});

test('adversaries import only each other, bytes and public arithmetic', () => {
  const folder = new URL('../../sim/auth/attacks/adversaries/', import.meta.url);
  const sources = readdirSync(folder).map((name) => readFileSync(new URL(name, folder), 'utf8'));
  const imports = sources.flatMap((source) => [...source.matchAll(/from '(.+)';/g)].map(([, from]) => from));
  expect(imports.length).toBeGreaterThan(sources.length);
  expect(
    imports.filter((from) => !/^(@noble\/|\.\/[\w-]+\.ts$|\.\.\/\.\.\/\.\.\/base\/bytes\.ts$)/.test(from)),
  ).toEqual([]);
});

test('attacks are listed, and a wrong name, scheme or seed is explained', async () => {
  expect((await list()).attacks.map(({ id }) => id)).toEqual(ATTACKS.map(({ id }) => id));
  await expect(attack('repaly')).rejects.toThrow(/unknown attack "repaly".*replay/);
  await expect(attack('crt-fault', { schemes: ['hmac'] })).rejects.toThrow(/not tried on hmac, but on ra/);
  await expect(attack('flood', { seed: -1 })).rejects.toThrow(/seed.*out of range/);
});
