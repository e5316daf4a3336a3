import { expect, test } from 'vitest';
import { EventLoop, newClock } from '../../sim/engine/clock.ts';
import { exponentialGap, randomStream } from '../../sim/engine/random.ts';
import { spanningTree } from '../../sim/net/ethernet/topology.ts';
import { LINK_MODELS } from '../../sim/net/models.ts';

/** 1226 bytes and 24 of overhead keep a 1 Gbit/s link busy for 10 µs. */
const [BYTES, FRAME_NS, GAP_NS] = [1226, 10_000, 96];

/** Each of `senders` hosts has a group whose member is host 0. Host 1 only listens. All share one switch. */
function rig(senders, settings = {}) {
  const hosts = senders + 2;
  const topology = {
    hosts,
    root: hosts,
    links: Array.from({ length: hosts }, (_, host) => [hosts, host]),
    groups: Array.from({ length: senders }, (_, i) => ({ source: i + 2, members: [0] })),
  };
  const quiet = { load: 0, bytes: BYTES, priority: 0 };
  const plain = {
    linkMbps: 1000,
    propagationNs: 0,
    switchDelayNs: 0,
    stackDelayNs: 0,
    bufferBytes: 1e9,
    loss: 0,
    flood: false,
    background: quiet,
  };
  const lan = LINK_MODELS.ethernet(topology, { ...plain, ...settings });
  const loop = new EventLoop(newClock());
  const [received, dropped, queued] = [[], [], []];
  const ethernet = lan.open(lan.newState(1), loop, {
    received: (host, _, payload) => received.push({ host, name: payload.name, at: loop.now }),
    lost: (_, members, payload, cause) => dropped.push({ name: payload.name, members, cause }),
    transmitted({ to, payload, start, end }) {
      if (to === hosts) payload.atSwitch = end;
      else queued.push(start - payload.atSwitch);
    },
  });
  const runTo = (time) => loop.run(time, (event) => ethernet.handle(event));
  const send = (group, name, priority = 4, bytes = BYTES) =>
    ethernet.send(group + 2, group, bytes, priority, { name });
  return { runTo, send, received, dropped, queued };
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

test('a frame is stored whole at the switch, and every delay counts once for each time that it is met', () => {
  const { send, runTo, received } = rig(1, { propagationNs: 500, switchDelayNs: 4000, stackDelayNs: 20_000 });
  send(0, 'a');
  runTo(1e9);
  expect(received).toEqual([{ host: 0, name: 'a', at: 2 * (FRAME_NS - GAP_NS + 500 + 20_000) + 4000 }]);
});

test('a short frame is padded to 64 bytes', () => {
  const { send, runTo, received } = rig(1);
  send(0, 'a', 4, 20);
  runTo(1e9);
  expect(received[0].at).toBe(2 * 8 * (8 + 64));
});

test.each([0.3, 0.6, 0.8])(
  'at load %d a switch port waits as M/D/1 does, within 3%',
  { tags: 'slow' },
  (load) => {
    // So many senders that each one's own link hardly shapes the sum of their traffic.
    const senders = 300;
    const { send, runTo, queued } = rig(senders);
    const random = randomStream(1, 'arrivals');
    for (let i = 0, at = 0; i < 1_500_000; i++) {
      runTo((at += exponentialGap(random, FRAME_NS / load)));
      send(i % senders);
    }
    expect(Math.abs(mean(queued) / ((load * FRAME_NS) / (2 * (1 - load))) - 1)).toBeLessThan(0.03);
  },
);

test.each([
  ['the same', 4, (0.6 * FRAME_NS) / (2 * 0.4)],
  ['a lower', 0, (0.6 * FRAME_NS) / 2],
])('behind background load of %s priority, a rare frame waits as theory says', (_, priority, expected) => {
  const { send, runTo, queued } = rig(1, { background: { load: 0.6, bytes: BYTES, priority } });
  for (let i = 1; i <= 60_000; i++) {
    runTo(i * 1_000_000);
    send(0);
  }
  expect(Math.abs(mean(queued) / expected - 1)).toBeLessThan(0.03);
});

test('a higher priority overtakes what waits, but not the frame on the wire', () => {
  const { send, runTo, received } = rig(3);
  send(0, 'first', 1);
  send(1, 'low', 1);
  send(2, 'high', 7);
  runTo(1e9);
  expect(received.map(({ name }) => name)).toEqual(['first', 'high', 'low']);
});

test('a full buffer drops a frame, and names the hosts that will miss it', () => {
  const { send, runTo, received, dropped } = rig(4, { bufferBytes: 2 * BYTES });
  for (const group of [0, 1, 2, 3]) send(group, group);
  runTo(1e9);
  expect(received.map(({ name }) => name)).toEqual([0, 1, 2]);
  expect(dropped).toEqual([{ name: 3, members: [0], cause: 'buffer-full' }]);
});

test('loss strikes on each of the two links', () => {
  const { send, runTo, received, dropped } = rig(1, { loss: 0.1 });
  for (let i = 0; i < 20_000; i++) send(0);
  runTo(1e9);
  expect(received.length + dropped.length).toBe(20_000);
  expect(received.length / 20_000).toBeCloseTo(0.81, 2);
});

test.each([
  [false, [0]],
  [true, [0, 1]],
])('with flooding %s, the hosts reached are %j', (flood, hosts) => {
  const { send, runTo, received } = rig(1, { flood });
  send(0);
  runTo(1e9);
  expect(received.map(({ host }) => host)).toEqual(hosts);
});

test('a ring is broken opposite its root', () => {
  const links = [0, 1, 2, 3, 4].map((node) => [node, (node + 1) % 5]);
  const open = spanningTree({ root: 0, links });
  expect(links.filter((link) => !open.includes(link))).toEqual([[2, 3]]);
});
