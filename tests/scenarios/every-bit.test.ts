// No lane with whole coverage accepts a message in which any one bit has been flipped.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  acceptedFlips,
  COVERING_LANES,
  expectEveryBitCovered,
  GOOSE_CAPTURE,
  played,
  SV_CAPTURE,
} from './coverage-support.ts';

const ONE_SAMPLE_STREAM = { mergingUnits: 1, durationS: 0.001 };

describe('flipping each bit in turn', { tags: 'slow' }, () => {
  test.each([
    ['generated GOOSE', 'substation', { durationS: 0.3 }],
    ['generated samples', 'substation-sv', ONE_SAMPLE_STREAM],
    ['captured GOOSE', GOOSE_CAPTURE, {}],
    ['captured samples', SV_CAPTURE, {}],
  ])('of %s deceives no lane, in either form', async (_, source, set) => {
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 1e6 }), fc.nat(), async (seed, pick) => {
        expectEveryBitCovered(await played(source, COVERING_LANES, { ...set, seed }), pick);
      }),
      { seed: 13, numRuns: 1, endOnFailure: true },
    );
  });

  test.each([
    ['a safety message', 'highway', { vehicles: 2, warmupS: 0, durationS: 0.2, payloadBytes: 40 }],
    ['an ad hoc packet', 'adhoc-demonstrator', { durationS: 1, payloadBytes: 40 }],
  ])('of %s, which takes the long form, deceives no lane', async (_, preset, set) => {
    const { setup, packets } = await played(preset, COVERING_LANES, set);
    setup.lanes.forEach((lane, i) =>
      expect(acceptedFlips(lane, packets[i][0].message, false), lane.label).toEqual([]),
    );
  });

  test('finds the bits that essential coverage leaves open, which are not its static fields', async () => {
    const lanes = COVERING_LANES.map((lane) => ({ ...lane, coverage: 'essential' }));
    const { setup, packets } = await played('substation', lanes, { durationS: 0.3 });
    setup.lanes.forEach((lane, i) => {
      const { message } = packets[i][0];
      const open = new Set(acceptedFlips(lane, message, undefined).map((bit) => bit >> 3));
      const bytes = Buffer.from(message.payload);
      // The first byte of t, the first letter of gocbRef, and confRev.
      expect(open.has(bytes.indexOf('8408', 0, 'hex') + 2), lane.label).toBe(true);
      expect(open.has(bytes.indexOf('Bay')), lane.label).toBe(false);
      expect(open.has(bytes.indexOf('880101', 0, 'hex') + 2), lane.label).toBe(false);
    });
  });
});
