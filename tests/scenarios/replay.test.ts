// Which part of a capture, or of a table of messages, a run replays.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeGoose, secondsIn, utcTime } from '../../sim/formats/iec61850/goose.ts';
import { openFile } from '../../sim/formats/open-file.ts';
import { writeSavedRun } from '../../sim/formats/saved-run/saved-run.ts';
import { run, sweep } from '../../sim/index.ts';
import { prepare } from '../../sim/scenarios/prepare.ts';
import { Run } from '../../sim/run/run.ts';
import { replayedPart } from '../../sim/kinds/substation/replay.ts';
import { frameOf, goosePdu, pcap, START_S, svPdu } from '../formats/builders.ts';
import { packetsIn } from './support.ts';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const stamp = (ms) => utcTime(1000 * START_S + ms, 0);
const record = (ms, pdu) => ({ ns: Math.round(1000 * ms) * 1000, frame: frameOf(pdu) });

/** A heartbeat every 5 s for 1000 s, and four events, each sent twice, from 902 s to 902.304 s. */
const LATE_BURST = [
  ...times(181, (sqNum) => record(5000 * sqNum, goosePdu({ sqNum, t: stamp(0) }))),
  ...times(8, (i) => {
    const eventMs = 902_000 + 100 * (i >> 1);
    return record(eventMs + 4 * (i % 2), goosePdu({ stNum: 2 + (i >> 1), sqNum: i % 2, t: stamp(eventMs) }));
  }),
  ...times(20, (i) => record(905_000 + 5000 * i, goosePdu({ stNum: 5, sqNum: 2 + i, t: stamp(902_300) }))),
];
const capture = new File([pcap(LATE_BURST)], 'bus.pcap');

const replayed = async (what, set = {}, schemes = ['hmac']) => {
  const result = await run(what, { schemes, set: { crypto: 'modelled', ...set } });
  const note = result.notes.find((text) => text.includes('captureStartS'));
  return { ...result, lane: result.lanes[0], startS: result.scenario.captureStartS, note };
};

describe('a run that is shorter than its capture', () => {
  test('replays the busiest stretch, says so, and records where it started', async () => {
    const { lane, startS, note } = await replayed(capture, { durationS: 2 });
    expect(startS).toBe(901);
    expect(lane.sent).toBe(8);
    expect(lane.events).toMatchObject({ expected: 4, onTime: 4 });
    expect(note).toBe(
      'The run replays the capture’s busiest stretch, from 901 s to 903 s, with 8 of its 209 messages; captureStartS and durationS change that.',
    );
  });

  test('counts the busiest stretch after its warm-up', async () => {
    const { lane, startS } = await replayed(capture, { durationS: 2, warmupS: 100 });
    expect([startS, lane.sent]).toEqual([801, 8]);
  });

  test('replays the part that captureStartS names, and counts only the events in it', async () => {
    const counts = async (captureStartS) => {
      const { lane } = await replayed(capture, { durationS: 2, captureStartS });
      return [lane.sent, lane.events.expected];
    };
    expect(await counts(0)).toEqual([1, 0]);
    expect(await counts(902.1)).toEqual([6, 3]);
    // The first message repeats an event from before the start.
    expect(await counts(902.102)).toEqual([5, 2]);
    expect(await counts(1)).toEqual([0, 0]);
  });

  test('says if its part holds no event', async () => {
    const { notes, note } = await replayed(capture, { durationS: 2, captureStartS: 10 });
    expect(note).toContain('a part of the capture, from 10 s to 12 s, with 1 of');
    expect(notes.join()).toContain('no event in this part');
  });

  test('is refused if it starts after the last message', async () => {
    await expect(replayed(capture, { captureStartS: 1000.5 })).rejects.toThrow(
      /^captureStartS: 1000.5 s is after the capture’s last message, at 1000 s$/,
    );
  });

  test('has the capture’s clock, so a trip is stamped rightly and every scheme accepts it', async () => {
    const interventions = [{ atS: 1.5, kind: 'trip' }];
    const set = { crypto: 'modelled', durationS: 2, interventions };
    const file = await openFile(capture);
    const { setup } = await prepare({ file }, { schemes: ['ra', 'lomos'], set }, () => Promise.resolve(file));
    expect(setup.startMs).toBe(1000 * (START_S + 901));

    const seen = [];
    const running = new Run(setup, { observe: (lane, mark) => lane === 0 && seen.push(mark) });
    while (running.advance());
    const trip = decodeGoose(packetsIn(seen)[8].message.payload);
    expect([trip.stNum, secondsIn(trip.t) - START_S]).toEqual([6, 902.5]);
    for (const { expected, outcomes, events } of running.result().lanes) {
      expect(outcomes.onTime + outcomes.late).toBe(expected);
      expect(events).toMatchObject({ expected: 6, verified: 6 });
      expect(events.firstCopyUs.max).toBeLessThan(1e5);
    }
  });

  test('may leave out a whole stream, which can still be tripped', async () => {
    const file = new File([pcap([record(0, goosePdu({ gocbRef: 'Ended' })), ...LATE_BURST])], 'bus.pcap');
    const sent = async (interventions) =>
      (await replayed(file, { durationS: 2, interventions })).lane.streams.map((stream) => stream.sent);
    expect(await sent([])).toEqual([8, 0]);
    expect((await sent([{ atS: 1.999, kind: 'storm' }]))[1]).toBe(1);
  });

  test('stays at the beginning of steady samples, and elsewhere still refuses only the attack', async () => {
    const samples = times(400, (i) =>
      record(0.9 + i / 4 - (i === 300 ? 0.01 : 0), svPdu({ smpCnt: (3800 + i) % 4000 })),
    );
    const file = new File([pcap(samples)], 'bus.pcap');
    expect((await replayed(file, { durationS: 0.02 })).startS).toBe(0);
    const interventions = [{ atS: 0.005, kind: 'replay' }];
    const { lane } = await replayed(file, { durationS: 0.02, captureStartS: 0.04, interventions });
    expect([lane.sent, lane.outcomes.onTime, lane.attacks[0].accepted]).toEqual([80, 80, 0]);
  });
});

test('a run of the whole capture starts at zero, with no note', async () => {
  const { lane, startS, note } = await replayed(capture);
  expect([lane.sent, startS, note]).toEqual([209, 0, undefined]);
});

test('a table of messages has a busiest stretch too', async () => {
  const rows = [0, 10, 20.1, 20.2, 20.3, 30].map((time, i) => `${time},${i % 2 ? 'A' : 'B'},40\n`);
  const table = new File(['time,source,size\n', ...rows], 'bus.csv');
  const { lane, note } = await replayed(table, { durationS: 1 });
  expect(lane.sent).toBe(3);
  expect(note).toContain('the table’s busiest stretch, from 19.7 s to 20.7 s, with 3 of its 6 messages');
  expect((await replayed(table, { durationS: 1, captureStartS: 29.5 })).lane.sent).toBe(1);
});

test('no start holds more messages than the one that is chosen', () => {
  const microseconds = fc.array(fc.nat(200_000), { minLength: 1, maxLength: 30 });
  fc.assert(
    fc.property(microseconds, fc.integer({ min: 2, max: 200 }), fc.nat(60), (us, halfMs, warmupMs) => {
      const messages = us.toSorted((a, b) => a - b).map((at) => ({ atNs: 1000 * at }));
      const scenario = { durationS: halfMs / 2000, warmupS: warmupMs / 1000 };
      const countAt = (ms) =>
        us.filter((at) => at >= 1000 * (ms + warmupMs) && at < 1000 * (ms + warmupMs) + 500 * halfMs).length;
      const { startMs } = replayedPart(scenario, [{ messages }], 'table');
      expect(countAt(startMs)).toBe(Math.max(...times(201, countAt)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

describe('a scenario that leaves out captureStartS', () => {
  const scenario = { kind: 'substation', capture: 'bus.pcap', durationS: 2 };
  const json = (value) => new File([JSON.stringify(value)], 'stored.json');
  const sentBy = async (what) => (await replayed(what)).lane.sent;

  test('gets the busiest stretch if it was written by hand', async () => {
    expect(await sentBy([json(scenario), capture])).toBe(8);
  });

  test('starts at zero in a result or a saved run from before there was such a key', async () => {
    expect(await sentBy([json({ version: 1, scenario, lanes: [] }), capture])).toBe(1);
    expect(await sentBy(writeSavedRun('old.sigscope', { run: { scenario }, files: [capture] }))).toBe(1);
  });

  test('starts at zero in a sweep’s study from before there was such a key', async () => {
    const study = { version: 1, scenario: { ...scenario, schemes: ['hmac'] }, axes: [], seeds: 1 };
    const sentIn = async (value) => (await sweep([json(value), capture])).rows[0].metrics.sent;
    expect(await sentIn({ ...study, record: { sigscope: '0.1.0' } })).toBe(1);
    expect(await sentIn(study)).toBe(8);
  });

  test('gives a result that replays the same part', async () => {
    const result = await run(capture, { schemes: ['hmac'], set: { crypto: 'modelled', durationS: 2 } });
    expect((await run([json(result), capture])).digest).toBe(result.digest);
  });

  test('gives each point of a sweep its own busiest stretch', async () => {
    const axes = [{ key: 'durationS', values: [0.01, 2] }];
    const { rows } = await sweep(capture, { schemes: ['hmac'], axes });
    expect(rows.map(({ metrics }) => metrics.sent)).toEqual([2, 8]);
  });
});
