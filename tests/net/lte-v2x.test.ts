import { group, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { EventLoop, newClock } from '../../sim/engine/clock.ts';
import { fromMs } from '../../sim/engine/time.ts';
import { PRIORITY } from '../../sim/net/link.ts';
import { Channel, drawAt, neededSinr, pathLossDb } from '../../sim/net/lte-v2x/channel.ts';
import { SemiPersistentScheduler } from '../../sim/net/lte-v2x/scheduler.ts';
import { newLteState } from '../../sim/net/lte-v2x/state.ts';
import { TransportBlocks } from '../../sim/net/lte-v2x/transport-blocks.ts';
import { LINK_MODELS } from '../../sim/net/models.ts';
import { fixed } from '../../sim/net/movement/fixed.ts';
import { firstLegs, Positions } from '../../sim/net/movement/positions.ts';

const RADIO = {
  rangeM: 2000,
  subchannels: 5,
  powerDbm: 20,
  mcs: 11,
  linkHeaderBytes: 0,
  periodMs: 100,
  selectionWindowMs: 100,
  keepProbability: 0,
};

/** Standing nodes at `xs` send each `{ atMs, node, bytes }` of the script to all the others. */
function play(xs, script, settings = {}, prepare = (link) => link) {
  const model = LINK_MODELS['lte-v2x']({ ...RADIO, ...settings });
  const movement = fixed(xs.map((x) => ({ x, y: 0 })));
  const loop = new EventLoop(newClock());
  const [blocks, packets] = [[], []];
  const hooks = {
    blockSent: (block) => blocks.push(block),
    broadcastOver: (_, sent, { losses, others }) =>
      packets.push({ ...sent, losses, others, delayMs: loop.now / 1e6 - sent.atMs }),
  };
  const positions = new Positions(movement, firstLegs(movement), loop);
  const link = model.open(model.newState(1, xs.length), loop, hooks, positions);
  prepare(link);
  for (const sent of script) loop.at(fromMs(sent.atMs), sent);
  loop.run(Infinity, (event) => {
    const { type, node, bytes = 150, priority = PRIORITY.routine } = event;
    if (type) link.handle(event);
    else link.send(node, link.neighbours(node), bytes, priority, event);
  });
  return { blocks, packets };
}

const beacons = (node, count, { fromMs = 0, ...more } = {}) =>
  range(count).map((i) => ({ atMs: fromMs + 100 * i, node, ...more }));
const share = (packets, at, cause) =>
  packets.filter(({ losses }) => losses[at] === cause).length / packets.length;

describe('transport blocks', () => {
  test.each([
    [5, 5, 533],
    [5, 11, 1063],
    [10, 7, 1479],
    [10, 11, 2124],
    [10, 17, 3963],
  ])('%i subchannels at MCS %i hold %i bytes', (subchannels, mcs, bytes) => {
    const transport = new TransportBlocks(subchannels, mcs, 10);
    expect(transport.segments(bytes - 10)).toEqual([bytes]);
    expect(transport.segments(bytes - 9)).toEqual([bytes, 11]);
  });

  test('a block takes the fewest subchannels, and then the most robust MCS', () => {
    const formatOf = (subchannels, bytes) => new TransportBlocks(subchannels, 11, 0).formatFor(bytes);
    expect([173, 174, 389, 390, 598].map((bytes) => formatOf(10, bytes).subchannels)).toEqual([
      1, 2, 2, 3, 4,
    ]);
    expect(formatOf(4, 190)).toMatchObject({ subchannels: 1, mcs: 9, resourceBlocks: 10 });
    expect(formatOf(2, 190)).toMatchObject({ subchannels: 1, mcs: 7, resourceBlocks: 15 });
  });
});

describe('the channel', () => {
  const channel = new Channel();
  const draws = range(20_000).map((node) => drawAt(12345, node));

  test('path loss is free space, and then WINNER+ B1 on either side of its breakpoint', () => {
    const expected = [57.39, 81.83, 91.83, 107.63].map((db) => expect.closeTo(db, 1));
    expect([0, 50, 150, 400].map(pathLossDb)).toEqual(expected);
  });

  test('shadowing has a deviation of 3 dB', () => {
    const dbs = draws.map((draw) => 10 * Math.log10(channel.gain(400, 0, draw)) + pathLossDb(400));
    expect(Math.sqrt(dbs.reduce((total, db) => total + db * db, 0) / dbs.length)).toBeCloseTo(3, 1);
  });

  test.each([
    [7, -3, 1],
    [7, 4, 0.3],
    [9, 5, 0.55],
    [9, 10, 0.045],
    [11, 4.8, 0.7],
  ])('MCS %i at %f dB loses a share of %f', (mcs, db, lost) => {
    const failing = draws.filter((draw) => neededSinr(channel.sinrsOf(mcs), draw) > 10 ** (db / 10));
    expect(Math.abs(failing.length / draws.length - lost)).toBeLessThan(0.012);
  });

  test('half the blocks are below sensing where the mean power is, and less power brings that nearer', () => {
    const lostAt = (prepare) =>
      share(play([0, 472], beacons(0, 400), {}, prepare).packets, 0, 'below-sensing');
    expect(lostAt()).toBeCloseTo(0.5, 1);
    expect(lostAt((link) => link.limitPower(0, 10))).toBeGreaterThan(0.99);
  });

  test('a critical packet keeps the full power', () => {
    const script = beacons(0, 50, { priority: PRIORITY.critical });
    const { packets } = play([0, 300], script, {}, (link) => link.limitPower(0, 10));
    expect(share(packets, 0, 'below-sensing')).toBeLessThan(0.05);
  });

  test('a wide block meets more noise than a narrow one', () => {
    const lostAt = (bytes) => share(play([0, 380], beacons(0, 200, { bytes })).packets, 0, 'propagation');
    expect(lostAt(100)).toBeLessThan(0.02);
    expect(lostAt(1000)).toBeGreaterThan(0.05);
  });
});

describe('scheduling', () => {
  const runsOf = (blocks) => {
    const ends = blocks.flatMap(({ reserves }, i) => (reserves ? [] : i + 1));
    return ends.slice(1).map((end, i) => blocks.slice(ends[i], end));
  };

  test('a reservation repeats every period for 5 to 15 blocks, within the selection window', () => {
    const { blocks, packets } = play([0, 10], beacons(0, 1500), { selectionWindowMs: 30 });
    const runs = runsOf(blocks);
    expect(new Set(runs.map(({ length }) => length))).toEqual(new Set(range(5, 16)));
    for (const run of runs)
      expect(new Set(run.map((one) => `${one.subframe % 100} ${one.first}`)).size).toBe(1);
    expect(new Set(packets.map(({ delayMs }) => delayMs))).toEqual(new Set(range(5, 31)));
  });

  test('a reservation that is kept four times in five lasts five times as long', () => {
    const runs = runsOf(play([0, 10], beacons(0, 6000), { keepProbability: 0.8 }).blocks);
    expect(Math.abs(6000 / runs.length - 50)).toBeLessThan(10);
  });

  test('a longer packet gets a wider reservation, which shorter ones then keep', () => {
    const script = [150, 150, 500, 150].map((bytes, i) => ({ atMs: 100 + 100 * i, node: 0, bytes }));
    const { blocks } = play([0, 10], script);
    expect(blocks.map(({ width, reserves }) => `${width} of ${reserves}`)).toEqual([
      '1 of 1',
      '1 of 1',
      '3 of 3',
      '1 of 3',
    ]);
  });

  test('a burst of packets arrives in order', () => {
    const script = range(20).map((atMs) => ({ atMs, node: 0 }));
    expect(play([0, 10], script).packets.map(({ atMs }) => atMs)).toEqual(range(20));
  });

  test('a critical packet reserves nothing', () => {
    const { blocks } = play([0, 10], beacons(0, 3, { priority: PRIORITY.critical }));
    expect(blocks.map(({ reserves }) => reserves)).toEqual([0, 0, 0]);
  });

  test('nodes that hear each other share a resource less than half as often as nodes that do not', () => {
    const script = range(30).flatMap((node) => beacons(node, 60, { fromMs: 3.3 * node }));
    function sharedAt(spacingM) {
      const { blocks } = play(
        range(30).map((node) => node * spacingM),
        script,
        { subchannels: 1 },
      );
      const bySubframe = group(blocks, ({ subframe }) => subframe);
      return blocks.filter(({ subframe }) => subframe > 1500 && bySubframe.get(subframe).length > 1).length;
    }
    expect(sharedAt(5)).toBeLessThan(sharedAt(1000) / 2);
  });

  test('reservations are compared by their power in one resource element, so a wide block yields first', () => {
    const movement = fixed([{ x: 0, y: 0 }]);
    const positions = new Positions(movement, firstLegs(movement), { now: 0 });
    const channel = new Channel();
    const chosen = range(50).map((seed) => {
      const state = newLteState(seed, 1, 1e5);
      const scheduler = new SemiPersistentScheduler({ ...RADIO, subchannels: 1 }, state, channel, positions);
      // Every subframe is reserved from 100 m away at the same power, and the odd ones by the wider block.
      const block = { sender: 1, x: 100, y: 0, powerUw: 1e5, first: 0, width: 1, reserves: 1 };
      for (const subframe of range(100))
        scheduler.remember({
          ...block,
          subframe,
          key: 100 * seed + subframe,
          resourceBlocks: subframe % 2 ? 48 : 8,
        });
      return scheduler.book(0, 100, [1], true)[0].subframe;
    });
    expect(chosen.filter((subframe) => subframe % 2).length).toBeGreaterThan(45);
  });

  test('in a shared subframe the senders are deaf, and a node between them loses both', () => {
    // Sixteen segments each fill the sixteen subframes of the window.
    const script = [0, 2].map((node) => ({ atMs: 0, node, bytes: 16 * 1063 }));
    const { packets } = play([0, 50, 100], script, { selectionWindowMs: 20 });
    expect(packets.find(({ node }) => node === 0).losses).toEqual(['collision', 'half-duplex']);
    expect(play([0, 50, 100], [script[0]], { selectionWindowMs: 20 }).packets[0].losses).toEqual([
      null,
      null,
    ]);
  });

  test('nodes beyond the range that decode every segment are listed apart from the audience', () => {
    const script = [150, 2500].map((bytes, i) => ({ atMs: 200 * i, node: 0, bytes }));
    const { packets } = play([0, 20, 60, 2000], script, { rangeM: 40 });
    expect(packets).toMatchObject(script.map(() => ({ losses: [null], others: [2] })));
  });

  test('a packet with more segments than the window has subframes is refused whole', () => {
    const { blocks, packets } = play([0, 50], [{ atMs: 0, node: 0, bytes: 16 * 1063 + 1 }], {
      selectionWindowMs: 20,
    });
    expect([blocks, packets[0].losses]).toEqual([[], ['no-subframe']]);
  });
});
