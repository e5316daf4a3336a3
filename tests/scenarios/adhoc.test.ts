import { describe, expect, test } from 'vitest';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { timeline } from '../../sim/run/playback.ts';
import { presetById } from '../../sim/scenarios/presets.ts';
import { byScheme, observed, observedPreset, setupOf } from './support.ts';

const RSA = { id: 'rsa', modulusBits: 1024 };
/** Four nodes that each hear only their neighbours, and twenty packets from end to end. */
const LINE = {
  kind: 'adhoc',
  layout: 'line',
  hops: 3,
  routing: 'static',
  warmupS: 0,
  durationS: 4,
  deadlineMs: 1000,
};
const lane = (keys) => observed({ ...LINE, schemes: [RSA], ...keys }).result.lanes[0];

test.each(SCHEMES.filter(({ isSlow }) => !isSlow).map(({ id }) => id))(
  '%s runs for real over relays and AODV',
  (id) => {
    const chosen = { lomos: { id, height: 7, trees: 1 }, tesla: { id, intervalMs: 400 } }[id] ?? id;
    const keys = {
      routing: 'aodv',
      protocol: 'scp',
      confirmEvery: 2,
      device: 'core-i3',
      warmupS: 3,
      durationS: 1,
      drainS: 4,
      relaysVerify: id !== 'tesla',
    };
    expect(lane({ ...keys, crypto: 'real', schemes: [chosen] })).toMatchObject({
      expected: 5,
      deliveryRatio: 1,
      relays: [0, 0, 5],
    });
  },
);

test('relays that would have to wait for a disclosed key are refused, with the reason', () => {
  expect(() => setupOf({ ...LINE, schemes: ['tesla'] })).toThrow(
    /TESLA does not fit this scenario: .* turn relaysVerify off/,
  );
});

test('a packet that a routing loop brings back to a node is not verified there again', () => {
  const looping = {
    kind: 'adhoc',
    nodes: 12,
    areaM: 500,
    propagation: 'fading',
    protocol: 'scp',
    joiners: 1,
    durationS: 3,
    seed: 4,
  };
  const { seen, result } = observed({ ...looping, crypto: 'real', schemes: ['hmac'] });
  const pairs = (wanted) => seen[0].filter(wanted).map(({ about, node }) => `${about.id} at ${node}`);
  const verified = pairs(({ phase }) => phase === 'verify');
  expect(new Set(verified).size).toBe(verified.length);
  const hops = seen[0].filter(({ type, about }) => type === 'air' && about);
  const { streams } = setupOf(looping).plan;
  expect(hops.some(({ to, about }) => to === streams[about.stream].sender)).toBe(true);
  expect(result.lanes[0].outcomes.rejected).toBe(0);
});

describe('charging', () => {
  test('the source signs, and each relay and the destination verify, at the Zaurus’s published times', () => {
    const { phasesUs, cpuMs, sent } = lane({});
    expect(phasesUs.verify).toBe(3 * 4300);
    // Each of the two relays also extends the hash chain.
    expect(phasesUs.sign - 78_000).toBeCloseTo(2 * 38.7, 0);
    expect(cpuMs.map((ms) => Math.round(ms / sent))).toEqual([78, 4, 4, 4]);
  });

  test('signing every second packet halves the cost, and adds jitter', () => {
    const [every, second] = [1, 2].map((signEvery) => lane({ signEvery }));
    expect(second.authBytesPerMessage).toBe(64);
    expect(second.phasesUs.verify).toBe(every.phasesUs.verify / 2);
    expect(second.jitterUs - every.jitterUs).toBeGreaterThan(85_000);
  });

  test('a flow stops after l + s unsigned packets, and stays stopped', () => {
    const { outcomes, causes } = lane({
      signEvery: 2,
      tolerancePackets: 3,
      interventions: [{ atS: 0, kind: 'stop-signing', node: 0 }],
    });
    expect(outcomes.onTime).toBe(5);
    expect(causes).toEqual([{ outcome: 'rejected', cause: 'flow-stopped', count: 15 }]);
  });

  test.each(['sprite', 'path'])(
    'under %s a bad signature stops the flow, unless that is turned off',
    (protocol) => {
      const keys = {
        protocol,
        schemes: [{ id: 'rsa', modulusBits: 512 }],
        interventions: [{ atS: 0, kind: 'tamper' }],
      };
      const stopped = lane(keys);
      expect(stopped.outcomes.onTime + stopped.outcomes.late).toBe(0);
      expect(stopped.causes[0]).toEqual({ outcome: 'rejected', cause: 'after-bad-signature', count: 19 });
      const { outcomes } = lane({ ...keys, stopOnBadSignature: false });
      expect(outcomes.onTime + outcomes.late).toBe(19);
    },
  );

  test('a replay has a good signature, and does not stop the flow', () => {
    const schemes = [{ id: 'ra', modulusBits: 512, freshnessMs: 60_000 }];
    const { outcomes, attacks } = lane({ schemes, interventions: [{ atS: 0, kind: 'replay' }] });
    expect([attacks[0].refused, outcomes.rejected]).toEqual([{ replay: 1 }, 0]);
  });

  test('under SCP the destination’s confirmations reach the last relay', () => {
    expect(lane({ protocol: 'scp', confirmEvery: 5, crypto: 'real' }).confirmations).toEqual({
      sent: 4,
      verified: 4,
    });
    expect(lane({ confirmEvery: 5 }).confirmations.sent).toBe(0);
  });
});

describe('traffic', () => {
  test('on the demonstrator, a round trip grows by two signatures and four verifications', () => {
    const { none, rsa } = byScheme(observedPreset('adhoc-demonstrator', { durationS: 5 }).result);
    expect(none.relays).toEqual([0, 0, 20]);
    expect(Math.abs(rsa.roundTripUs.mean - none.roundTripUs.mean - 2 * (78_000 + 2 * 4300))).toBeLessThan(
      1500,
    );
  });

  test('a call sends fifty packets a second each way', () => {
    const { streams, payloadBytesPerMessage } = lane({
      traffic: 'voip',
      warmupS: 1,
      durationS: 2,
      schemes: ['none'],
    });
    expect([streams.map(({ sent }) => sent), payloadBytesPerMessage]).toEqual([[100, 100], 172]);
  });

  test('bulk traffic goes as fast as the slowest processor', () => {
    expect(lane({ traffic: 'bulk', warmupS: 1, durationS: 20 }).throughputKBps).toBeCloseTo(512 / 78, 1);
  });
});

describe('a signed path', () => {
  test('each hop adds a whole signature, or 129 bits to the aggregate', () => {
    const { lanes } = observedPreset('adhoc-path', {
      warmupS: 0,
      durationS: 0.3,
      routing: 'static',
      crypto: 'real',
    }).result;
    expect(lanes.map(({ authBytesPerMessage }) => authBytesPerMessage)).toEqual([
      0,
      7 * 64,
      7 * 256,
      Math.ceil((2304 + 129 * 7) / 8),
    ]);
    expect(lanes.map(({ deliveryRatio }) => deliveryRatio)).toEqual([1, 1, 1, 1]);
  });

  test('the prices listed are those that the path pays', () => {
    const { prices } = lane({ protocol: 'path', device: 'core-i3', schemes: ['ecdsa'] });
    expect(prices.map(({ op, us }) => `${op} ${us}`)).toEqual(['ecdsa.sign 2300', 'ecdsa.verify 2800']);
  });

  test('a message opened in a modelled run shows the aggregate of the whole path', () => {
    const { run, seen } = observed(
      { ...LINE, protocol: 'path', schemes: [{ id: 'lazy-aggregate', modulusBits: 512 }] },
      { seekable: true },
    );
    const { about } = seen[0].findLast(({ type }) => type === 'delivery');
    const { sent, deliveries } = timeline(run, 0, about);
    expect([sent.authenticator.length, deliveries[0].outcome]).toEqual([64 + 32 + 3 * 16 + 1, 'onTime']);
  });

  test.each(['ra', 'lomos', 'hmac', 'hmac-group', 'tesla'])('%s is refused, with the reason', (id) => {
    expect(() => setupOf({ ...presetById('adhoc-path').scenario, schemes: [id] })).toThrow(
      /does not fit this scenario: on a path every relay adds/,
    );
  });
});

describe('a newcomer to a star of five', () => {
  const joins = (scheme) =>
    lane({ layout: 'star', senders: 5, spacingM: 50, joiners: 1, packetsPerS: 1, schemes: [scheme] }).joins;

  test.each([
    ['ecdsa', { messages: 6, bytes: 6 * 380, keysSetUp: 5, keysInNetwork: 6 }],
    ['hmac', { messages: 20, bytes: 20 * 28, keysSetUp: 5, keysInNetwork: 15 }],
    ['hmac-group', { messages: 4, bytes: 4 * 28, keysSetUp: 1, keysInNetwork: 1 }],
    ['none', { messages: 0, bytes: 0, keysSetUp: 0, keysInNetwork: 0 }],
  ])('under %s costs %j', (scheme, cost) => {
    expect(joins(scheme)).toEqual({ joined: 1, ...cost });
  });
});

describe('interventions', () => {
  const after = (interventions) =>
    lane({ routing: 'aodv', warmupS: 3, durationS: 12, schemes: ['none'], interventions });
  const off = { atS: 5, kind: 'off', node: 2 };

  test('switching off a relay breaks the route, and switching it on mends it', () => {
    const broken = after([off]);
    expect(broken.routing.broken).toBeGreaterThan(0);
    expect(broken.deliveryRatio).toBeCloseTo(2 / 12, 1);
    expect(after([off, { atS: 7, kind: 'on', node: 2 }]).deliveryRatio).toBeGreaterThan(0.8);
  });

  test('dragging the destination next to the source shortens the route', () => {
    const { relays } = after([{ atS: 9, kind: 'move', node: 3, xM: -100, yM: 0 }]);
    expect(relays.map((packets) => packets > 20)).toEqual([true, false, true]);
  });
});
