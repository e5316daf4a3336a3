import { describe, expect, test } from 'vitest';
import { Framing } from '../../sim/net/wifi/framing.ts';
import { Phy } from '../../sim/net/wifi/phy.ts';
import { exp } from '../../sim/base/math.ts';
import { broadcast, move, onRoad, power, send, type Run, VEHICLE_RADIO, WIFI_RADIO } from './radio-rig.ts';

const DCF = { ...VEHICLE_RADIO, accessClasses: false };

/** What became of broadcast `id` at each node of its audience. */
function fates({ broadcasts }: Run, id: number) {
  const { audience, losses } = broadcasts.find((entry) => entry.id === id)!;
  return Object.fromEntries(audience.map((node, i) => [node, losses[i] ?? 'arrived']));
}

const reasons = ({ drops }: Run) => drops.map(({ reason }) => reason);
const dataFrames = ({ frames }: Run) => frames.filter(({ kind }) => kind === 'data');

describe('airtime', () => {
  test.each([
    ['802.11b', 11, 1064, false, 966],
    ['802.11b', 5.5, 364, false, 722],
    ['802.11b', 11, 88, true, 896],
    ['802.11p', 6, 236, true, 360],
    ['802.11p', 6, 1436, true, 1960],
    ['802.11p', 27, 1436, true, 40 + 8 * 54],
    ['802.11a', 54, 1536, false, 20 + 4 * 57],
  ] as const)('%s at %d Mbit/s sends %d bytes (broadcast: %s) in %d µs', (standard, mbps, bytes, all, us) => {
    expect(new Phy(standard, mbps).frameNs(bytes, all)).toBe(us * 1000);
  });
});

test('a lowered power shortens the reach of routine frames, and not of critical ones', () => {
  const rig = onRoad([0, 250], VEHICLE_RADIO)
    .at(0, broadcast(0))
    .at(0.01, broadcast(0, 200, 'critical'));
  rig.network.radio.limitPower(0, 10);
  const run = rig.until(0.02);
  expect([0, 1].map((id) => fates(run, id)[1] === 'arrived')).toEqual([false, true]);
});

describe('carrier sense', () => {
  test('a frame that finds the channel idle goes after DIFS, and counts as busy time where it is heard', () => {
    const rig = onRoad([0, 300, 301], DCF).at(0, broadcast(0));
    rig.until(158e-6);
    expect(rig.network.radio.busyNs(1)).toBe(100_000);
    const run = rig.until(1);
    expect(run.frames).toMatchObject([{ sender: 0, to: null, start: 58_000, end: 418_000 }]);
    expect(fates(run, 0)).toEqual({ 1: 'arrived' });
    expect([0, 1, 2].map((node) => rig.network.radio.busyNs(node))).toEqual([360_000, 360_000, 0]);
  });

  test('two simultaneous frames destroy each other at a third car', () => {
    const run = onRoad([0, 50, 100], DCF).at(0, broadcast(0), broadcast(2)).until(1);
    expect(fates(run, 0)).toEqual({ 1: 'collision', 2: 'receiver-sending' });
    expect(fates(run, 1)).toEqual({ 0: 'receiver-sending', 1: 'collision' });
  });

  test.each([
    [3, 'collision'],
    [5, 'arrived'],
  ])('sensing lags by 4 µs: a frame %d µs after another ends in "%s"', (us, fate) => {
    const run = onRoad([0, 50, 100], DCF)
      .at(0, broadcast(0))
      .at(us * 1e-6, broadcast(2))
      .until(1);
    expect([fates(run, 0)[1], fates(run, 1)[1]]).toEqual([fate, fate]);
  });

  test('hidden terminals collide between them and nowhere else', () => {
    const run = onRoad([-100, 0, 250, 500, 600], DCF).at(0, broadcast(1)).at(200e-6, broadcast(3)).until(1);
    expect(fates(run, 0)).toEqual({ 0: 'arrived', 2: 'collision' });
    expect(fates(run, 1)).toEqual({ 2: 'collision', 4: 'arrived' });
  });

  test.each([
    [2, 58],
    [100, 178],
  ])('after a collision of frames %d µs apart, a bystander waits %d µs', (apartUs, waitUs) => {
    const { frames } = onRoad([0, 250, 500], DCF)
      .at(0, broadcast(0))
      .at(apartUs * 1e-6, broadcast(2, 50))
      .at(10e-6, broadcast(1))
      .until(1);
    // One microsecond is the flight over the range.
    expect(frames[2]!.start - frames[0]!.end).toBe(waitUs * 1000 + 1001);
  });

  test('a node that hears only the data frame keeps the channel free for its ACK', () => {
    const { frames } = onRoad([-200, 0, 200], WIFI_RADIO).at(0, send(1, 2)).at(20e-6, broadcast(0)).until(1);
    expect(frames.map(({ kind, sender }) => `${kind} ${sender}`)).toEqual(['data 1', 'ack 2', 'data 0']);
    expect(frames[2]!.start - frames[1]!.end).toBe(50_000);
  });
});

describe('access classes', () => {
  test("a critical frame overtakes its own node's queue and a neighbour's routine frame", () => {
    const run = onRoad([0, 100], VEHICLE_RADIO)
      .at(0, broadcast(0), broadcast(1), broadcast(0, 200, 'critical'))
      .until(1);
    expect(run.frames[0]).toMatchObject({ start: 58_000, payload: { id: 2 } });
    expect(fates(run, 2)).toEqual({ 1: 'arrived' });
  });

  test.each([
    ['critical', 2, 3],
    ['routine', 4, 15],
  ] as const)('%s frames wait %d slots and then up to %d more', (accessClass, aifsn, cw) => {
    const burst = Array.from({ length: 300 }, () => broadcast(0, 200, accessClass));
    const { frames } = onRoad([0], VEHICLE_RADIO)
      .at(0, ...burst)
      .until(1);
    const slots = frames.slice(1).map(({ start }, i) => (start - frames[i]!.end - 32_000) / 13_000);
    expect(new Set(slots)).toEqual(new Set(Array.from({ length: cw + 1 }, (_, i) => aifsn + i)));
  });
});

describe('unicast', () => {
  test.each([
    ['out-of-range', move(1, 251)],
    ['receiver-off', power(1, false)],
  ])('a frame is tried seven times, then dropped as %s', (reason, mishap) => {
    const run = onRoad([0, 100], WIFI_RADIO).at(0, mishap, send(0, 1)).until(1);
    expect(run.frames).toHaveLength(7);
    expect(run.drops).toEqual([{ id: 0, node: 0, reason }]);
  });

  test('a frame whose ACK is lost is repeated, and received once', () => {
    // Node 0 begins with node 1, so it misses the reservation, and is still sending when the ACK comes.
    const run = onRoad([-200, 0, 200], WIFI_RADIO).at(0, send(1, 2), broadcast(0)).until(1);
    expect(run.frames.filter(({ kind }) => kind === 'ack')).toHaveLength(2);
    expect(run.arrivals).toHaveLength(1);
  });

  test('a datagram that arrived is not dropped when its sender gives up', () => {
    const rig = onRoad([0, 100], WIFI_RADIO).at(0, send(0, 1)).at(366e-6, power(1, false));
    const run = rig.until(1);
    expect(rig.network.radio.frameCounts).toMatchObject({ unicast: 7, acknowledged: 0, abandoned: 1 });
    expect(run.arrivals).toHaveLength(1);
    expect(run.drops).toEqual([]);
  });
});

describe('queues', () => {
  test('a full queue refuses the newest', () => {
    const run = onRoad([0, 100], { ...WIFI_RADIO, queueFrames: 2 })
      .at(0, send(0, 1), send(0, 1), send(0, 1))
      .until(1);
    expect(run.drops).toEqual([{ id: 2, node: 0, reason: 'queue-full' }]);
  });

  test('a datagram that waits too long is dropped, but one that has begun is finished', () => {
    const run = onRoad([0, 100], { ...WIFI_RADIO, queueLifetimeMs: 2 })
      .at(0, send(0, 1, 9000), send(0, 1))
      .until(1);
    expect(run.arrivals).toMatchObject([{ id: 0 }]);
    expect(reasons(run)).toEqual(['queue-timeout']);
  });

  test('switching off empties the queue at once, and switching on restores service', () => {
    const rig = onRoad([0, 100], DCF).at(0, broadcast(0), broadcast(0)).at(100e-6, power(0, false));
    expect(fates(rig.until(101e-6), 1)).toEqual({ 1: 'sender-off' });
    const run = rig.at(1, power(0, true), broadcast(0)).until(2);
    expect([fates(run, 0), fates(run, 2)]).toEqual([{ 1: 'arrived' }, { 1: 'arrived' }]);
  });

  test('a broadcast accounts for the nodes that were in range when it was queued', () => {
    const run = onRoad([0, 100, 200, 900], DCF)
      .at(0, broadcast(0), move(1, 900), power(2, false), move(3, 100))
      .until(1);
    expect(fates(run, 0)).toEqual({ 1: 'out-of-range', 2: 'receiver-off' });
    expect(run.broadcasts[0]!.others).toEqual([3]);
  });
});

describe('fragments', () => {
  test.each([
    ['udp', 1472, [1536]],
    ['udp', 1473, [1536, 57]],
    ['udp', 4000, [1536, 1536, 1104]],
    ['bare', 1500, [1536]],
    ['bare', 1501, [1532, 57]],
  ] as const)('%s carries %d bytes in frames of %j', (encapsulation, bytes, sizes) => {
    const framing = new Framing(encapsulation, 1500, false);
    expect(Array.from({ length: framing.frames(bytes) }, (_, i) => framing.frameBytes(bytes, i))).toEqual(
      sizes,
    );
    expect(framing.totalBytes(bytes)).toBe(sizes.reduce<number>((sum, size) => sum + size, 0));
  });

  test('each relay reassembles a datagram, and cuts it again at its new size', () => {
    const rig = onRoad([0, 200, 400], WIFI_RADIO).at(0, send(0, 2, 2900));
    rig.growthBytes = 1100;
    const run = rig.until(1);
    expect(dataFrames(run).map(({ sender }) => sender)).toEqual([0, 0, 1, 1, 1]);
    expect(rig.network.radio.frameCounts.bytes).toBe(2900 + 4000 + 2 * 8 + 5 * 56);
    expect(run.arrivals).toMatchObject([{ node: 2, at: run.frames.at(-2)!.end + 667 }]);
  });

  test('one lost fragment loses the broadcast, at that receiver alone', () => {
    const run = onRoad([-100, 0, 250, 500], DCF).at(0, broadcast(1, 4000)).at(3e-3, broadcast(3)).until(1);
    expect(dataFrames(run).map(({ sender }) => sender)).toEqual([1, 1, 3, 1]);
    expect(fates(run, 0)).toEqual({ 0: 'arrived', 2: 'collision' });
  });

  test('a datagram of which only the first fragment arrives is dropped', () => {
    const rig = onRoad([0, 100], WIFI_RADIO)
      .at(0, send(0, 1, 4000))
      .at(1365e-6, power(1, false));
    expect(reasons(rig.until(1))).toEqual(['receiver-off']);
    expect(rig.run.arrivals).toEqual([]);
  });
});

describe('fading', () => {
  test('our exponential agrees with the built-in one', () => {
    for (let x = -40; x < 40; x += 0.37) expect(exp(x) / Math.exp(x)).toBeCloseTo(1, 12);
  });

  test.each([1, 3])('delivery follows the Nakagami formula for m = %d', (shape) => {
    const distances = [100, 200, 300, 400];
    const rig = onRoad([0, ...distances], { ...DCF, fading: { exponent: 2.5, shape } });
    for (let i = 0; i < 4000; i++) rig.at(i * 1e-3, broadcast(0));
    const { broadcasts } = rig.until(5);
    expect(new Set(broadcasts.flatMap(({ losses }) => losses))).toEqual(new Set([null, 'fading']));
    distances.forEach((distance, i) => {
      const x = shape * (distance / 300) ** 2.5;
      const expected = Math.exp(-x) * (shape === 1 ? 1 : 1 + x + (x * x) / 2);
      const got = broadcasts.filter(({ losses, others }) => losses[i] === null || others.includes(i + 1));
      expect(Math.abs(got.length / 4000 - expected)).toBeLessThan(0.025);
    });
  });

  test('a frame from close by survives a far one that begins with it', () => {
    const run = onRoad([0, 5, 105], { ...DCF, fading: { exponent: 3, shape: 5 } })
      .at(0, broadcast(2), broadcast(0))
      .until(1);
    expect([fates(run, 0)[1], fates(run, 1)[1]]).toEqual(['collision', 'arrived']);
  });
});
