import { expect, test } from 'vitest';
import { changedPart } from '../../cli/sweep/identity.ts';

const job = (build, keys) => ({
  scenario: { kind: 'substation', capture: 'bus.pcap', schemes: [], ...keys },
  axes: [],
  seeds: 2,
  record: { build, files: [], plugins: [] },
});

test('the keys that a file filled in for an older sweep are not the user’s changes', () => {
  const older = job(undefined, { fileDefaults: false, durationS: 945, gooseBits: 32 });
  expect(changedPart(older, job('new', { fileDefaults: true }))).toBeUndefined();
  expect(changedPart(older, job('new', { fileDefaults: true, durationS: 2 }))).toBe('scenario');
  expect(changedPart(job('new', older.scenario), job('new', { fileDefaults: true }))).toBe('scenario');
});
