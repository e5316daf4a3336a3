import { afterEach, describe, expect, inject, test, vi } from 'vitest';
import { loadBuild, loadFastest } from '../../wasm/binding/load.ts';
import { loadCore } from '../../wasm/index.ts';
import { noise, seed } from './support.ts';

const build = inject('build');

test(`this run tests the ${build} build`, async () => {
  expect((await loadCore()).build).toBe(build);
});

describe.runIf(build === 'fma')('where relaxed SIMD is valid', () => {
  afterEach(() => vi.restoreAllMocks());

  /** The first module that the loader starts is the probe. */
  function probeAnswers(...answers) {
    const instance = { exports: { sg_probe: () => answers.shift() } };
    vi.spyOn(WebAssembly, 'instantiate').mockResolvedValueOnce({ instance });
  }

  test.each([
    ['never fuses', [0, 0], 'simd128'],
    ['stops fusing once it has optimised', [1, 0], 'simd128'],
    ['fuses throughout', [1, 1], 'fma'],
  ])('an engine that %s gets the right build', async (_, answers, expected) => {
    probeAnswers(...answers);
    expect((await loadFastest()).build).toBe(expected);
  });

  test('both builds make the same keys and signatures, and refuse each other’s prepared keys', async () => {
    const cores = [await loadBuild('fma'), await loadBuild('simd128')];
    const keys = cores.map(({ rsa }) => rsa.generate(seed('builds'), 1024, 65537));
    const [first, second] = cores.map(({ rsa }, i) => [keys[i].p, keys[i].q, rsa.sign(keys[i], [noise(40)])]);
    expect(first).toEqual(second);
    expect(() => cores[0].rsa.sign(keys[1], [])).toThrow('another build of the core prepared this key');
  });
});
