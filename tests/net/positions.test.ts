import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fromS } from '../../sim/engine/time.ts';
import type { Leg, Movement } from '../../sim/net/movement/movement.ts';
import { firstLegs, Positions } from '../../sim/net/movement/positions.ts';
import { randomWaypoint, type RandomWaypoint } from '../../sim/net/movement/random-waypoint.ts';
import { broadcast, Rig, WIFI_RADIO } from './radio-rig.ts';
import { cases } from '../cases.ts';

const FIELD: RandomWaypoint = {
  seed: 1,
  nodes: 40,
  widthM: 1000,
  heightM: 1000,
  minSpeedMps: 1,
  maxSpeedMps: 10,
  pauseS: 0,
  start: 'uniform',
};

/** Each node drives for some seconds, then jumps elsewhere; it is off the map for every third leg. */
function jumping(nodes: number): Movement {
  const leg = (node: number, index: number): Leg => ({
    from: fromS(index * (1 + node / 8)),
    until: fromS((index + 1) * (1 + node / 8)),
    x: ((node * 137 + index * 311) % 900) - 450,
    y: ((node * 71) % 300) - 150,
    vx: node % 2 ? 40 : -40,
    vy: 0,
    present: (node + index) % 3 !== 2,
  });
  return {
    nodes,
    bounds: { left: -800, right: 800, bottom: -150, top: 150 },
    first: (node) => leg(node, 0),
    next: (node, { until }) => leg(node, Math.round(until / fromS(1 + node / 8))),
  };
}

function positionsOf(movement: Movement) {
  const clock = { now: 0 };
  return { clock, positions: new Positions(movement, firstLegs(movement), clock) };
}

describe('the spatial index', () => {
  test('it finds what a search of all pairs finds, through turns, jumps, absences and moves', () => {
    const movements = fc.constantFrom(
      randomWaypoint(FIELD),
      randomWaypoint({ ...FIELD, maxSpeedMps: 90, pauseS: 1 }),
      jumping(40),
    );
    const steps = fc.array(fc.tuple(fc.constantFrom(0, 0.003, 0.05, 0.4, 3), fc.nat(400)), { minLength: 60 });
    const nodes = Array.from({ length: 40 }, (_, node) => node);
    const property = fc.property(
      movements,
      fc.integer({ min: 20, max: 400 }),
      steps,
      (movement, reachM, list) => {
        const { clock, positions } = positionsOf(movement);
        for (const [seconds, choice] of list) {
          clock.now += fromS(seconds);
          if (choice < 10) positions.moveTo(choice, { x: -40 * choice, y: 100 });
          const radiusM = choice % 7 === 0 ? reachM / 2 : reachM;
          const near = (a: number, b: number) =>
            a !== b &&
            positions.leg(a).present &&
            positions.leg(b).present &&
            positions.distance(a, b) <= radiusM;
          expect(nodes.map((a) => positions.within(a, radiusM)).join(';')).toBe(
            nodes.map((a) => nodes.filter((b) => near(a, b))).join(';'),
          );
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: cases(30) });
  });

  test('two nodes that meet head on become neighbours at once, wherever they were first indexed', () => {
    const property = fc.property(
      fc.integer({ min: 0, max: 400 }),
      fc.integer({ min: 300, max: 420 }),
      (x, gapM) => {
        const first = (node) => ({
          from: 0,
          until: Infinity,
          x: x + node * gapM,
          y: 0,
          vx: node ? -30 : 30,
          vy: 0,
          present: true,
        });
        const { clock, positions } = positionsOf({ ...jumping(2), first });
        for (; positions.distance(0, 1) > 300; clock.now += fromS(0.01)) positions.within(0, 300);
        expect(positions.within(0, 300)).toEqual([1]);
      },
    );
    fc.assert(property, { seed: 1, numRuns: cases(2000) });
  });

  test('a node that is moved stays there', () => {
    const { clock, positions } = positionsOf(randomWaypoint(FIELD));
    positions.moveTo(3, { x: -5, y: 7 });
    clock.now = fromS(5000);
    expect(positions.position(3)).toEqual({ x: -5, y: 7 });
  });

  test('a node that is off the map neither sends nor hears', () => {
    const radio = { ...WIFI_RADIO, rangeM: 2000 };
    const rig = new Rig({ seed: 1, movement: jumping(3), radio, routing: { protocol: 'static' } });
    const { frames, broadcasts } = rig.at(0, broadcast(2), broadcast(0)).until(0.5);
    expect(frames).toMatchObject([{ sender: 0 }]);
    expect(broadcasts[1]).toMatchObject({ audience: [1], others: [] });
  });
});

describe('random waypoint', () => {
  test('walks and pauses alternate, join up, and keep to the field and the speeds', () => {
    const movement = randomWaypoint({ ...FIELD, heightM: 300, pauseS: 2 });
    let leg = movement.first(0);
    for (let i = 0; i < 200; i++) {
      const before = structuredClone(leg);
      const next = movement.next(0, leg);
      expect(leg).toEqual(before);
      const seconds = (leg.until - leg.from) / 1e9;
      expect(next.from).toBe(leg.until);
      expect(Math.hypot(leg.x + leg.vx * seconds - next.x, leg.y + leg.vy * seconds - next.y)).toBeLessThan(
        1e-6,
      );
      expect(next.x > 0 && next.x < 1000 && next.y > 0 && next.y < 300).toBe(true);
      const speed = Math.hypot(leg.vx, leg.vy);
      expect(i % 2 === 1 ? speed === 0 && seconds === 2 : speed >= 1 && speed <= 10).toBe(true);
      leg = next;
    }
  });

  test('a steady start looks like a uniform start long afterwards', () => {
    const look = (start: RandomWaypoint['start'], seconds: number) => {
      const { clock, positions } = positionsOf(
        randomWaypoint({ ...FIELD, nodes: 12_000, pauseS: 30, start }),
      );
      clock.now = fromS(seconds);
      const share = (holds: (node: number) => boolean) =>
        Array.from({ length: 12_000 }, (_, node) => node).filter(holds).length / 12_000;
      return [
        share((node) => Math.abs(positions.position(node).x - 500) < 250),
        share((node) => positions.leg(node).vx === 0),
        share((node) => Math.hypot(positions.leg(node).vx, positions.leg(node).vy) > 5),
      ];
    };
    const aged = look('uniform', 2000);
    look('steady', 0).forEach((share, i) => expect(Math.abs(share - aged[i]!)).toBeLessThan(0.03));
    look('uniform', 0).forEach((share, i) => expect(Math.abs(share - aged[i]!)).toBeGreaterThan(0.1));
  });

  test('with no speed nobody moves, and impossible speeds are refused', () => {
    expect(randomWaypoint({ ...FIELD, minSpeedMps: 0, maxSpeedMps: 0 }).first(0)).toMatchObject({
      until: Infinity,
      vx: 0,
    });
    expect(() => randomWaypoint({ ...FIELD, minSpeedMps: 11 })).toThrow('above the highest');
    expect(() => randomWaypoint({ ...FIELD, minSpeedMps: 0, start: 'steady' })).toThrow('above 0');
  });
});
