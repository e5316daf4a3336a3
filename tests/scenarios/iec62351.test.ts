import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { openFile } from '../../sim/formats/open-file.ts';
import { recordPcap } from '../../sim/run/recording.ts';
import { Run } from '../../sim/run/run.ts';
import { workspace } from '../cli/command.ts';
import { openLast } from '../inside/support.ts';
import { deliveriesIn, observed, setupOf } from './support.ts';

const LANES = [
  ['hmac-group', 80, 35],
  ['hmac-group', 128, 41],
  ['hmac-group', 256, 57],
  ['gmac', 64, 51],
  ['gmac', 128, 59],
];
const schemes = LANES.map(([id, tagBits]) => ({ id, tagBits }));
const TRIP = { atS: 0.005, kind: 'trip', bay: 1 };
const BOTH = {
  bays: 2,
  faultsPerS: 0,
  mergingUnits: 1,
  asdusPerFrame: 2,
  durationS: 0.025,
  keyLifetimeS: 0.01,
};

function exported(keys) {
  const setup = setupOf({ ...keys, crypto: 'real' });
  const recording = recordPcap(setup);
  const result = new Run(setup, recording).finish().result();
  const [header, ...records] = recording.drain().map((bytes) => Buffer.from(bytes));
  return {
    result,
    file: Buffer.concat([header, ...records]),
    frames: records.map((one) => one.subarray(16)),
  };
}

const { path, write } = workspace();
const manual = readFileSync(new URL('../../docs/reference/iec-62351-6.md', import.meta.url), 'utf8');
const script = write('check-macs.mjs', manual.match(/title="check-macs.mjs"\n(.*?)```/s)[1]);

test.each(['none', 'hsr'])(
  'with redundancy %s, the manual’s script verifies every genuine MAC from the capture alone, and no forgery',
  (redundancy) => {
    const interventions = [TRIP, { atS: 0.02, kind: 'forge' }];
    const { result, file, frames } = exported({
      ...BOTH,
      redundancy,
      interventions,
      schemes: [...schemes, 'none'],
    });
    const counts = execFileSync(process.execPath, [script, write('secured.pcap', file)].map(path));
    const [{ sent }] = result.lanes;
    const copies = frames.length / (6 * (sent + 1));
    expect(JSON.parse(counts)).toEqual({
      good: 5 * sent * copies,
      bad: 5 * copies,
      other: (sent + 1) * copies,
    });
  },
);

test.each(LANES)(
  '%s with %d bits adds %d bytes, which the capture reader finds',
  async (id, tagBits, bytes) => {
    const keys = { ...BOTH, interventions: [TRIP], schemes: [{ id, tagBits }] };
    const { result, file, frames } = exported(keys);
    const [lane] = result.lanes;
    expect([lane.authBytesPerMessage, lane.outcomes.onTime]).toEqual([bytes, lane.expected]);
    expect(Buffer.concat(frames).length / lane.sent + 24).toBeCloseTo(lane.wireBytesPerMessage, 9);
    expect(observed(keys).result.digest).toBe(result.digest);
    const { capture } = await openFile(new File([file], 'secured.pcap'));
    expect(capture.streams.flatMap(({ messages }) => messages)).toHaveLength(lane.sent);
    expect(JSON.stringify(capture.notes)).toContain(
      `IEC 62351-6 extension in ${lane.sent} frames (${bytes} to ${bytes + 14} bytes, with a MAC of ${tagBits / 8})`,
    );
  },
);

/** RFC 1662's check sequence, a bit at a time. */
function fcs(bytes) {
  let crc = 0xffff;
  for (const byte of bytes)
    for (let bit = 0; bit < 8; bit++) crc = (crc >> 1) ^ ((crc ^ (byte >> bit)) & 1 ? 0x8408 : 0);
  return crc ^ 0xffff;
}

test('a frame has the standard’s header, and its key fields follow the lifetime', () => {
  const keys = { bays: 2, faultsPerS: 0, durationS: 4, keyLifetimeS: 2, schemes: [schemes[1]] };
  const frames = exported(keys).frames.filter((frame) => frame.readUInt16BE(18) === 1);
  expect(fcs(Buffer.from('123456789'))).toBe(0x906e);
  const fields = frames.map((frame) => {
    const extension = frame.subarray(18 + frame.readUInt16BE(20));
    expect([frame.readUInt16BE(22), frame.readUInt16BE(24)]).toEqual([41, fcs(frame.subarray(16, 24))]);
    expect(extension.toString('hex')).toMatch(/^a027a4138001018104.{8}8202.{4}8404.{8}8510.{32}$/);
    return [extension.readUInt32BE(9), extension.readUInt16BE(15), extension.readUInt32BE(19)];
  });
  const [noon, id] = [Date.parse('2026-01-01T12:00:00Z') / 1000, fields[0][2]];
  expect(fields).toEqual([
    [noon, 2, id],
    [noon, 1, id],
    [noon + 2, 2, id + 1],
    [noon + 2, 1, id + 1],
  ]);
});

test('a message that is replayed two keys later is rejected even without the freshness check', () => {
  const replayedAt = (atS) =>
    observed({
      bays: 2,
      faultsPerS: 0,
      durationS: 0.1,
      heartbeatMs: 60_000,
      faultMs: 1,
      keyLifetimeS: 0.02,
      freshnessCheck: false,
      schemes: ['hmac-group'],
      interventions: [TRIP, { atS, kind: 'replay', bay: 1 }],
    }).result.lanes[0].attacks[0];
  expect(replayedAt(0.03).accepted).toBe(1);
  expect(replayedAt(0.05)).toMatchObject({ accepted: 0, refused: { 'invalid-key': 1 } });
});

describe('a missed key', () => {
  const MISS = { atS: 0.005, kind: 'miss-key', bay: 2 };

  test('costs that subscriber the samples of one pull, and no other subscriber or lane any', () => {
    const keys = { ...BOTH, goose: false, keyLifetimeS: 60, keyPullMs: 9.9, interventions: [MISS] };
    const { result, seen } = observed({ ...keys, schemes: ['gmac', 'hmac'] });
    const [group, pairwise] = result.lanes;
    expect(group.causes).toEqual([{ outcome: 'unverified', cause: 'missed-key', count: 20 }]);
    expect(group.notices).toEqual({ 'key-pull': 1 });
    const missed = deliveriesIn(seen[0]).filter(({ cause }) => cause);
    expect(new Set(missed.map(({ receiver }) => receiver))).toEqual(new Set([1]));
    expect(pairwise.outcomes.onTime).toBe(pairwise.expected);
    expect(result.verdict.headline).toContain('a subscriber has missed the new key');
    expect(exported({ ...keys, schemes: ['gmac', 'hmac'] }).result.digest).toBe(result.digest);
  });

  test('delays a trip until the first repeat after the pull', () => {
    const keys = { bays: 2, faultsPerS: 0, faultMs: 500, durationS: 0.2, schemes: ['hmac-group'] };
    const [{ events }] = observed({ ...keys, interventions: [TRIP, MISS] }).result.lanes;
    // The repeats come after 4, 8, 16, 32, 64 and 128 ms, and the pull takes 100 ms.
    expect([events.onTime, Math.floor(events.firstCopyUs.max / 1000)]).toEqual([0, 128]);
  });

  test('leaves a later message whole in Inside, which names the extension’s fields', async () => {
    const keys = { ...BOTH, goose: false, keyLifetimeS: 60, keyPullMs: 5, interventions: [MISS] };
    const { verdict, anatomy } = (await openLast({ ...keys, schemes: ['gmac'] }))();
    expect(verdict).toBe('ok');
    expect(anatomy.parts.map(({ name }) => name).slice(-3)).toEqual(['IV', 'keyID', 'MAC']);
  });

  test('is refused for a bay without a subscriber, and noted where no lane has such keys', () => {
    const keys = { ...BOTH, goose: false, interventions: [MISS], schemes: ['hmac'] };
    expect(() => setupOf({ ...keys, svSubscribers: 'station' })).toThrow('there is no subscriber in bay 2');
    expect(setupOf(keys).plan.notes).toContain(
      'miss-key has no effect, because no lane writes the IEC 62351-6 extension.',
    );
  });
});
