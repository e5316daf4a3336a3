import { describe, expect, test } from 'vitest';
import { decodeGoose } from '../../sim/formats/iec61850/goose.ts';
import { run } from '../../sim/index.ts';
import { timeline, Watcher } from '../../sim/run/playback.ts';
import { byScheme, observed, packetsIn, setupOf } from './support.ts';

const preset = async (id, set = {}, schemes = undefined) => {
  const result = await run(id, { set: { crypto: 'modelled', ...set }, schemes });
  return { ...byScheme(result), verdict: result.verdict };
};

/** No traffic but what one trip at 10 ms in bay 1 causes. */
const ONE_TRIP = {
  durationS: 0.1,
  faultsPerS: 0,
  faultMs: 1000,
  heartbeatMs: 60_000,
  interventions: [{ atS: 0.01, kind: 'trip' }],
};

describe('the substation preset', () => {
  test('ECDSA is late and LoMoS on time, at the published prices', async () => {
    const { ecdsa, lomos, verdict } = await preset('substation', { 'lomos.coverage': 'essential' });
    expect(ecdsa.outcomes.late).toBe(ecdsa.expected);
    expect(lomos.outcomes.onTime).toBe(lomos.expected);
    expect([ecdsa.phasesUs.verify, lomos.phasesUs.verify, lomos.framesPerMessage]).toEqual([2500, 250, 3]);
    expect(verdict.headline).toBe(
      'ECDSA misses the 2 ms deadline on every trip: verifying alone takes 2.5 ms.',
    );
  });

  test('over 30 s, RA and LoMoS cover all bits, keep their reserves and are on time for 99.9% of deliveries', async () => {
    const { ra, lomos } = await preset('substation', { durationS: 30 }, ['ra', 'lomos']);
    for (const { coveredBits, runsDryAtS, outcomes, expected } of [ra, lomos]) {
      expect([coveredBits, runsDryAtS]).toEqual(['all', null]);
      expect(outcomes.onTime / expected).toBeGreaterThanOrEqual(0.999);
    }
  });

  test('a faster device or a later deadline rescues ECDSA, and a slower device sinks LoMoS', async () => {
    const faster = await preset('substation', { device: 'core-i7-5930k' });
    expect(faster.ecdsa.outcomes.onTime).toBeGreaterThan(0.8 * faster.ecdsa.expected);
    expect((await preset('substation', { deadlineMs: 100 })).verdict.headline).toBe(
      'Every scheme meets the 100 ms deadline on every trip.',
    );
    expect((await preset('substation', { device: 'zaurus', deadlineMs: 1.5 })).lomos.outcomes.onTime).toBe(0);
  });
});

describe('the substation-sv preset', () => {
  const ESSENTIAL = { 'lomos.coverage': 'essential' };

  test('RA runs dry and waits, while LoMoS on 16 bits is on time at 1 Gbit/s', async () => {
    const { ra, lomos } = await preset('substation-sv', ESSENTIAL, ['ra', 'lomos']);
    expect(ra.dominantPhase).toBe('wait');
    expect(Math.min(...ra.series.map(({ reserve }) => reserve))).toBe(0);
    expect(lomos).toMatchObject({ sent: 8000, expected: 8000, coveredBits: 16, outcomes: { onTime: 8000 } });
    expect(lomos.controlBytesPerMessage).toBeGreaterThan(0);
  });

  test('at 100 Mbit/s one LoMoS stream fits the trunk, and two do not', async () => {
    const { lomos, verdict } = await preset('substation-sv', { ...ESSENTIAL, linkMbps: 100 }, ['lomos']);
    expect(lomos.dominantPhase).toBe('network');
    expect(lomos.outcomes.onTime).toBeLessThan(80);
    expect(verdict.headline).toContain('network');
    expect(
      (await preset('substation-sv', { ...ESSENTIAL, linkMbps: 100, mergingUnits: 1 }, ['lomos'])).lomos
        .outcomes.onTime,
    ).toBe(4000);
  });

  test('a role can have a device of its own', async () => {
    const { ra } = await preset('substation-sv', { 'devices.mergingUnit': 'tesla-k40c', durationS: 0.01 }, [
      'ra',
    ]);
    expect([...new Set(ra.prices.map(({ op, device }) => `${op} ${device}`))]).toEqual([
      'ra.sign Tesla K40c',
      'ra.token Tesla K40c',
      'template.sign Tesla K40c',
      'ra.verify BeagleBoard-X15',
    ]);
  });
});

describe('GOOSE', () => {
  test('an event raises stNum and repeats after 4, 4, 8, 16 and 32 ms', () => {
    const packets = packetsIn(observed({ ...ONE_TRIP, schemes: ['none'] }).seen[0]);
    const sent = packets.map(({ message }) => [
      message.createdAt / 1e6,
      decodeGoose(message.payload).stNum,
      decodeGoose(message.payload).sqNum,
    ]);
    expect(sent).toEqual([10, 14, 18, 26, 42, 74].map((ms, sqNum) => [ms, 2, sqNum]));
  });

  test('an unsigned trip takes exactly its four links, three switches and two stacks', () => {
    const { result, seen } = observed({ ...ONE_TRIP, durationS: 0.011, schemes: ['none'] });
    const frameNs = 8 * (8 + 18 + 8 + packetsIn(seen[0])[0].message.payload.length + 4);
    const latencyUs = (4 * (frameNs + 500) + 3 * 4000 + 2 * 20_000) / 1000;
    expect(result.lanes[0].events).toMatchObject({
      expected: 3,
      verified: 3,
      onTime: 3,
      firstCopyUs: { max: latencyUs },
    });
    expect(result.lanes[0].streams[0]).toMatchObject({
      worstUs: latencyUs,
      marginUs: expect.closeTo(2000 - latencyUs, 6),
    });
  });

  test('when the first copy of an event is refused, the first repeat counts', () => {
    const interventions = [{ atS: 0, kind: 'tamper' }, ...ONE_TRIP.interventions];
    const { events } = observed({ ...ONE_TRIP, interventions, schemes: ['hmac-group'] }).result.lanes[0];
    expect(events).toMatchObject({
      expected: 3,
      verified: 3,
      onTime: 0,
      firstCopyUs: { max: expect.closeTo(4140, -1) },
    });
  });

  test('in a ring, the bay beyond the blocked link is the farthest', () => {
    const took = (topology) =>
      observed({ ...ONE_TRIP, topology, schemes: ['none'] })
        .seen[0].filter(({ type }) => type === 'delivery')
        .slice(0, 3)
        .map(({ delivery }) => delivery.receiver + 1);
    expect([took('star'), took('ring')]).toEqual([
      [2, 3, 4],
      [2, 4, 3],
    ]);
  });

  test('jumbo frames carry a proof whole, and the long form needs a digest’s 256 leaves', () => {
    const lanes = (keys) => observed({ ...ONE_TRIP, ...keys }).result.lanes[0];
    expect(lanes({ schemes: ['lomos'], mtuBytes: 9000 }).framesPerMessage).toBe(1);
    const hashed = lanes({ schemes: [{ id: 'lomos', coverage: 'hashed' }] });
    expect(hashed.coveredBits).toBe('all');
    expect(hashed.authBytesPerMessage).toBeGreaterThan(258 * 96);
  });
});

test('the essential bits of samples are a counter, and deviations that are zero until there is a fault', () => {
  const scenario = {
    durationS: 0.01,
    faultsPerS: 0,
    bays: 1,
    goose: false,
    mergingUnits: 1,
    schemes: ['none'],
    interventions: [{ atS: 0.0049, kind: 'trip' }],
  };
  const { essential } = setupOf(scenario).plan.streams[0];
  const words = packetsIn(observed(scenario).seen[0]).map(({ message }) =>
    Buffer.from(essential.of(message.payload)).toString('hex'),
  );
  // Sample 20 is phase A's peak: 4 peaks too high, and B and C 2 peaks too low, each at its limit.
  expect([words[1], words[19], words[20]]).toEqual(['1000', '3000', '4788']);
});

describe('playback', () => {
  const forged = {
    ...ONE_TRIP,
    faultMs: 5,
    interventions: [...ONE_TRIP.interventions, { atS: 0.06, kind: 'forge' }],
    schemes: ['none', 'lomos'],
  };
  const { run: done, seen } = observed(forged, { seekable: true });

  test('a forged trip opens breakers only where nothing is verified', () => {
    const openAt = (lane, time) =>
      new Watcher(done, lane)
        .watch(time, 0)
        .events.filter(({ flag, on, from }) => flag === 'breaker-open' && on && from <= time)
        .map(({ place }) => place);
    expect([openAt(0, 12e6), openAt(1, 12e6)]).toEqual([
      [1, 2, 3],
      [1, 2, 3],
    ]);
    expect([openAt(0, 61e6), openAt(1, 61e6)]).toEqual([[1, 2, 3], []]);
  });

  test('a message opened in a modelled run has the bytes of the real run', () => {
    const { message, authenticator } = packetsIn(observed({ ...forged, crypto: 'real' }).seen[1])[5];
    const opened = timeline(done, 1, message);
    expect(opened.sent).toEqual({ payload: message.payload, authenticator: authenticator.bytes });
    expect(opened.deliveries).toEqual(
      seen[1].filter(({ delivery }) => delivery?.message === message.id).map(({ delivery }) => delivery),
    );
  });
});
