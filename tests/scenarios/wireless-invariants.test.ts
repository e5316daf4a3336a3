import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ATTACK_KINDS } from '../../sim/run/adversary/params.ts';
import { expectInvariants } from './invariants.ts';
import { between, lanes, pick, small } from './random.ts';

const common = {
  seed: fc.nat(),
  warmupS: pick(0, 0.1),
  drainS: pick(0, 0.3, 1.5),
  deadlineMs: pick(5, 100),
  device: pick('beagleboard-x15', 'zaurus'),
  queueMessages: pick(3, 1024),
  propagation: pick('range', 'fading'),
  freshnessCheck: pick(true, true, false),
  mtuBytes: pick(400, 1500),
  queueFrames: pick(8, 500),
};

const vehicular = fc.record({
  ...common,
  kind: pick('vehicular'),
  schemes: fc.array(
    lanes.filter((lane) => lane !== 'hmac'),
    { minLength: 2, maxLength: 2 },
  ),
  durationS: pick(0.4),
  road: pick('highway', 'city', 'convoy', 'line', 'ring'),
  standard: pick('802.11p', '802.11p', 'lte-v2x'),
  vehicles: between(3, 10),
  lengthM: pick(300, 900),
  beaconsPerS: pick(10, 30),
  certificateEvery: pick(0, 1, 5),
  certificateFragments: pick(1, 1, 3),
  congestionControl: pick(false, true),
  verify: pick('all', 'on-demand'),
  staleMs: pick(3, 100),
  brakesPerS: pick(0, 10),
  commandsPerS: pick(0, 100),
  commandsTo: pick('one', 'all'),
  interventions: fc.array(fc.record({ atS: pick(0, 0.2), kind: pick('brake', ...ATTACK_KINDS) }), {
    maxLength: 2,
  }),
});

const node = between(0, 3);
const atS = between(0, 9).map((tenths) => tenths / 10);
const adhoc = fc
  .record({
    ...common,
    kind: pick('adhoc'),
    durationS: pick(1),
    layout: pick('waypoint', 'line', 'star'),
    nodes: between(6, 12),
    areaM: pick(400, 700),
    maxSpeedMps: pick(2, 80),
    flows: between(1, 3),
    senders: pick(3),
    routing: pick('aodv', 'aodv', 'static'),
    traffic: pick('steady', 'voip', 'bulk', 'request-reply'),
    packetsPerS: pick(20),
    payloadBytes: pick(8, 1000),
    signEvery: between(1, 3),
    tolerancePackets: pick(0, 5),
    confirmEvery: pick(3),
    relaysVerify: fc.boolean(),
    destinationVerifies: fc.boolean(),
    joiners: between(0, 2),
    interventions: fc.array(
      fc.oneof(
        fc.record({ atS, node, kind: pick('off', 'on', 'stop-signing') }),
        fc.record({ atS, kind: pick(...ATTACK_KINDS) }),
        fc.record({ atS, node, kind: pick('move'), xM: between(0, 600), yM: between(0, 300) }),
      ),
      { maxLength: 3 },
    ),
  })
  .chain((written) =>
    fc
      .oneof(
        fc.record({
          protocol: pick('sprite', 'scp'),
          schemes: fc.array(lanes, { minLength: 2, maxLength: 2 }),
        }),
        fc.record({
          protocol: pick('path'),
          schemes: fc.tuple(
            pick('none', 'ecdsa'),
            fc.record({ id: pick('rsa', 'lazy-aggregate'), ...small }),
          ),
        }),
      )
      .map((signing) => ({
        ...written,
        ...signing,
        relaysVerify: written.relaysVerify && !signing.schemes.some(({ id }) => id === 'tesla'),
      })),
  );

test.each([
  ['vehicular', vehicular, ['late', 'lost', 'unverified']],
  ['adhoc', adhoc, ['late', 'lost', 'rejected', 'unverified']],
])(
  'under random %s scenarios the books balance, nothing is spent twice, and every way of running agrees',
  { tags: 'slow' },
  (_, scenario, reached) => {
    const outcomes = new Set();
    fc.assert(
      fc.property(scenario, pick(0.2, 0.5), (written, share) => {
        for (const { causes } of expectInvariants(written, share).lanes)
          for (const { outcome } of causes) outcomes.add(outcome);
      }),
      { seed: 2026, numRuns: 40 },
    );
    expect([...outcomes]).toEqual(expect.arrayContaining(reached));
  },
);
