// Several cores, engines and batches, in whole runs.
import { describe, expect, test } from 'vitest';
import { asOwnProfile, parseProfile } from '../../sim/auth/devices/profile.ts';
import { expectInvariants } from './invariants.ts';
import { observed } from './support.ts';

const board = (more) => ({ base: 'beagleboard-x15', prices: [{ op: 'ecdsa.sign', us: 25 }], ...more });
const withEngine = (engine, price) =>
  board({ engines: [{ name: 'E', ...engine }], prices: [{ op: 'ecdsa.verify', engine: 'E', ...price }] });

/** One merging unit sends a sample every 250 µs to one relay. */
const SAMPLES = { bays: 1, goose: false, faultsPerS: 0, mergingUnits: 1, durationS: 0.1, crypto: 'modelled' };
const ECDSA = { id: 'ecdsa', poolTokens: 1000 };
const laneOn = (device, keys) => observed({ ...SAMPLES, schemes: [ECDSA], device, ...keys }).result.lanes[0];

test('ten cores keep up with ten checks at once, and nine do not', () => {
  expect(laneOn(board({ cores: 10 })).phasesUs).toMatchObject({ queue: 0, verify: 2500 });
  expect(laneOn(board({ cores: 9 })).phasesUs.queue).toBeGreaterThan(2500);
});

test('a profile that only adds cores keeps its base’s published prices', () => {
  const { prices, processors } = laneOn({ base: 'beagleboard-x15', cores: 2 }, { durationS: 0.001 });
  expect(prices.at(-1)).toMatchObject({ op: 'ecdsa.verify', origin: 'published' });
  expect(processors).toEqual([{ device: 'Own device', cores: 2, engines: [] }]);
});

describe('an engine', () => {
  test('has its own latency and its own rate', () => {
    const phases = (engine) => laneOn(withEngine(engine, { us: 1000 })).phasesUs;
    expect(phases({ perS: 4000 })).toMatchObject({ queue: 0, verify: 1000 });
    // Each of 400 checks waits 250 µs longer than the one before.
    expect(phases({ perS: 2000 }).queue).toBeCloseTo((250 * 399) / 2);
    expect(laneOn(withEngine({}, { us: 300 })).phasesUs.queue).toBeCloseTo((50 * 399) / 2);
  });

  test('that is overloaded fills the queue of its node, and no more', () => {
    const { causes } = laneOn(withEngine({}, { us: 1000 }), { queueMessages: 10 });
    expect(causes.find(({ cause }) => cause === 'verify-queue-full').count).toBeGreaterThan(280);
  });

  test.each([
    ['it is full', { batch: 4, maxWaitUs: 5000 }, 375],
    ['its first check has waited long enough', { batch: 100, maxWaitUs: 800 }, 425],
  ])('starts a batch when %s', (_, engine, meanWaitUs) => {
    const { phasesUs } = laneOn(withEngine(engine, { us: 10, fixedUs: 500 }));
    // A check also waits for the three others of its batch.
    expect(phasesUs).toMatchObject({ queue: meanWaitUs + 30, verify: 510 });
  });

  test('can take a primitive, and leave the rest of the work to the core', () => {
    const prices = [
      { op: 'mod.multiply', us: 2, engine: 'E' },
      { op: 'sha256.block', us: 1 },
    ];
    const lane = (engine) =>
      laneOn(
        { engines: [{ name: 'E', ...engine }], prices },
        { schemes: ['rsa'], durationS: 0.001, drainS: 9 },
      );
    // Seventeen multiplications start 10 µs apart, where they otherwise follow each other in 2.
    expect(lane({ perS: 100_000 }).phasesUs.verify - lane({}).phasesUs.verify).toBeCloseTo(16 * 8);
  });
});

test.each([
  ['four cores', { cores: 4, prices: [{ op: 'ra.token', us: 2000 }] }],
  ['an engine', { engines: [{ name: 'E' }], prices: [{ op: 'ra.token', us: 500, engine: 'E' }] }],
])('a short run forecasts when the tokens made by %s run out', (_, { prices, ...hardware }) => {
  const device = board({
    ...hardware,
    prices: [...prices, { op: 'ra.sign', us: 50 }, { op: 'ra.verify', us: 9 }],
  });
  const [short, long] = [0.05, 0.3].map((durationS) => laneOn(device, { durationS, schemes: ['ra'] }));
  expect(short.notices['reserve-dry']).toBeUndefined();
  expect(long.notices['reserve-dry']).toBeGreaterThan(0);
  expect(short.reserve.suppliedPerS / (hardware.cores ? 1900 : 2000)).toBeCloseTo(1, 1);
  expect(short.runsDryAtS / long.runsDryAtS).toBeCloseTo(1, 1);
});

const EVERYTHING = board({
  cores: 3,
  engines: [{ name: 'Element' }, { name: 'GPU', batch: 4, maxWaitUs: 700 }],
  prices: [
    { op: 'ecdsa.sign', us: 300, engine: 'Element' },
    { op: 'curve.fixedBase', us: 900, engine: 'Element' },
    { op: 'ecdsa.verify', us: 50, fixedUs: 400, engine: 'GPU' },
  ],
});

describe.each([
  ['several cores', board({ cores: 3 })],
  ['cores and engines', EVERYTHING],
])('with %s the books balance and the phases add up', (_, device) => {
  test.each([
    { kind: 'substation', bays: 2, durationS: 0.03, faultsPerS: 400, schemes: ['ecdsa', 'lomos', 'tesla'] },
    { kind: 'vehicular', vehicles: 6, lengthM: 200, warmupS: 0, durationS: 0.3, schemes: ['ecdsa'] },
    {
      kind: 'adhoc',
      layout: 'line',
      hops: 3,
      protocol: 'path',
      warmupS: 0,
      durationS: 1,
      schemes: ['ecdsa'],
    },
    {
      kind: 'bgpsec',
      ases: 9,
      announcements: 4,
      durationS: 3,
      dumpRoutes: 9,
      cacheKeys: 3,
      interventions: [{ kind: 'fail-link', atS: 1 }],
      schemes: [{ id: 'ecdsa', verify: 'eager' }, 'ecdsa'],
    },
  ])('in $kind', (scenario) => {
    for (const { outcomes } of expectInvariants({ ...scenario, device }).lanes) {
      expect(outcomes.onTime + outcomes.late).toBeGreaterThan(0);
      expect(outcomes.rejected).toBe(0);
    }
  });
});

test('a GPU profile that was saved without an engine keeps its published means', () => {
  const { when, source } = asOwnProfile('core-i7-5930k').prices.find(({ op }) => op === 'ra.sign');
  const prices = [{ op: 'ra.sign', when, us: 21, fixedUs: 0, origin: 'published', source }];
  const saved = { version: 1, name: 'Tesla K40c', base: 'core-i7-5930k', prices };
  expect(parseProfile(saved)).toEqual(saved);
});

test('an engine’s price changes no estimate for the cores', () => {
  const prices = [{ op: 'rsa.verify', us: 100 }];
  const slow = {
    engines: [{ name: 'E' }],
    prices: [...prices, { op: 'ecdsa.verify', us: 90_000, engine: 'E' }],
  };
  const pricesOn = (device) => laneOn(device, { durationS: 0.001 }).prices.map(({ us }) => us);
  expect(pricesOn(slow)).toEqual([...pricesOn({ prices }).slice(0, -1), 90_000]);
});

test('a saved GPU profile runs as the built-in one does', () => {
  const digestOn = (device) => laneOn(device, { schemes: [{ id: 'ra', refillTokens: 64 }] }).digest;
  expect(digestOn(asOwnProfile('tesla-k40c'))).toBe(digestOn('tesla-k40c'));
});

test.each([
  [board({ cores: 0 }), 'cores: 0 is below the limit of 1'],
  [board({ engines: [{ name: 'E' }] }), 'engines[0].name: no price says "engine: E"'],
  [withEngine({}, { us: 1, engine: 'F' }), 'prices[0].engine: "F" is not listed under engines'],
  [withEngine({ batch: 2, perS: 5 }, { us: 1 }), 'engines[0].perS: the rate of an engine with batches'],
  [withEngine({ maxWaitUs: 5 }, { us: 1 }), 'engines[0].maxWaitUs: needs a batch of 2 or more'],
])('hardware that could not work as written is refused (%#)', (profile, message) => {
  expect(() => parseProfile(profile)).toThrow(message);
});
