import { expect, test } from 'vitest';
import { Watcher } from '../../sim/run/playback.ts';
import { byScheme, observed, setupOf } from './support.ts';

const ROAD = { kind: 'vehicular', vehicles: 8, lengthM: 400, warmupS: 0.5, durationS: 1, brakesPerS: 0 };
const LTE = { ...ROAD, standard: 'lte-v2x' };

test('a signature takes subchannels, and the verdict names the lanes that fit no transport block', () => {
  const { result } = observed({ ...LTE, certificateEvery: 0, schemes: ['none', 'falcon', 'ml-dsa'] });
  const lanes = byScheme(result);
  expect(result.lanes.map(({ sidelink }) => sidelink.subchannelsPerMessage)).toEqual([2, 5, 13]);
  expect(result.lanes.map(({ sidelink }) => sidelink.segmentedRatio)).toEqual([0, 0, 1]);
  expect(lanes['ml-dsa'].framesPerMessage).toBe(2);
  expect(result.verdict.detail).toMatch(
    /at most 2,108 bytes, so 100% of messages under ML-DSA are segmented/,
  );
});

test('a lead that the random waits could have made is called close, and a longer one is not', () => {
  const verdictOf = (keys) =>
    observed({ ...LTE, certificateEvery: 0, device: 'raspberry-pi-4', ...keys }).result.verdict;
  const twins = verdictOf({ schemes: ['ecdsa', 'ed25519'] });
  expect(twins.close).toBe(true);
  expect(twins.detail).toMatch(/with another seed (ECDSA|Ed25519) could win/);
  const slow = { id: 'tesla', intervalMs: 30 };
  const apart = verdictOf({ selectionWindowMs: 20, deadlineMs: 200, staleMs: 200, schemes: ['ecdsa', slow] });
  expect(apart.headline).toMatch(/^Every scheme meets/);
  expect(apart).toMatchObject({ winner: 'ECDSA', close: false });
});

test('losses far away are put down to the signal', () => {
  const { result } = observed({ ...LTE, lengthM: 1000, rangeM: 1000, schemes: ['none'] });
  expect(result.lanes[0].causes[0].cause).toBe('below-sensing');
  expect(result.verdict.headline).toContain('the signal is too weak');
});

test('a setting of the other radio gets a note', () => {
  const notesOf = (scenario) => observed({ ...scenario, durationS: 0.1, schemes: ['none'] }).result.notes;
  expect(notesOf({ ...ROAD, powerDbm: 23 })).toEqual([
    'With standard 802.11p, setting powerDbm has no effect.',
  ]);
  expect(notesOf({ ...LTE, powerDbm: 23, rateMbps: 6 })).toEqual([
    'With standard lte-v2x, setting rateMbps has no effect.',
  ]);
});

test('ad hoc networks, which need unicast, refuse it', () => {
  expect(() => setupOf({ kind: 'adhoc', standard: 'lte-v2x' })).toThrow(/standard/);
});

test('a ring has no ends: as many vehicles are far apart as near', () => {
  const farOverNear = (road) => {
    const scenario = { ...ROAD, road, vehicles: 48, lengthM: 1000, rangeM: 500, warmupS: 0, durationS: 0.1 };
    const due = observed({ ...scenario, schemes: ['none'] }).result.lanes[0].byDistance.map(
      ({ expected }) => expected,
    );
    return (due[7] + due[8] + due[9]) / (due[1] + due[2] + due[3]);
  };
  expect(Math.abs(farOverNear('ring') - 1)).toBeLessThan(0.12);
  expect(farOverNear('highway')).toBeLessThan(0.8);
});

test('playback from any time has the blocks of the last period, once each', () => {
  const { run, seen } = observed({ ...LTE, schemes: ['none'] });
  const { events, until } = new Watcher(run, 0).watch(777.5e6, 0);
  const blocksIn = (all) =>
    all.filter((one) => one.type === 'block' && one.from >= 677e6 && one.until < until);
  expect(blocksIn(events).length).toBeGreaterThan(8);
  expect(blocksIn(events)).toEqual(blocksIn(seen[0]));
});
