import { Command } from 'commander';
import { afterEach, describe, expect, test, vi } from 'vitest';
import * as output from '../../cli/output.ts';
import { addReproduce } from '../../cli/reproduce.ts';
import { deviceById } from '../../sim/auth/devices/built-in.ts';
import { schemeById } from '../../sim/auth/registry.ts';
import { reproduce, run } from '../../sim/index.ts';
import { judge } from '../../sim/features/papers/judge.ts';
import { PAPERS } from '../../sim/features/papers/list.ts';
import { claimsOf } from '../../sim/features/papers/paper.ts';

const quickly = async (paper = undefined) => (await reproduce({ paper, quick: true })).claims;
const claims = await quickly();
const nameOf = ({ paper, id }) => `${paper}/${id}`;
const claim = (name) => claims.find((one) => nameOf(one) === name);

/** The claims whose figure is no longer what it was. */
const changedIn = (now) => now.filter((one) => one.ours !== claim(nameOf(one)).ours);

afterEach(() => vi.restoreAllMocks());

describe('the claims', () => {
  test('at least 40 are derived or predicted, some from each paper, and no two share a name', () => {
    const counted = claims.filter(({ kind }) => kind !== 'input');
    expect(counted.length).toBeGreaterThanOrEqual(40);
    expect([...new Set(counted.map(({ paper }) => paper))]).toEqual([
      'ra',
      'haa',
      'lazy-aggregate',
      'lomos',
      'ad-hoc',
    ]);
    const names = PAPERS.flatMap((paper) => claimsOf(paper).map(({ id }) => `${paper.id}/${id}`));
    expect(new Set(names).size).toBe(names.length);
  });

  test('every derived one matches the paper or its erratum, and says which', () => {
    const derived = claims.filter(({ kind }) => kind === 'derived');
    expect(derived.filter(({ agrees }) => !agrees).map(nameOf)).toEqual([]);
    for (const { note, matches } of derived) expect(note).toContain(`Matches the ${matches}`);
    expect(claim('ra/ra-end-to-end')).toMatchObject({ published: 226, ours: 216, matches: 'erratum' });
    expect(claim('ra/ra-bytes')).toMatchObject({ published: 138, ours: 138, matches: 'paper' });
  });

  test('an input is never counted, and a prediction that fails says how far off it is', () => {
    for (const { kind, agrees, ours, published } of claims) {
      expect(agrees === null).toBe(kind === 'input');
      if (kind !== 'input') expect(typeof ours).toBe(typeof published);
    }
    expect(claim('haa/rsa-end-to-end').note).toMatch(/^Disagrees: 75% lower \(±10%\)/);
  });

  test('a time that only adds up the paper’s own inputs is not counted, unless the paper adds them wrongly', () => {
    const sums = [
      'ra/hors-end-to-end',
      'lazy-aggregate/rsa-verify-7',
      'lomos/ecdsa-total',
      'ra/ra-end-to-end',
    ];
    expect(sums.map((name) => claim(name).agrees)).toEqual([null, null, null, true]);
  });

  test('a figure that comes straight from a device profile is an input, even if it is inverted', () => {
    const fromProfiles = claims.filter(({ from }) => from === 'profile');
    expect(fromProfiles.filter(({ kind }) => kind !== 'input').map(nameOf)).toEqual([]);
    expect(claim('haa/tesla-k40c-offline-rate').ours).toBeCloseTo(2967, 0);
    const crossovers = claims.filter(({ id }) => id.endsWith('-crossover') && id.startsWith('te'));
    expect(crossovers.map(({ ours }) => ours)).toEqual([32, 224, 900, 32, 96, 'never']);
    expect(claim('haa/tegra-k1-sign-rate').ours).toBeCloseTo(728, 0);
    expect(PAPERS.flatMap(claimsOf).filter(({ kind }) => kind === 'derived')).toHaveLength(70);
  });

  test('every claim that is read from a run says where the Lab shows it', () => {
    expect(PAPERS.flatMap(claimsOf).filter(({ run, where }) => run && !where)).toEqual([]);
  });

  test.each([
    ['sign-multiplications', [8.9, 9, 11, 11.1], [false, true, true, false]],
    ['ecdsa-sign-ratio', [0.12, 0.13, 0.52, 0.53], [false, true, true, false]],
    ['ra-end-to-end', [215, 216, 221, 226], [false, true, false, true]],
  ])('the tolerance of %s holds up to its edge and no further', (id, figures, verdicts) => {
    const [ra] = PAPERS;
    const judged = claimsOf(ra).find((one) => one.id === id);
    expect(figures.map((ours) => judge(ra, judged, ours).agrees)).toEqual(verdicts);
  });

  test('the scenario of a claim gives its figure when it is run on its own', async () => {
    const lane = async (name, label) =>
      (await run(claim(name).scenario)).lanes.find((one) => one.label === label);
    const trip = 'ad-hoc/round-trip-half-signed-1024';
    expect((await lane(trip, 'ECDSA-163')).roundTripUs.mean / 1000).toBeCloseTo(claim(trip).ours, 6);
    const length = 'lazy-aggregate/lazy-aggregate-bits-7';
    expect(8 * (await lane(length, 'Lazy aggregate')).pathBytes[6].signatures).toBe(claim(length).ours);
  });

  test('an unknown paper or option is refused by name', async () => {
    await expect(reproduce({ paper: 'lomo' })).rejects.toThrow('did you mean lomos?');
    await expect(reproduce({ papers: 'ra' })).rejects.toThrow('did you mean paper?');
  });
});

describe('our figures are computed', () => {
  test('64 more bytes in a lazy aggregate change its lengths and a crossover, and nothing else', async () => {
    const scheme = schemeById('lazy-aggregate');
    const original = scheme.path;
    vi.spyOn(scheme, 'path').mockImplementation((...args) => {
      const path = original(...args);
      return {
        ...path,
        size: (hops) => path.size(hops) + 64,
        extend: (sofar, ...rest) =>
          Uint8Array.of(...path.extend(sofar && sofar.slice(0, -64), ...rest), ...new Uint8Array(64)),
      };
    });
    expect(changedIn(await quickly()).map(({ id, ours, agrees }) => [id, ours, agrees])).toEqual([
      ['lazy-aggregate-fixed-bits', 2304 + 512, false],
      ['lazy-aggregate-bits-4.5', 2888 + 512, false],
      ['lazy-aggregate-bits-7', 3208 + 512, false],
      ['shorter-than-ecdsa', 8, false],
    ]);
  });

  test('a dearer price changes the claims that pay it and no others, and the command then fails', async () => {
    const price = deviceById('core-i7-q720').prices.find(({ op }) => op === 'ra.verify');
    vi.spyOn(price, 'us', 'get').mockReturnValue(117);
    const write = vi.spyOn(output, 'printJson').mockReturnValue();
    const program = new Command();
    addReproduce(program);
    await program.parseAsync(['reproduce', '--quick', '--json'], { from: 'user' });
    const status = process.exitCode;
    process.exitCode = undefined;
    expect(status).toBe(1);
    const changed = changedIn(write.mock.calls[0][0].claims);
    expect(changed.map((one) => [nameOf(one), one.ours, one.agrees])).toEqual([
      ['ra/ra-end-to-end', 217, false],
      ['ra/ra-verify', 117, null],
    ]);
  });
});
