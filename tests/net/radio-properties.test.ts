import { serialize } from 'node:v8';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomWaypoint } from '../../sim/net/movement/random-waypoint.ts';
import { RATES_MBPS, STANDARDS } from '../../sim/net/wifi/phy.ts';
import { broadcast, Rig, send, type Action, type RigConfig, WIFI_RADIO } from './radio-rig.ts';
import { cases } from '../cases.ts';

const NODES = 9;
const SCRIPT_S = 2;
/** Longer than any search and queue together. */
const SETTLED_S = 50;

const waypoints = (seed: number, sideM: number, maxSpeedMps: number) =>
  randomWaypoint({
    seed,
    nodes: NODES,
    widthM: sideM,
    heightM: sideM,
    minSpeedMps: maxSpeedMps / 2,
    maxSpeedMps,
    pauseS: 0.5,
    start: 'uniform',
  });

const configs: fc.Arbitrary<RigConfig> = fc.constantFrom(...STANDARDS).chain((standard) =>
  fc.record({
    seed: fc.nat(),
    movement: fc
      .tuple(fc.nat(), fc.constantFrom(200, 500, 800), fc.constantFrom(0, 20, 200))
      .map((choice) => waypoints(...choice)),
    radio: fc.record({
      standard: fc.constant(standard),
      rateMbps: fc.constantFrom(...RATES_MBPS[standard]),
      rangeM: fc.constantFrom(150, 300, 30_000),
      fading: fc.constantFrom(null, { exponent: 2, shape: 1 }, { exponent: 3.5, shape: 3 }),
      accessClasses: fc.boolean(),
      encapsulation: fc.constantFrom('udp' as const, 'bare' as const),
      mtuBytes: fc.constantFrom(68, 576, 1500),
      queueFrames: fc.constantFrom(3, 40, 500),
      queueLifetimeMs: fc.constantFrom(3, 500),
    }),
    routing: fc.constantFrom<RigConfig['routing'][]>(
      { protocol: 'static' },
      { protocol: 'aodv', hellos: true },
      { protocol: 'aodv', hellos: false },
    ),
  }),
);

const node = fc.nat(NODES - 1);
const datagram = {
  node,
  bytes: fc.constantFrom(0, 200, 1500, 5000),
};
const accessClass = fc.constantFrom('routine' as const, 'critical' as const);
const actions: fc.Arbitrary<Action> = fc.oneof(
  {
    weight: 8,
    arbitrary: fc
      .record({ type: fc.constant('send' as const), to: node, ...datagram })
      .filter((action) => action.to !== action.node),
  },
  { weight: 4, arbitrary: fc.record({ type: fc.constant('broadcast' as const), ...datagram, accessClass }) },
  { weight: 2, arbitrary: fc.record({ type: fc.constant('switch' as const), node, on: fc.boolean() }) },
  {
    weight: 1,
    arbitrary: fc.record({ type: fc.constant('move' as const), node, x: fc.nat(900), y: fc.nat(900) }),
  },
);

// Actions come in clusters a few milliseconds wide, so that they meet frames on the air.
const times = fc.tuple(fc.nat(3), fc.nat(5000)).map(([cluster, us]) => (cluster * SCRIPT_S) / 4 + us * 1e-6);
const scripts = fc.array(fc.tuple(times, actions), { minLength: 40, maxLength: 120 });

function scripted(config: RigConfig, script: [number, Action][]): Rig {
  const rig = new Rig(config);
  for (const [seconds, action] of script) rig.at(seconds, action);
  return rig;
}

test('every datagram is accounted for exactly once, under random settings', () => {
  const met = new Set<string | null>();
  const property = fc.property(configs, scripts, (config, script) => {
    const rig = scripted(config, script);
    const { arrivals, drops, broadcasts, packets, network } = rig.until(SETTLED_S);
    const settled = [...arrivals, ...drops, ...broadcasts].map(({ id }) => id).sort((a, b) => a - b);
    expect(settled).toEqual(Array.from({ length: packets }, (_, id) => id));
    for (const { audience, losses, others } of broadcasts) {
      expect(losses).toHaveLength(audience.length);
      expect(new Set([...audience, ...others]).size).toBe(audience.length + others.length);
      for (const loss of losses) met.add(loss);
    }
    for (const { reason } of drops) met.add(reason);
    for (const queue of network.link.stations.flatMap(({ queues }) => queues)) {
      expect(queue.frames).toBe(queue.waiting.reduce((sum, { frames, sent }) => sum + frames - sent, 0));
    }
  });
  fc.assert(property, { seed: 3, numRuns: cases(150) });
  // These two need more datagrams or hops than a script has; the routing tests bring them about.
  expect(new Set([...met, 'route-buffer-full', 'hop-limit'])).toEqual(
    new Set([
      null,
      'collision',
      'receiver-sending',
      'fading',
      'out-of-range',
      'receiver-off',
      'ack-lost',
      'sender-off',
      'queue-full',
      'queue-timeout',
      'no-route',
      'route-broken',
      'route-buffer-full',
      'hop-limit',
    ]),
  );
});

test('a clone of the state continues exactly as the run does, whatever queries are made of it', () => {
  const property = fc.property(configs, scripts, times, (config, script, checkpointS) => {
    const straight = scripted(config, script).until(4);
    const first = scripted(config, script);
    const { network, ...rest } = first.until(checkpointS);
    const second = new Rig(config, { ...structuredClone(rest), network: structuredClone(network) });
    first.until(4);
    for (let step = 1; step <= 20; step++) {
      second.until(checkpointS + (step * (4 - checkpointS)) / 21);
      second.network.radio.neighbours(step % NODES);
      second.network.route(step % NODES, 0);
    }
    // Legs advance when somebody asks, so they alone may differ.
    const told = ({ network, ...run }: typeof straight) =>
      JSON.stringify([network.link, { ...run, legs: null }]);
    expect(told(second.until(4))).toBe(told(straight));
  });
  fc.assert(property, { seed: 2, numRuns: cases(60) });
});

test('the state does not grow with the length of the run', () => {
  const routing = { protocol: 'aodv', hellos: true } as const;
  const rig = new Rig({ seed: 1, movement: waypoints(1, 700, 20), radio: WIFI_RADIO, routing });
  const sizes = Array.from({ length: 10 }, (_, period) => {
    for (let i = 0; i < 400; i++) {
      rig.at(period * 100 + i / 4, send(i % NODES, (i + 1 + (i % 5)) % NODES), broadcast((i + 4) % NODES));
    }
    const { legs, network, clock } = rig.until((period + 1) * 100);
    return serialize([legs, network, clock]).length;
  });
  expect(sizes[9]).toBeLessThan(1.3 * sizes[0]!);
});
