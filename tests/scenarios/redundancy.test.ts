import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCapture } from '../../sim/formats/capture/capture.ts';
import { keysForCapture } from '../../sim/kinds/substation/captured-traffic.ts';
import { recordPcap } from '../../sim/run/recording.ts';
import { Run } from '../../sim/run/run.ts';
import { cases } from '../cases.ts';
import { expectInvariants } from './invariants.ts';
import { between, pick } from './random.ts';
import { deliveriesIn, observed, setupOf } from './support.ts';

const resultOf = (keys) => new Run(setupOf({ schemes: ['none'], ...keys })).finish().result();
const laneOf = (keys) => resultOf(keys).lanes[0];
const cut = (atS, which) => ({ atS, kind: 'fail-link', ...which });

/** Every relay sends to every other each 2 ms, so every link that is not blocked carries something. */
const CHATTY = { durationS: 0.02, drainS: 0.01, faultsPerS: 0, heartbeatMs: 2, burstMs: 2, deadlineMs: 10 };

const station = fc.record({
  seed: fc.nat(),
  bays: between(2, 5),
  mergingUnits: between(0, 1),
  svSubscribers: pick('bay', 'station'),
  topology: pick('star', 'ring'),
  multicast: pick('filtered', 'flooded'),
  linkMbps: pick(100, 1000),
  backgroundPercent: pick(0, 30),
  schemes: pick(['none'], ['hmac-group']),
  deviceSpeed: pick(10),
});

test('cutting any one link loses nothing with PRP or HSR, and loses frames without them', () => {
  fc.assert(
    fc.property(station, fc.nat(), between(0, 15_000), (keys, choice, atUs) => {
      for (const redundancy of ['none', 'prp', 'hsr']) {
        const scenario = { ...CHATTY, ...keys, redundancy };
        const links = setupOf(scenario).plan.scene.links.filter(({ blocked }) => !blocked);
        const link = links[choice % links.length].name;
        const { expected, outcomes, causes } = laneOf({
          ...scenario,
          interventions: [cut(atUs / 1e6, { link })],
        });
        expect(expected).toBeGreaterThan(0);
        if (redundancy === 'none') expect(causes).toMatchObject([{ outcome: 'lost', cause: 'link-down' }]);
        else expect(outcomes.onTime).toBe(expected);
      }
    }),
    { seed: 62439, numRuns: cases(100) },
  );
});

test.each(['prp', 'hsr'])('with %s a receiver verifies each message once', (redundancy) => {
  const { seen, result } = observed({ ...CHATTY, redundancy, schemes: ['hmac-group'] });
  const checks = seen[0].filter(({ type, phase }) => type === 'work' && phase === 'verify');
  expect(checks).toHaveLength(result.lanes[0].expected);
});

test.each(['prp', 'hsr'])(
  'with %s every way of running agrees, through losses, cuts and attacks',
  (redundancy) => {
    const interventions = [
      cut(0.004, { bay: 2 }),
      { atS: 0.006, kind: 'compromise' },
      cut(0.015, { bay: 2 }),
    ];
    const schemes = ['hmac-group'];
    const { lanes } = expectInvariants({ ...CHATTY, redundancy, lossPercent: 10, schemes, interventions });
    expect(lanes[0].causes.map(({ cause }) => cause)).toEqual(
      expect.arrayContaining(['link-down', 'link-loss']),
    );
    expect(lanes[0].causes.map(({ cause }) => cause)).not.toContain('in-flight');
  },
);

test('PRP loses a frame only if both networks do, which they do independently', () => {
  const keys = {
    bays: 1,
    goose: false,
    mergingUnits: 1,
    durationS: 2,
    lossPercent: 20,
    freshnessCheck: false,
  };
  expect(laneOf({ ...keys, redundancy: 'prp' }).deliveryRatio).toBeCloseTo(1 - (1 - 0.8 ** 2) ** 2, 1.7);
});

const lostIn = (keys) =>
  deliveriesIn(observed({ ...CHATTY, schemes: ['none'], ...keys }).seen[0]).filter(
    ({ outcome }) => outcome === 'lost',
  );

test('a star loses the bay for good, and nothing else', () => {
  const lost = lostIn({ interventions: [cut(0.005, { bay: 3 })] });
  expect(lost.filter(({ stream, receiver }) => stream !== 2 && receiver !== 2)).toEqual([]);
  expect(lost.filter(({ createdAt }) => createdAt >= 18e6)).toHaveLength(6);
});

test.each([1, 2, 3, 4])(
  'a ring loses frames from a cut in bay %d until its spanning tree recovers',
  (bay) => {
    const lost = lostIn({ topology: 'ring', recoveryMs: 8, interventions: [cut(0.005, { bay })] });
    const timesMs = lost.map(({ createdAt }) => createdAt / 1e6);
    expect(Math.min(...timesMs)).toSatisfy((ms) => ms > 4.9 && ms < 7);
    expect(Math.max(...timesMs)).toSatisfy((ms) => ms > 11 && ms < 13);
  },
);

test('a ring does not miss its blocked link, until it needs it', () => {
  const spare = cut(0.001, { link: 'Bay 2 to Bay 3' });
  const ring = { topology: 'ring', recoveryMs: 1 };
  expect(lostIn({ ...ring, interventions: [spare] })).toEqual([]);
  expect(
    lostIn({ ...ring, interventions: [spare, cut(0.005, { bay: 1 })] }).at(-1).createdAt,
  ).toBeGreaterThan(18e6);
});

test('after a cut in an HSR ring, the copy that goes the long way sets the latency', () => {
  const keys = { goose: false, mergingUnits: 1, asdusPerFrame: 1, durationS: 0.001, redundancy: 'hsr' };
  const worstUs = (interventions) => laneOf({ ...keys, interventions }).streams[0].worstUs;
  // 120 bytes, the tag, the preamble and the check sequence at 1 Gbit/s, and then the cable.
  const hopUs = (120 + 6 + 12) * 0.008 + 0.5;
  expect(worstUs([])).toBeCloseTo(2 * 20 + hopUs);
  expect(worstUs([cut(0, { link: 'Relay 1 to MU 1A' })])).toBeCloseTo(2 * 20 + 7 * hopUs + 6 * 4);
});

test('a stream with stated hops may lose frames on its last link', () => {
  const streams = [{ id: 'Bay1Relay/LLN0$GO$gcbTrip', hops: 3 }];
  const lost = lostIn({ streams, interventions: [cut(0, { link: 'Bay 3 to Relay 3' })] });
  expect(new Set(lost.filter(({ stream }) => stream === 0).map(({ receiver }) => receiver))).toEqual(
    new Set([2]),
  );
});

const ONE_STREAM = { bays: 1, goose: false, mergingUnits: 1, faultsPerS: 0, durationS: 0.1 };

// The rates of IEC 61869-9 streams with eight channels and a VLAN tag, with the preamble, check sequence and gap.
test.each([
  [4000, 1, 4.61],
  [4800, 1, 5.53],
  [4800, 2, 4.47],
  [5760, 1, 6.64],
  [12_800, 8, 9.69],
  [14_400, 6, 11.19],
  [15_360, 8, 11.63],
])('%d samples/s with %d to a frame use %d Mbit/s, within 1 per cent', (samplesPerS, asdusPerFrame, mbps) => {
  const { peakUtilisation } = laneOf({ ...ONE_STREAM, samplesPerS, asdusPerFrame });
  expect(Math.abs((1000 * peakUtilisation) / mbps - 1)).toBeLessThan(0.01);
});

test('a link’s load counts the tag and the background, and each link of an HSR ring carries every stream', () => {
  const keys = { ...ONE_STREAM, bays: 3, asdusPerFrame: 1, linkMbps: 100, warmupS: 0.05 };
  const share = (4000 * (120 + 6 + 24) * 8) / 100e6;
  expect(laneOf({ ...keys, redundancy: 'prp', backgroundPercent: 30 }).peakUtilisation).toBeCloseTo(
    0.3 + share,
    3,
  );
  const { links } = laneOf({ ...keys, redundancy: 'hsr' });
  expect(links.map(({ load }) => load)).toEqual(Array(6).fill(expect.closeTo(3 * share, 3)));
});

test('a processor’s load is its rate of messages times their price', () => {
  const { processorLoads, phasesUs } = laneOf({ ...ONE_STREAM, schemes: ['hmac'] });
  expect(processorLoads).toEqual([
    { name: 'Relay 1', load: expect.closeTo(4000e-6 * phasesUs.verify, 3) },
    { name: 'MU 1A', load: expect.closeTo(4000e-6 * phasesUs.sign, 3) },
  ]);
});

test('a dedicated offline core does not add to the load of the online one', () => {
  const loadOf = (offlineCore) =>
    laneOf({ ...ONE_STREAM, schemes: ['ra'], durationS: 0.02, offlineCore }).processorLoads[1].load;
  expect(['shared', 'dedicated'].map(loadOf)).toEqual([expect.closeTo(1, 1), expect.closeTo(1, 1)]);
});

test.each(['prp', 'hsr'])(
  'the frames that a run exports with %s are read back as one of each',
  (redundancy) => {
    const setup = setupOf({
      ...CHATTY,
      mergingUnits: 1,
      redundancy,
      crypto: 'real',
      schemes: ['hmac-group'],
    });
    const { observe, drain } = recordPcap(setup);
    const { streams } = new Run(setup, { observe }).finish().result().lanes[0];
    const capture = readCapture(Buffer.concat(drain()));
    expect(
      new Map(capture.streams.map(({ id, frames, messages }) => [id, [frames, messages.length]])),
    ).toEqual(new Map(streams.map(({ id, sent }) => [id, [2 * sent, sent]])));
    expect(JSON.stringify(capture.notes)).toContain(redundancy.toUpperCase());
    expect(keysForCapture(capture).redundancy).toBe(redundancy);
  },
);

test('the verdict names an overloaded link, an overloaded relay and a failed link', () => {
  const detail = (keys) => resultOf({ ...ONE_STREAM, asdusPerFrame: 1, ...keys }).verdict.detail;
  expect(detail({ mergingUnits: 3, linkMbps: 10 })).toMatch(
    /the link “Bay 1 to Relay 1” is overloaded with 138% of its capacity\./,
  );
  const slow = { schemes: ['hmac'], pricesUs: { 'hmac.verify': 100 }, mergingUnits: 4 };
  expect(detail(slow)).toContain('the processor of Relay 1 is overloaded.');
  expect(detail({ schemes: ['hmac'] })).not.toContain('overloaded');
  expect(detail({ redundancy: 'prp', interventions: [cut(0.01)] })).toContain(
    'A link fails (“Station switch A to Bay 1 A” at 10 ms), and no message is lost through that.',
  );
  expect(detail({ redundancy: 'prp', lossPercent: 5, interventions: [cut(0.01)] })).toContain('at 10 ms).');
  expect(detail({ interventions: [cut(0.01, { link: 'Bay 1 to MU 1A' })] })).toContain('at 10 ms).');
});

test('a lane that is on time only because the run is short cannot win, and the headline says why', () => {
  const short = {
    ...ONE_STREAM,
    mergingUnits: 2,
    linkMbps: 10,
    durationS: 0.005,
    deadlineMs: 10,
    deviceSpeed: 10,
  };
  const alone = resultOf({ ...short, schemes: ['hmac'] });
  expect(alone.verdict).toMatchObject({
    headline: 'HMAC meets the 10 ms deadline on every sample, but at these rates it overloads a link.',
    winner: null,
  });
  expect(alone.lanes[0].cannotWin.id).toBe('overloads-link');
  expect(laneOf({ ...short, schemes: ['hmac'], durationS: 0.1 }).cannotWin.id).toBe('misses-deadline');
  const headline = (keys) => resultOf({ ...short, schemes: ['none', 'hmac'], ...keys }).verdict.headline;
  expect(headline()).toMatch(/^Every scheme meets .*, but at these rates HMAC overloads a link\.$/);
  expect(headline({ mergingUnits: 3 })).toMatch(/but at these rates each overloads a link\.$/);
  expect(headline({ mergingUnits: 1 })).toBe('Every scheme meets the 10 ms deadline on every sample.');
});

test('a lane whose processor cannot keep up with its samples cannot win, however short the run', () => {
  const short = { ...ONE_STREAM, schemes: ['ed25519'], durationS: 0.002, drainS: 0.05, deadlineMs: 10 };
  const { phasesUs } = laneOf(short);
  // At this speed, verifying a sample takes exactly the time between two.
  const enough = (phasesUs.verify * 4000) / 1e6;
  const { verdict, lanes } = resultOf({ ...short, deviceSpeed: 0.97 * enough });
  expect(verdict.headline).toMatch(/on every sample, but at these rates it overloads a processor\.$/);
  expect(verdict.detail).toContain('the processor of Relay 1 is overloaded');
  expect([verdict.winner, lanes[0].cannotWin.id]).toEqual([null, 'overloads-processor']);
  expect(laneOf({ ...short, deviceSpeed: 0.97 * enough, durationS: 0.5 }).cannotWin.id).toBe(
    'misses-deadline',
  );
  expect(laneOf({ ...short, deviceSpeed: 1.03 * enough }).cannotWin).toBeNull();
});

test('a burst that outlasts a short run does not count as an overload', () => {
  const storm = { faultsPerS: 0, interventions: [{ atS: 0, kind: 'storm' }], deadlineMs: 100 };
  const lane = laneOf({ ...storm, schemes: ['ecdsa'], durationS: 0.005 });
  expect(lane.latencyUs.max).toBeGreaterThan(10_000);
  expect(lane.cannotWin).toBeNull();
});

test('when a cut costs every lane the same, the verdict blames no one scheme', () => {
  const { headline, detail } = resultOf({
    ...CHATTY,
    schemes: ['none', 'hmac'],
    interventions: [cut(0)],
  }).verdict;
  expect(headline).toBe('Every scheme misses the 10 ms deadline on 50% of deliveries: a link has failed.');
  expect(detail).not.toContain('misses');
});

test.each([
  [{ interventions: [cut(0, { link: 'Bay 1 to Relay' })] }, /link.*there is no link "Bay 1 to Relay"/],
  [{ interventions: [cut(0, { bay: 2, link: 'Bay 1 to Relay 1' })] }, /is not a link of bay 2/],
  [{ interventions: [cut(0, { bay: 5 })] }, /there is no bay 5/],
  [{ interventions: [cut(0), cut(0), cut(0)] }, /bay 1 has no link to cut/],
  [{ interventions: [{ atS: 0, kind: 'trip', link: 'Bay 1 to Relay 1' }] }, /only fail-link takes this/],
  [{ redundancy: 'prp', mtuBytes: 9000 }, /PRP carries at most 4089 bytes in a frame/],
])('%j is refused', (keys, message) => {
  expect(() => setupOf(keys)).toThrow(message);
});
