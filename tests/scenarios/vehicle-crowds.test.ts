import { describe, expect, test } from 'vitest';
import { observed } from './support.ts';

/** Standing vehicles, evenly spaced along a line. */
const laneOf = (keys) =>
  observed({
    kind: 'vehicular',
    road: 'line',
    warmupS: 0.6,
    durationS: 1.2,
    brakesPerS: 0,
    schemes: ['none'],
    ...keys,
  }).result.lanes[0];

describe('congestion control', () => {
  const FAST = { standard: '802.11a', rateMbps: 54, lengthM: 90, congestionControl: true };

  test('changes nothing on a quiet road', () => {
    const [on, off] = [true, false].map((congestionControl) =>
      laneOf({ ...FAST, vehicles: 20, congestionControl }),
    );
    expect(on.digest).toBe(off.digest);
  });

  test.each([
    [51, 200],
    [161, 600],
  ])('with %i vehicles within 100 m, each sends every %i ms', (vehicles, intervalMs) => {
    const { sent } = laneOf({ ...FAST, vehicles });
    expect(sent / vehicles / (1200 / intervalMs)).toBeCloseTo(1, 1);
  });

  test('counts no vehicle that is farther than 100 m', () => {
    const { sent } = laneOf({ ...FAST, vehicles: 51, lengthM: 500 });
    expect(sent / 51).toBeCloseTo(12, 0);
  });

  test('cuts the power by 10 dB on a full channel', () => {
    // These messages fill the channel at any power. 10 dB less leaves 119 of the 300 m, at an exponent of 2.5.
    const keys = {
      vehicles: 25,
      lengthM: 288,
      beaconsPerS: 25,
      payloadBytes: 2000,
      mtuBytes: 2304,
      rateMbps: 3,
      queueLifetimeMs: 50,
    };
    const [on, off] = [true, false].map((congestionControl) => laneOf({ ...keys, congestionControl }));
    const reached = ({ byDistance }) => byDistance.findLast(({ onTime }) => onTime > 0).toM;
    expect([reached(on), reached(off)]).toEqual([120, 300]);
  });
});

describe('the time between verified messages', () => {
  const PAIR = { vehicles: 2, lengthM: 100, jitterMs: 0, warmupS: 1, durationS: 2 };

  test('is the interval where nothing is lost, in the band of that distance', () => {
    const { verifiedGapUs, byDistance } = laneOf({ ...PAIR, beaconsPerS: 5 });
    expect(verifiedGapUs).toMatchObject({ mean: 200_000, max: 200_000 });
    expect(byDistance.filter((band) => band.verifiedGapUs)).toMatchObject([
      { fromM: 90, verifiedGapUs: 200_000 },
    ]);
  });

  test('grows with the messages that fade', () => {
    const keys = { ...PAIR, lengthM: 290, durationS: 10, propagation: 'fading' };
    const { verifiedGapUs, deliveryRatio } = laneOf(keys);
    expect(deliveryRatio).toBeLessThan(0.6);
    expect(verifiedGapUs.mean).toBeCloseTo(100_000 / deliveryRatio, 0);
    expect(verifiedGapUs.max / 100_000).toBeGreaterThan(3);
  });

  test('counts a silence that never ends', () => {
    const { verifiedGapUs } = laneOf({ ...PAIR, certificateFragments: 32, schemes: ['ecdsa'] });
    expect(verifiedGapUs).toMatchObject({ mean: null, p50: 3_000_000, max: 3_000_000 });
  });
});
