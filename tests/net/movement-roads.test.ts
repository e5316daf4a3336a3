import { expect, test } from 'vitest';
import { cityGrid } from '../../sim/net/movement/city-grid.ts';
import { highway } from '../../sim/net/movement/highway.ts';

const HIGHWAY = { seed: 1, vehicles: 63, lengthM: 2000, lanes: 3, speedMps: 30 };
const CITY = { seed: 1, vehicles: 60, blocks: 3, blockM: 100, speedMps: 12 };

const nodesOf = ({ nodes }) => Array.from({ length: nodes }, (_, node) => node);
const along = ({ from, x, y, vx, vy }, time) => ({
  x: x + (vx * (time - from)) / 1e9,
  y: y + (vy * (time - from)) / 1e9,
});

function legsUntil(movement, node, time) {
  const legs = [movement.first(node)];
  while (legs.at(-1).until <= time) legs.push(movement.next(node, legs.at(-1)));
  return legs;
}

const snapshot = (movement, time) =>
  nodesOf(movement).map((node) => {
    const leg = legsUntil(movement, node, time).at(-1);
    return { ...leg, ...along(leg, time) };
  });

for (const [name, build, options] of [
  ['highway', highway, HIGHWAY],
  ['one-lane highway', highway, { ...HIGHWAY, lanes: 1, vehicles: 3 }],
  ['city', cityGrid, CITY],
  ['one-block city', cityGrid, { ...CITY, blocks: 1, blockM: 10 }],
]) {
  test(`on the ${name}, legs follow each other and keep to the roads and the bounds`, () => {
    const movement = build(options);
    const { left, right, bottom, top } = movement.bounds;
    const onRoad = ({ x, y }) =>
      movement.roads.some(
        ({ x1, y1, x2, y2, widthM }) => Math.max(x1 - x, x - x2, y1 - y, y - y2) < widthM / 2,
      );
    for (const node of nodesOf(movement)) {
      let from = 0;
      for (const leg of legsUntil(movement, node, 100e9)) {
        expect(leg.from === from && Number.isInteger(leg.until) && leg.until > from && leg.present).toBe(
          true,
        );
        const places = [from, (from + leg.until) / 2, leg.until - 1].map((time) => along(leg, time));
        expect(places.every(onRoad)).toBe(true);
        expect(places.every(({ x, y }) => x >= left && x <= right && y >= bottom && y <= top)).toBe(true);
        from = leg.until;
      }
    }
  });

  test(`the ${name} depends on its seed alone, and resumes from a copy of a leg`, () => {
    const movement = build(options);
    expect(snapshot(build(options), 50e9)).toEqual(snapshot(movement, 50e9));
    expect(snapshot(build({ ...options, seed: 2 }), 0)).not.toEqual(snapshot(movement, 0));
    const leg = movement.first(2);
    const copy = structuredClone(leg);
    const next = movement.next(2, leg);
    expect(leg).toEqual(copy);
    expect(build(options).next(2, copy)).toEqual(next);
  });

  test(`at speed zero the ${name} stands still`, () => {
    expect(build({ ...options, speedMps: 0 }).first(0)).toMatchObject({ until: Infinity, present: true });
  });
}

test('highway lanes keep their vehicles, speeds and spacing, with the fastest by the median', () => {
  for (const time of [0, 1000e9]) {
    const vehicles = snapshot(highway(HIGHWAY), time);
    const lanes = [...new Set(vehicles.map(({ y }) => y))]
      .sort((a, b) => a - b)
      .map((y) => vehicles.filter((vehicle) => vehicle.y === y));
    expect(lanes.map((lane) => lane.length)).toEqual([10, 11, 11, 11, 10, 10]);
    expect(lanes.map((lane) => [...new Set(lane.map(({ vx }) => vx))])).toEqual(
      [25.5, 30, 34.5, -34.5, -30, -25.5].map((speed) => [expect.closeTo(speed)]),
    );
    for (const lane of lanes) {
      const xs = lane.map(({ x }) => x).sort((a, b) => a - b);
      const gaps = xs.map((x, i) => (((xs[i + 1] ?? xs[0] + 2000) - x) * lane.length) / 2000);
      expect(Math.min(...gaps)).toBeGreaterThan(0.5);
      expect(Math.max(...gaps)).toBeLessThan(1.5);
    }
  }
});

test('city vehicles keep right, never jump or turn back, and take each other way equally often', () => {
  const movement = cityGrid(CITY);
  const turns = [0, 0, 0];
  for (const node of nodesOf(movement)) {
    const legs = legsUntil(movement, node, 1000e9);
    for (const [i, leg] of legs.slice(1).entries()) {
      const before = legs[i];
      const { x, y } = along(before, before.until);
      expect(Math.hypot(x - leg.x, y - leg.y)).toBeLessThan(1e-6);
      expect(before.vx * leg.vx + before.vy * leg.vy).toBeGreaterThanOrEqual(0);
      const [column, row] = [Math.round(x / 100), Math.round(y / 100)];
      expect(((x - 100 * column) * leg.vy - (y - 100 * row) * leg.vx) / 12).toBeCloseTo(1.75);
      if (column % 3 && row % 3) turns[1 + Math.sign(before.vx * leg.vy - before.vy * leg.vx)]++;
    }
  }
  const total = turns[0] + turns[1] + turns[2];
  expect(turns.map((count) => count / total)).toEqual(turns.map(() => expect.closeTo(1 / 3, 1)));
});

test('city traffic is as dense on the outer streets as on the inner, at the start and later', () => {
  const movement = cityGrid({ ...CITY, vehicles: 3000 });
  for (const time of [0, 60e9]) {
    const outer = snapshot(movement, time).filter(({ x, y, vx }) => Math.round((vx ? y : x) / 100) % 3 === 0);
    expect(Math.abs(outer.length / 3000 - 0.5)).toBeLessThan(0.03);
  }
});
