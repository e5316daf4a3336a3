import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { ATTACK_KINDS } from '../../sim/run/adversary/params.ts';
import { expectInvariants } from './invariants.ts';
import { between, lanes, pick } from './random.ts';
import { observed } from './support.ts';
import { cases } from '../cases.ts';

const scenario = fc.record({
  seed: fc.nat(),
  startUtc: pick('2026-01-01T12:00:00Z', '2026-12-31T23:59:59.980Z'),
  durationS: pick(0.04),
  drainS: pick(0, 0.005, 0.1),
  deadlineMs: pick(0.3, 2, 10),
  device: pick('beagleboard-x15', 'core-i7-5930k', 'zaurus'),
  offlineCore: pick('shared', 'dedicated'),
  queueMessages: pick(2, 20, 1024),
  schemes: fc.array(lanes, { minLength: 2, maxLength: 3 }),
  bays: between(2, 4),
  faultsPerS: pick(50, 400),
  heartbeatMs: pick(10, 1000),
  mergingUnits: pick(0, 0, 1),
  svSubscribers: pick('bay', 'station'),
  topology: pick('star', 'ring'),
  multicast: pick('filtered', 'flooded'),
  linkMbps: pick(10, 100, 1000),
  mtuBytes: pick(256, 1500, 9000),
  bufferKB: pick(4, 128),
  lossPercent: pick(0, 0, 5, 30),
  backgroundPercent: pick(0, 70),
  backgroundPriority: pick(0, 4, 7),
  keyLifetimeS: pick(0.01, 3600),
  keyPullMs: pick(0, 5),
  freshnessCheck: pick(true, true, false),
  interventions: fc.array(
    fc.record({
      atS: between(0, 39).map((ms) => ms / 1000),
      kind: pick('trip', 'miss-key', ...ATTACK_KINDS),
      bay: between(1, 2),
    }),
    { maxLength: 3 },
  ),
});

test('under random scenarios the books balance, nothing is spent twice, and every way of running agrees', () => {
  const outcomes = new Set();
  fc.assert(
    fc.property(scenario, pick(0.2, 0.5, 0.9), (written, share) => {
      for (const { causes } of expectInvariants(written, share).lanes)
        for (const { outcome } of causes) outcomes.add(outcome);
    }),
    { seed: 2026, numRuns: cases(40) },
  );
  expect([...outcomes].sort()).toEqual(['late', 'lost', 'rejected', 'unverified']);
});

test('every scheme meets the same traffic, whatever else is in the race', () => {
  const { result } = observed({ durationS: 0.3, schemes: SCHEMES.slice(0, 12).map(({ id }) => id) });
  expect(new Set(result.lanes.map(({ sent, expected }) => `${sent}/${expected}`)).size).toBe(1);
  expect(observed({ durationS: 0.3, schemes: ['lomos'] }).result.lanes[0]).toEqual(
    result.lanes.find(({ scheme }) => scheme === 'lomos'),
  );
});

test('the digest follows the seed, the outcomes and the times', () => {
  const variants = [{}, {}, { seed: 2 }, { deadlineMs: 3 }, { cableM: 101 }];
  expect(new Set(variants.map((keys) => observed({ durationS: 0.3, ...keys }).result.digest)).size).toBe(4);
});

test('the wire digest follows the keys, and a modelled run has none', () => {
  const fixed = { durationS: 0.002, goose: false, faultsPerS: 0, mergingUnits: 1, schemes: ['hmac'] };
  const [a, again, b] = [1, 1, 2].map((seed) => observed({ ...fixed, seed, crypto: 'real' }).result);
  expect([b.digest, again.wireDigest]).toEqual([a.digest, a.wireDigest]);
  expect(b.wireDigest).not.toBe(a.wireDigest);
  expect(observed(fixed).result.wireDigest).toBeNull();
});
