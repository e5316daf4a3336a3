import { describe, expect, test } from 'vitest';
import { move, onRoad, power, send, WIFI_RADIO } from './radio-rig.ts';

const STATIC = { protocol: 'static' } as const;
const AODV = { protocol: 'aodv', hellos: true } as const;
const SILENT_AODV = { protocol: 'aodv', hellos: false } as const;

const spaced = (nodes: number) => Array.from({ length: nodes }, (_, node) => 200 * node);

describe.each([STATIC, AODV, SILENT_AODV])('%j', (routing) => {
  test.each([1, 2, 5, 12])('a datagram is handed up at each of %d hops along a line', (hops) => {
    const rig = onRoad(spaced(hops + 1), WIFI_RADIO, routing).at(1.5, send(0, hops));
    for (let s = 1.5; rig.run.arrivals.length === 0 && s < 15; s += 0.1) rig.until(s);
    const path = Array.from({ length: hops + 1 }, (_, node) => node);
    expect([...rig.run.hops, ...rig.run.arrivals]).toMatchObject(
      path.slice(1).map((node) => ({ node, hops: node })),
    );
    expect(rig.network.route(0, hops)).toEqual(path);
  });

  test('a datagram for a node that nobody can reach is dropped at its origin', () => {
    const rig = onRoad([0, 200, 900], WIFI_RADIO, routing).at(1, send(0, 2));
    expect(rig.until(12).drops).toEqual([{ id: 0, node: 0, reason: 'no-route' }]);
    expect(rig.network.route(0, 2)).toBeNull();
  });
});

describe('static routes', () => {
  test('they take the fewest hops', () => {
    expect(onRoad([0, 100, 240, 300, 480], WIFI_RADIO).network.route(0, 4)).toEqual([0, 2, 4]);
  });

  test('a datagram makes 64 hops and no more', () => {
    const run = onRoad(spaced(66), WIFI_RADIO).at(0, send(0, 64)).at(1, send(0, 65)).until(2);
    expect(run.arrivals).toMatchObject([{ id: 0, hops: 64 }]);
    expect(run.drops).toEqual([{ id: 1, node: 64, reason: 'hop-limit' }]);
  });
});

describe('AODV', () => {
  test('two sources that use the same request id both find their routes at the first try', () => {
    const rig = onRoad([0, 50, 100], WIFI_RADIO, SILENT_AODV).at(1, send(0, 1)).at(1.1, send(2, 1));
    const run = rig.until(2);
    expect(run.network.aodv.map(({ requestId }) => requestId)).toEqual([1, 0, 1]);
    expect(run.found).toEqual([
      [0, 1, 1],
      [2, 1, 1],
    ]);
    expect(run.arrivals).toHaveLength(2);
  });

  test('a search widens its ring, floods twice, and gives up after 10.32 s', () => {
    const rig = onRoad([0, 900], WIFI_RADIO, SILENT_AODV).at(0, send(0, 1));
    expect(rig.until(10.319).drops).toEqual([]);
    expect(rig.until(10.321).drops).toHaveLength(1);
    // Rounding down to 40 ms takes away the jitter.
    expect(rig.run.frames.map(({ start }) => 40 * Math.floor(start / 40e6))).toEqual([
      0, 240, 640, 1200, 1920, 4720,
    ]);
    expect(rig.run.network.routingCounts).toEqual({ messages: 6, bytes: 6 * 88 });
    expect(new Set(rig.run.frames.map(({ kind }) => kind))).toEqual(new Set(['route-request']));
  });

  test('a node starts ten requests a second and no more', () => {
    const xs = Array.from({ length: 16 }, (_, node) => 1000 * node);
    const rig = onRoad(xs, WIFI_RADIO, SILENT_AODV).at(0, ...xs.slice(1).map((_, i) => send(0, i + 1)));
    expect(rig.until(0.99).frames).toHaveLength(10);
    expect(rig.until(1.99).frames).toHaveLength(20);
  });

  test('the buffer keeps the newest 64 datagrams', () => {
    const burst = Array.from({ length: 66 }, () => send(0, 1));
    const run = onRoad([0, 100], WIFI_RADIO, SILENT_AODV)
      .at(0, ...burst)
      .until(1);
    expect(run.drops).toEqual([0, 1].map((id) => ({ id, node: 0, reason: 'route-buffer-full' })));
    expect(run.arrivals).toHaveLength(64);
  });

  test('switching off ends a search and drops what waited for it', () => {
    const run = onRoad([0, 900], WIFI_RADIO, AODV).at(0, send(0, 1)).at(1, power(0, false)).until(1.001);
    expect(run.drops).toEqual([{ id: 0, node: 0, reason: 'sender-off' }]);
  });

  test('a break is reported to the origin, which finds a way round', () => {
    const rig = onRoad([...spaced(5), 5000], WIFI_RADIO, AODV);
    for (let i = 0; i < 20; i++) rig.at(1.5 + i * 0.5, send(0, 4));
    rig.at(5.2, power(3, false), move(5, 600, 50)).until(5.4);
    expect(rig.network.route(0, 4)).toEqual([0, 1, 2, 3, 4]);
    expect(rig.until(5.9).broken).toContainEqual([0, 4]);
    const run = rig.until(12);
    expect(rig.network.route(0, 4)).toEqual([0, 1, 2, 5, 4]);
    expect(run.drops).toEqual([{ id: 8, node: 2, reason: 'receiver-off' }]);
    expect(run.arrivals).toHaveLength(19);
  });

  /** Node 1 relays from node 0 to node 2, which then leaves. Node 0 sends again at 2 s. */
  const withLostRelay = () =>
    onRoad(spaced(3), WIFI_RADIO, SILENT_AODV).at(1, send(0, 2)).at(1.9, move(2, 5000)).at(2, send(0, 2));

  test('an error for the neighbour that was lost starts a search for it, as in ns-3', () => {
    const rig = withLostRelay();
    // Node 2 uses node 1's route to itself, as when a stale reply has made a loop.
    rig.until(1.95).network.aodv[1].routes.get(2).precursors = [2];
    expect([...rig.until(2.2).network.aodv[1].searches.keys()]).toEqual([2]);
  });

  test('an error is passed on for a route that was broken already, as in ns-3', () => {
    const errorsOfOrigin = (precursors) => {
      const rig = withLostRelay();
      rig.until(2.001).network.aodv[0].routes.get(2).expires = 2e9;
      rig.run.network.aodv[0].routes.get(2).precursors = precursors;
      return rig.until(2.2).frames.filter(({ kind, sender }) => kind === 'route-error' && sender === 0)
        .length;
    };
    expect(errorsOfOrigin([])).toBe(0);
    expect(errorsOfOrigin([1])).toBe(1);
  });

  test('a neighbour whose hellos stop expires even without traffic', () => {
    const rig = onRoad([0, 100], WIFI_RADIO, AODV).at(4.5, move(1, 900));
    rig.until(5.9);
    expect(rig.network.route(0, 1)).toEqual([0, 1]);
    rig.until(7.2);
    expect(rig.network.route(0, 1)).toBeNull();
  });

  test('a relay that forwards after its route has lapsed drops the datagram and sends a route error', () => {
    const rig = onRoad(spaced(3), WIFI_RADIO, SILENT_AODV);
    rig.network.forward(1, { origin: 0, destination: 2, hops: 1 }, 100, { id: 7, bytes: 100 });
    expect(rig.until(1).drops).toEqual([{ id: 7, node: 1, reason: 'route-broken' }]);
    expect(rig.run.network.routingCounts).toEqual({ messages: 1, bytes: 64 + 12 });
    expect(rig.run.frames).toMatchObject([{ kind: 'route-error' }]);
  });
});
