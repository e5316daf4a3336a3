import { InputError } from '../../base/input-error.ts';
import { randomStream, uniform, type Random } from '../../engine/random.ts';
import { fromS, type Ns } from '../../engine/time.ts';
import { between, standing, type Point } from './fixed.ts';
import type { Leg, Movement } from './movement.ts';

export interface RandomWaypoint {
  seed: number;
  nodes: number;
  widthM: number;
  heightM: number;
  minSpeedMps: number;
  maxSpeedMps: number;
  pauseS: number;
  /** `steady` starts as if the nodes had long been moving: denser in the middle, and slower. */
  start: 'uniform' | 'steady';
}

interface WaypointLeg extends Leg {
  /** Where the leg ends. */
  goal: Point;
  paused: boolean;
  random: Random;
}

const pause = (at: Point, from: Ns, ns: Ns, random: Random): WaypointLeg => ({
  ...standing(at, from),
  until: from + ns,
  goal: at,
  paused: true,
  random,
});

function walk(start: Point, goal: Point, from: Ns, speedMps: number, random: Random): WaypointLeg {
  if (speedMps === 0) return pause(start, from, Infinity, random);
  // A leg lasts at least a millisecond, so that a tiny area cannot produce legs without end.
  const ns = Math.max(1e6, fromS(between(start, goal) / speedMps));
  const vx = ((goal.x - start.x) * 1e9) / ns;
  const vy = ((goal.y - start.y) * 1e9) / ns;
  return { ...standing(start, from), until: from + ns, vx, vy, goal, paused: false, random };
}

/** Each node goes straight to a uniform point at a uniform speed, pauses, and chooses again. */
export function randomWaypoint(config: RandomWaypoint): Movement<WaypointLeg> {
  const { seed, nodes, widthM, heightM, minSpeedMps, maxSpeedMps, pauseS } = config;
  if (minSpeedMps > maxSpeedMps) throw new InputError('the lowest speed is above the highest');
  const steady = config.start === 'steady' && maxSpeedMps > 0 && widthM + heightM > 0;
  if (steady && minSpeedMps === 0) {
    throw new InputError('a steady start needs a lowest speed above 0, or every node ends up standing');
  }

  const point = (random: Random): Point => ({ x: widthM * uniform(random), y: heightM * uniform(random) });
  const speed = (random: Random): number => minSpeedMps + (maxSpeedMps - minSpeedMps) * uniform(random);
  const setOut = (start: Point, from: Ns, random: Random): WaypointLeg =>
    walk(start, point(random), from, speed(random), random);

  // At a random moment, a node is on a trip (a walk and its pause) with a probability proportional to the trip's
  // length, and at a uniform point of it. Rejection sampling against the longest possible trip gives that distribution.
  function underWay(random: Random): WaypointLeg {
    const longestS = between({ x: 0, y: 0 }, { x: widthM, y: heightM }) / minSpeedMps + pauseS;
    for (;;) {
      const [start, goal, speedMps] = [point(random), point(random), speed(random)];
      const walkS = between(start, goal) / speedMps;
      const elapsedS = longestS * uniform(random);
      if (elapsedS >= walkS + pauseS) continue;
      if (elapsedS >= walkS) return pause(goal, 0, fromS(walkS + pauseS - elapsedS) + 1, random);
      const share = elapsedS / walkS;
      const here = { x: start.x + share * (goal.x - start.x), y: start.y + share * (goal.y - start.y) };
      return walk(here, goal, 0, speedMps, random);
    }
  }

  return {
    nodes,
    bounds: { left: 0, right: widthM, bottom: 0, top: heightM },
    first(node) {
      const random = randomStream(seed, 'waypoint', node);
      return steady ? underWay(random) : setOut(point(random), 0, random);
    },
    next(_node, { goal, until, paused, random }) {
      return paused || fromS(pauseS) === 0
        ? setOut(goal, until, { ...random })
        : pause(goal, until, fromS(pauseS), random);
    },
  };
}
