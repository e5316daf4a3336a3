import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withBitFlipped } from '../../sim/base/bytes.ts';
import { noPhases } from '../../sim/engine/delivery.ts';
import { utcTime } from '../../sim/formats/iec61850/goose.ts';
import { withRestartTime } from '../../sim/formats/iec61850/restart-time.ts';
import { run } from '../../sim/index.ts';
import { acceptOnce, Freshness, notAfter } from '../../sim/run/adversary/freshness.ts';
import { goosePayloads } from '../../sim/kinds/substation/goose-payload.ts';
import { svPayloads } from '../../sim/kinds/substation/sv-payload.ts';
import { frameOf, goosePdu, pcap, START_S, svPdu } from '../formats/builders.ts';
import { QUIET, withAttacks } from './attacked.ts';
import { pick } from './random.ts';
import { observed, observedPreset, packetsIn } from './support.ts';
import { cases } from '../cases.ts';

const MS = 1e6;
const timeAt = (s) => utcTime(1000 * (START_S + s), 0);
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** Each message is its time in milliseconds and its PDU. */
async function replayed(messages, interventions = [], schemes = ['none', 'hmac']) {
  const records = messages.map(([ms, pdu]) => ({ ns: Math.round(ms * 1000) * 1000, frame: frameOf(pdu) }));
  return run(new File([pcap(records)], 'bus.pcap'), { schemes, set: { crypto: 'modelled', interventions } });
}

/** Five GOOSE messages with the first fields and five with the second, 100 ms apart. */
const gooseBreak = (before, after) => times(10, (i) => [100 * i, goosePdu(i < 5 ? before(i) : after(i - 5))]);
const samples = (fromMs, perS, counts) =>
  counts.map((smpCnt, i) => [fromMs + (1000 * i) / perS, svPdu({ smpCnt })]);

const BREAKS = {
  'a relay that restarts with its clock unset': gooseBreak(
    (i) => ({ stNum: 7, sqNum: 40 + i }),
    (sqNum) => ({ stNum: 1, sqNum, t: utcTime(5000, 0) }),
  ),
  'a relay that restarts and sends the same messages again': gooseBreak(
    (sqNum) => ({ sqNum }),
    (sqNum) => ({ sqNum }),
  ),
  'a sqNum that rolls over': gooseBreak(
    (i) => ({ sqNum: 2 ** 32 - 5 + i }),
    (i) => ({ sqNum: 1 + i }),
  ),
  'a clock that is set back by an hour': gooseBreak(
    (sqNum) => ({ sqNum }),
    (sqNum) => ({ stNum: 2, sqNum, t: timeAt(-3600) }),
  ),
  'samples that pause for 0.6 s': [
    ...samples(
      0,
      4000,
      times(20, (i) => i),
    ),
    ...samples(
      600,
      4000,
      times(20, (i) => 2400 + i),
    ),
  ],
  'a smpCnt that is set back': samples(
    0,
    4000,
    times(40, (i) => (i < 20 ? 1000 + i : 900 + i)),
  ),
  'a smpCnt that wraps at 1200': samples(
    0,
    1200,
    times(40, (i) => (1180 + i) % 1200),
  ),
};

describe.each(Object.entries(BREAKS))('a capture of %s', (_, messages) => {
  const secondsAt = (index) => (messages.at(index)[0] + 0.1) / 1000;

  test('passes whole, with or without a forgery that is refused', async () => {
    const { lanes } = await replayed(messages);
    expect(lanes.map(({ outcomes }) => outcomes.onTime)).toEqual([messages.length, messages.length]);
    const [attacked] = (await replayed(messages, [{ atS: secondsAt(1), kind: 'forge' }], ['hmac'])).lanes;
    expect([attacked.forged.accepted, attacked.outcomes.onTime]).toEqual([0, messages.length]);
  });

  test('cannot be replayed from before the break, or after it', async () => {
    const replays = [messages.length / 2, -2].map((index) => ({ atS: secondsAt(index), kind: 'replay' }));
    for (const { attacks, outcomes } of (await replayed(messages, replays)).lanes) {
      expect(attacks.map(({ refused }) => refused)).toEqual([{ replay: 1 }, { replay: 1 }]);
      expect(outcomes.onTime).toBe(messages.length);
    }
  });
});

describe('after a restart', () => {
  const messages = BREAKS['a relay that restarts with its clock unset'];

  test('the messages grow by the restart time, and a note says so', async () => {
    const { lanes, notes } = await replayed(messages);
    expect(lanes[0].payloadBytesPerMessage).toBe(messages[0][1].length + 14 / 2);
    expect(notes.join(' ')).toContain('of A go back, as after a restart');
  });

  test('only an unsigned lane believes a false restart time', async () => {
    // The low bit of the time's seconds.
    const bit = 8 * (messages[5][1].length + 10) - 1;
    const { lanes } = await replayed(messages, [{ atS: 0.55, kind: 'tamper', bit }]);
    expect(lanes.map(({ tampered }) => tampered.accepted)).toEqual([1, 0]);
  });

  test('a believed forgery still uses up its counter', async () => {
    const { lanes } = await replayed(messages, [{ atS: 0.65, kind: 'forge' }]);
    expect(lanes.map(({ outcomes }) => outcomes.rejected)).toEqual([3, 0]);
  });

  test('a trip goes on from the restarted counters', async () => {
    const { lanes } = await replayed(messages, [{ atS: 0.65, kind: 'storm' }]);
    expect(lanes.map(({ outcomes, events }) => [outcomes.rejected, events.verified])).toEqual([
      [0, 3],
      [0, 3],
    ]);
  });
});

test('whatever a capture’s counters and clock do, no message is rejected', async () => {
  const counter = fc.constantFrom(0, 1, 2, 1999, 3999, 65_535);
  const fields = fc.record({ stNum: counter, sqNum: counter, t: fc.constantFrom(0, -200, 1e6).map(timeAt) });
  const pdus = fc.oneof(
    fc.array(fields.map(goosePdu), { minLength: 2 }),
    fc.array(
      counter.map((smpCnt) => svPdu({ smpCnt })),
      { minLength: 2 },
    ),
  );
  await fc.assert(
    fc.asyncProperty(pdus, fc.constantFrom(0, 20, 700), async (some, gapMs) => {
      const { lanes } = await replayed(some.map((pdu, i) => [gapMs * i, pdu]));
      expect(lanes.map(({ outcomes }) => outcomes.rejected)).toEqual([0, 0]);
    }),
    { seed: 1, numRuns: cases(60) },
  );
});

test('a storm adds the same bursts to any capture, and no captured message or event is lost or rejected', async () => {
  const counter = fc.constantFrom(0, 1, 2, 1999);
  const fields = fc.record({ stNum: counter, sqNum: counter, t: fc.constantFrom(0, -200, 1e6).map(timeAt) });
  const pdus = fc.array(fields.map(goosePdu), { minLength: 2 });
  await fc.assert(
    fc.asyncProperty(pdus, fc.constantFrom(3, 20, 70), async (some, gapMs) => {
      // The last message gives the bursts time to end.
      const messages = [...some.map((pdu, i) => [gapMs * i, pdu]), [5000, some.at(-1)]];
      const [plain] = (await replayed(messages, [], ['none'])).lanes;
      const [stormed] = (await replayed(messages, [{ atS: 0.0105, kind: 'storm' }], ['none'])).lanes;
      // The trip is repeated at 4 and 8 ms. The reset, at 15 ms, is repeated at 4, 8, 16… 1024 ms.
      expect(stormed.sent).toBe(plain.sent + 3 + 10);
      expect(stormed.outcomes.rejected).toBe(0);
      expect(stormed.events.verified).toBe(plain.events.verified + 2);
    }),
    { seed: 1, numRuns: cases(60) },
  );
});

test('news of a change is stale after two minutes, however wrong the relay’s clock is', () => {
  const { follows } = goosePayloads(32);
  const memory = follows(undefined, goosePdu({ t: timeAt(-1e6) }), 0);
  const change = (sqNum) => goosePdu({ stNum: 2, sqNum, t: timeAt(10 - 1e6) });
  const isStale = (pdu, atS) => follows(memory, pdu, atS * 1e9) === 'stale';
  expect([isStale(change(0), 129), isStale(change(0), 131)]).toEqual([false, true]);
  // A heartbeat keeps its old time, and so does the hundredth repeat of a change.
  expect(isStale(goosePdu({ sqNum: 1, t: timeAt(-1e6) }), 500)).toBe(false);
  expect(isStale(change(100), 131)).toBe(false);
});

test.each([0.72, 1.115])('a fault sample from 0.11 s cannot be replayed at %s s', (atS) => {
  const interventions = [
    { atS: 0.1, kind: 'trip' },
    { atS: atS - 0.0002, kind: 'replay' },
  ];
  const [lane] = observed({ ...QUIET.SV, durationS: 1.2, schemes: ['hmac'], interventions }).result.lanes;
  expect(lane.attacks[0].refused).toEqual({ replay: 1 });
  expect(lane.outcomes.rejected).toBe(0);
});

test('only authenticated samples carry the 14 bytes of a time', () => {
  const [unsigned, secured] = observed({ ...QUIET.SV, schemes: ['none', 'hmac'] }).result.lanes;
  expect(secured.payloadBytesPerMessage - unsigned.payloadBytesPerMessage).toBe(14);
});

describe('an unreadable message', () => {
  test.each([
    ['GOOSE', goosePayloads(32), goosePdu()],
    ['SV', svPayloads(32, [[1, 1]], 4000, 1e9), svPdu()],
  ])('of %s never throws, whichever bit is flipped', (_, payloads, pdu) => {
    const message = withRestartTime(pdu, timeAt(0));
    const flipped = times(8 * message.length, (bit) => withBitFlipped(message, bit));
    const readable = flipped.filter((bytes) => payloads.follows(undefined, bytes, 0) !== 'malformed');
    expect(readable.length).toBeLessThan(flipped.length);
    for (const bytes of flipped) expect(payloads.essential.of(bytes)).toHaveLength(4);
    for (const bytes of readable) expect(payloads.trips(bytes)).toBeTypeOf('boolean');
  });

  test.each(['GOOSE', 'SV'])(
    'of %s is rejected in an unsigned lane, with or without the check',
    (traffic) => {
      for (const freshnessCheck of [true, false]) {
        const scenario = {
          ...withAttacks(traffic, { kind: 'tamper', bit: 0 }),
          schemes: ['none'],
          freshnessCheck,
        };
        expect(Object.keys(observed(scenario).result.lanes[0].attacks[0].refused)).toEqual(['malformed']);
      }
    },
  );
});

test('a table’s numbered messages cannot be replayed', async () => {
  const table = new File(['time (ms),source,size\n0,A,20\n10,A,20\n20,A,20\n5,B,20\n'], 'messages.csv');
  const set = { interventions: [{ atS: 0.015, kind: 'replay' }] };
  const [lane] = (await run(table, { schemes: ['hmac'], set })).lanes;
  expect([lane.attacks[0].refused, lane.outcomes.onTime]).toEqual([{ replay: 1 }, 4]);
});

describe('on the road', () => {
  test('late messages stay late, whether or not a forgery comes', () => {
    const keys = { schemes: ['rsa'], deadlineMs: 10, vehicles: 10, durationS: 1 };
    const [quiet, attacked] = [[], [{ atS: 0.5, kind: 'forge' }]].map(
      (interventions) => observedPreset('highway', { ...keys, interventions }).result.lanes[0].outcomes,
    );
    expect(quiet.late).toBeGreaterThan(100);
    expect([quiet.rejected, attacked.rejected]).toEqual([0, 0]);
    expect(attacked.late / quiet.late).toBeCloseTo(1, 1);
  });

  const afterWarning = (attack, keys = {}) =>
    observed({
      ...QUIET.vehicular,
      schemes: ['ecdsa'],
      beaconsPerS: 0,
      durationS: 2,
      interventions: [{ atS: 0.1, kind: 'brake', node: 1 }, attack],
      ...keys,
    });

  test.each([4, 200])('a forgery whose count wraps differs from the %i signed bytes', (payloadBytes) => {
    const { result, seen } = afterWarning({ atS: 0.2, kind: 'forge', ahead: 128 }, { payloadBytes });
    const [genuine, forged] = packetsIn(seen[0]).map(({ message }) => message.payload);
    expect(forged.subarray(0, 4)).toEqual(genuine.subarray(0, 4));
    expect(result.lanes[0].attacks[0]).toMatchObject({ accepted: 0, refused: { equation: 2 } });
  });

  test.each([0.2, 1.9])('a warning that is replayed at %s s is refused', (atS) => {
    const [{ attacks }] = afterWarning({ atS, kind: 'replay' }).result.lanes;
    expect(attacks[0]).toMatchObject({ accepted: 0, refused: { replay: 2 } });
  });

  test('messages that are generated at the same instant all pass', () => {
    const keys = { beaconsPerS: 100, jitterMs: 100, vehicles: 2, durationS: 3, schemes: ['none'] };
    const { result, seen } = observed({ ...QUIET.vehicular, ...keys });
    const instants = packetsIn(seen[0]).map(({ message }) => `${message.stream}/${message.createdAt}`);
    expect(new Set(instants).size).toBeLessThan(instants.length);
    expect(result.lanes[0].outcomes.rejected).toBe(0);
  });
});

test('without an attack the check changes nothing, however lossy or overloaded the run is', () => {
  const common = {
    seed: fc.nat(),
    device: pick('beagleboard-x15', 'zaurus'),
    queueMessages: pick(8, 1024),
    schemes: pick(['none', 'ecdsa', 'tesla']),
  };
  const kinds = [
    {
      kind: pick('substation'),
      durationS: pick(0.6),
      bays: pick(2),
      faultsPerS: pick(200),
      lossPercent: pick(0, 60),
    },
    {
      kind: pick('vehicular'),
      durationS: pick(1),
      vehicles: pick(8),
      lengthM: pick(900),
      brakesPerS: pick(30),
    },
    {
      kind: pick('adhoc'),
      durationS: pick(2),
      layout: pick('line'),
      traffic: pick('voip'),
      signEvery: pick(1, 3),
      tolerancePackets: pick(1000),
      relaysVerify: pick(false),
    },
  ];
  const digestOf = (scenario) => observed(scenario, { observe: undefined }).result.digest;
  for (const kind of kinds)
    for (const scenario of fc.sample(fc.record({ ...common, ...kind }), { seed: 1, numRuns: cases(4) }))
      expect(digestOf(scenario)).toBe(digestOf({ ...scenario, freshnessCheck: false }));
});

test('counts that come in any order are each accepted once', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(30), { size: 'medium' }), (counts) => {
      let memory;
      const accepted = counts.filter((count) => {
        const ruling = acceptOnce(memory, count);
        if (ruling !== 'replay') memory = ruling;
        return ruling !== 'replay';
      });
      expect(accepted).toEqual([...new Set(counts)]);
    }),
    { seed: 1 },
  );
});

test('a message that was held while a later one passed is accepted once, but one that came after it is not', () => {
  const clock = { now: 10 * MS };
  const freshness = new Freshness(true, [], clock, (last, { id }) => (last && notAfter(last, [id])) ?? [id]);
  const review = (id, held) => {
    const judgement = {
      message: { id, stream: 0 },
      node: 0,
      phases: { ...noPhases(), held },
      result: 'accepted',
    };
    const { cause, overtaken } = freshness.review(judgement);
    return cause ?? (overtaken ? 'overtaken' : 'new');
  };
  expect([review(3, 0), review(1, MS), review(1, MS), review(2, 0), review(3, MS)]).toEqual([
    'new',
    'overtaken',
    'replay',
    'replay',
    'replay',
  ]);
});
