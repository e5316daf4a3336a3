// How the hash-based rivals' own behaviour shows in whole scenarios.
import { expect, test } from 'vitest';
import { observed, packetsIn, setupOf } from './support.ts';

/** One stream of 4000 samples a second, to one receiver. */
const SAMPLES = { durationS: 0.2, faultsPerS: 0, bays: 1, goose: false, mergingUnits: 1, deadlineMs: 100 };
const lane = (scheme, keys) => observed({ ...SAMPLES, schemes: [scheme], ...keys }).result.lanes[0];
const causes = (result) => result.causes.map(({ cause }) => cause);

test('HORS’s keys are traffic of several frames, and their loss leaves messages unverified', () => {
  const hors = { id: 'hors', batchKeys: 20, announcements: 1 };
  const keys = { device: 'core-i3', drainS: 2 };
  const clean = lane(hors, keys);
  expect(clean.deliveryRatio).toBe(1);
  expect(clean.controlBytesPerMessage).toBeCloseTo(2560 + 77 / 20, 1);
  const lossy = lane(hors, { ...keys, lossPercent: 1 });
  // An announcement is 35 frames over two links, so about half of them lose one.
  expect(causes(lossy)).toContain('no-root');
  expect(lossy.outcomes.unverified).toBeGreaterThan(0.2 * lossy.expected);
});

test('TV-HORS signs no faster than v messages an epoch', () => {
  const { seen, result } = observed({ ...SAMPLES, durationS: 0.01, drainS: 1, schemes: ['tv-hors'] });
  expect(packetsIn(seen[0]).map(({ authenticator }) => authenticator.header.offset)).toEqual([
    ...Array(40).keys(),
  ]);
  expect(result.lanes[0].outcomes).toMatchObject({ onTime: 15, late: 25 });
  expect(result.verdict.headline).toContain('signing slots run out');
});

test('an amortized block’s buffering is latency, and redundancy mends its sensitivity to loss', () => {
  const amortized = (redundancy, keys) => lane({ id: 'amortized', redundancy }, keys);
  const clean = amortized(0);
  expect(clean.dominantPhase).toBe('wait');
  // Sixteen samples 250 µs apart wait 7.5 gaps on average, and then for the signature.
  expect(clean.phasesUs.wait + clean.phasesUs.sign).toBeCloseTo(1875 + 16 * clean.phasesUs.sign, 0);
  const { verdict } = observed({ ...SAMPLES, deadlineMs: 2, schemes: ['amortized'] }).result;
  expect(verdict.headline).toContain('messages wait for their block to be signed');
  const [bare, redundant] = [0, 3].map((redundancy) => amortized(redundancy, { lossPercent: 5 }));
  expect(causes(bare)).toContain('no-list');
  expect(redundant.outcomes.unverified).toBe(0);
});

test('a multi-MAC’s size does not grow with the vehicles that hear it', () => {
  const bytes = (vehicles) =>
    observed({
      kind: 'vehicular',
      road: 'line',
      vehicles,
      warmupS: 0,
      durationS: 0.2,
      schemes: ['multi-mac'],
    }).result.lanes[0].authBytesPerMessage;
  expect(bytes(12)).toBe(bytes(2));
});

test.each([
  [{ id: 'hash-list', height: 3 }, /height: a list of 8 leaves cannot hold one message/],
  [{ id: 'two-leaf', height: 3 }, /height: a tree of 8 leaves cannot hold one message/],
  [{ id: 'hors', batchKeys: 24 }, /batchKeys: an announcement would carry 61440 bytes of keys/],
  [{ id: 'tv-hors', valueBits: 256, epochs: 4096 }, /epochs: one key would take 171 MB/],
  [{ id: 'tv-hors', clockBoundMs: 100 }, /clockBoundMs: every message would be too late/],
  [{ id: 'merkle-ots', coverage: 'hashed', height: 14 }, /height: one key would take 513 MB/],
])('%j is refused with the reason', (scheme, reason) => {
  expect(() => setupOf({ ...SAMPLES, schemes: [scheme] })).toThrow(reason);
});
