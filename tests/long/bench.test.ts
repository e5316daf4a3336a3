// Every suite once, in the production page. Each checks its own outputs; no time is judged.
import { chmodSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { workspace } from '../cli/command.ts';

const { json, path, sigscope, write } = workspace();

function bench(suite, ...args) {
  const result = json('bench', '--suite', suite, '--quick', ...args);
  expect(result).toMatchObject({
    version: 1,
    environment: { browser: expect.any(String), coreBuild: expect.any(String), crossOriginIsolated: true },
  });
  for (const { id, bestUs, medianUs, spreadUs } of result.cases)
    expect(bestUs >= 0 && bestUs <= medianUs && medianUs > 0 && spreadUs >= 0, id).toBe(true);
  return { ...result, pairs: result.cases.map(({ id, impl }) => `${id} ${impl}`) };
}

test('the core is timed beside every peer', () => {
  expect(bench('core').pairs).toEqual([
    ...['sigscope', 'bigint', 'gmp-wasm', 'webcrypto'].map((impl) => `rsa2048.private ${impl}`),
    ...['sigscope', 'hash-wasm', 'noble'].map((impl) => `sha256.64 ${impl}`),
    ...['ra2048.e2e', 'ra2048e3.e2e', 'lomos32.e2e'].map((id) => `${id} sigscope`),
    'p256.e2e webcrypto',
    ...['sigscope', 'webcrypto'].map((impl) => `p256.sign ${impl}`),
    ...['sigscope', 'noble', 'webcrypto'].map((impl) => `p256.verify ${impl}`),
    'p256.prepare sigscope',
    'lomos.setup sigscope',
  ]);
});

test('every scheme is timed, and a run on the calibrated profile charges what was predicted', () => {
  const { pairs, cases } = bench('schemes', '--profile', 'here.json');
  for (const { id, backEnd = 'sigscope', capabilities } of SCHEMES.filter(
    ({ own, isSlow }) => !own && !isSlow,
  )) {
    const steps = [
      'sign',
      'verify',
      capabilities.proves !== 'nothing' && 'keygen',
      capabilities.reserve && 'offline',
    ];
    for (const step of steps.filter(Boolean)) expect(pairs).toContain(`${id}.${step} ${backEnd}`);
    const isPredicted = cases.find((one) => one.id === `${id}.verify`).predictedUs > 0;
    expect(isPredicted, id).toBe(backEnd === 'sigscope' && capabilities.proves !== 'nothing');
  }
  const { lanes } = json(
    'run',
    'substation',
    '--schemes',
    'lomos',
    '--set',
    'durationS=0.01',
    '--set',
    'device=here.json',
    '--set',
    'lomos.coverage=essential',
  );
  const { us, parts } = lanes[0].prices.find(({ op }) => op === 'lomos.verify');
  expect(us).toBeCloseTo(cases.find(({ id }) => id === 'lomos.verify').predictedUs, 2);
  for (const part of parts)
    expect(part).toMatchObject({ origin: 'measured', source: expect.stringContaining('Chromium') });
});

test('RA’s three stages are timed on both back ends, and so is the host’s share of a token', () => {
  const { pairs, environment } = bench('gpu');
  expect(pairs).toEqual([
    ...['ra.offline', 'ra.online', 'ra.verify'].flatMap((id) => [`${id} webgpu`, `${id} wasm`]),
    ...['sigscope', 'check-each'].map((impl) => `gpu.host ${impl}`),
  ]);
  expect(environment.adapter).toEqual(expect.any(String));
});

// `highway500.frame` is left out, since it waits for a whole warm-up and then does what `substation.frame` does.
test('each kind of scenario is timed, and so is the page', () => {
  const ids = [
    ...['substation', 'highway', 'adhoc', 'bgpsec'].flatMap((preset) => [
      `${preset}.event`,
      `${preset}.second`,
    ]),
    ...['lanes.short', 'lanes.short'],
    ...['page.firstChart', 'page.slider', 'substation.frame', 'highway500.verdict'],
  ];
  expect(bench('sim', '--cases', ids.join()).cases.map(({ id }) => id)).toEqual(ids);
});

test('a whole run is timed beside another build and beside ns-3, which must have done the same work', () => {
  const flags = ['bench', '--no-browser', '--quick', '--cases', 'v2v-line', '--ns3', 'ns3'];
  const ns3Prints = (text) => chmodSync(path(write('ns3', `#!/bin/sh\necho '${text}'`)), 0o755);
  ns3Prints('{"userMs": 3000, "deliveryRatio": 0.915}');
  const { cases } = json(...flags, '--peer', fileURLToPath(new URL('../..', import.meta.url)));
  expect(cases.map(({ id, impl }) => `${id} ${impl}`)).toEqual(
    ['sigscope', 'peer', 'ns-3'].map((impl) => `v2v-line.run ${impl}`),
  );
  expect(cases[2].bestUs / 3e6).toBeCloseTo(1, 1);
  ns3Prints('{"userMs": 3000, "deliveryRatio": 0.5}');
  expect(sigscope(...flags)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('by ns-3 gave a wrong result'),
  });
  ns3Prints('Hello');
  expect(sigscope(...flags)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--ns3: ns3 did not run'),
  });
});
