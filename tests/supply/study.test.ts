import { expect, test } from 'vitest';
import { quote } from '../../sim/auth/devices/price-list.ts';
import { operation } from '../../sim/auth/work.ts';
import { haaStages, STAGES } from '../../sim/features/bench/haa/stages.ts';
import { parseProfile } from '../../sim/auth/devices/profile.ts';
import { gpuProfile } from '../../sim/features/bench/haa/machine-profile.ts';
import { crossover, publishedMarks } from '../../sim/features/bench/haa/throughput.ts';
import { interleave, sample } from '../../sim/features/bench/timing.ts';
import { TokenFactory } from '../../sim/features/bench/haa/token-factory.ts';
import { core, fakeMachine } from './fake-machine.ts';

const curve = (...rates) => rates.map((perS, i) => ({ batch: 4 ** i, perS }));

test('the crossover is the batch from which the GPU stays ahead, or none', () => {
  const cpu = curve(100, 100, 100);
  expect(crossover(curve(1, 200, 90, 150, 400), cpu).batch).toBe(64);
  expect(crossover(curve(200, 300), cpu).batch).toBe(1);
  expect(crossover(curve(1, 200, 100), cpu)).toBeUndefined();
  expect(crossover([], cpu)).toBeUndefined();
});

test('the published marks are the paper’s rates', () => {
  expect(publishedMarks('offline').map(({ perS }) => Math.round(perS))).toEqual([2967, 294]);
});

test('timings are per operation, and leave out the warm-up and the checks', async () => {
  let now = 0;
  const costsMs = [900, 40, 10, 20];
  const run = async () => ((now += costsMs.shift()), () => ((now += 1000), true));
  const timings = await interleave(
    [{ id: 'a', impl: 'b', batch: 10, run }],
    { warmUp: 1, rounds: 3 },
    () => now,
  );
  expect(timings).toEqual([
    { id: 'a', impl: 'b', batch: 10, medianUs: 2000, bestUs: 1000, spreadUs: 1500, samples: 3 },
  ]);
});

test.each(STAGES)('the %s case passes in WebAssembly, and catches a GPU that does no work', async (stage) => {
  const lazy = {
    privateOp: async (_, values) => values,
    products: async (_, items) => items.map(([first]) => first),
    verify: async (_, claims) => claims.map(() => true),
  };
  let now = 0;
  const nowMs = () => (now += 10);
  const caseOf = haaStages(core);
  await expect(sample(caseOf(stage, 16), nowMs)).resolves.toBeGreaterThan(0);
  await expect(sample(caseOf(stage, 16, lazy), nowMs)).rejects.toThrow('wrong result');
});

test('a GPU’s profile fits each stage to its smallest and its best batch, and all else as the calibration does', () => {
  const curves = { offline: curve(1000, 2500, 500), online: curve(1e4), verify: curve(2e4) };
  const calibrated = parseProfile({ prices: [{ op: 'curve.doubleBase', us: 238, origin: 'measured' }] });
  const profile = gpuProfile(calibrated, 'Chromium 1', { curves, name: 'SwiftShader', software: true });
  expect(quote(profile, operation('ra.token', { modulusBits: 2048 }, []))).toMatchObject({
    us: 1000,
    origin: 'estimated',
    source: expect.stringContaining('software GPU SwiftShader in Chromium 1, in batches of 1 and 4'),
  });
  expect(profile.prices[0]).toMatchObject({ us: 200, fixedUs: 800, engine: 'GPU' });
  expect(profile.engines).toEqual([{ name: 'GPU', batch: 4 }]);
  expect(quote(profile, operation('curve.doubleBase', { curve: 'P-256' }, []))).toMatchObject({
    us: 238,
    origin: 'measured',
  });
  expect(profile.base).toBeUndefined();
});

test('the factory signs with distinct tokens across a lost GPU, and counts what it could not sign', async () => {
  const tamper = (_, batch) => {
    if (batch === 2) throw new Error('lost');
  };
  const factory = new TokenFactory(fakeMachine({ tamper }), { capacity: 40, lowWater: 20 });
  factory.signer.backEnd = 'gpu';
  const signatures = [];
  for (let step = 0; step < 9; step++) {
    signatures.push(...factory.step(12.5));
    await new Promise((resolve) => setImmediate(resolve));
  }
  expect(factory.status).toMatchObject({
    signed: { gpu: 40, wasm: 60 },
    verified: 100,
    unsigned: 0,
    notice: 'lost',
  });
  expect(new Set(signatures.map((signature) => signature.subarray(0, 16).join())).size).toBe(100);
  const { level } = factory.status;
  factory.step(1000);
  expect(factory.status).toMatchObject({ verified: 100 + level, unsigned: 1000 - level, level: 0 });
});
