import { randomStream, uniform, type Random } from '../../engine/random.ts';
import type { Ns } from '../../engine/time.ts';
import { LANE_WIDTH_M, type Road, type RoadMovement } from './highway.ts';
import type { Leg } from './movement.ts';

interface CityGridOptions {
  seed: number;
  vehicles: number;
  /** Along each side of the square. */
  blocks: number;
  blockM: number;
  speedMps: number;
}

/** A crossing, and the heading on which a vehicle leaves it: east, north, west or south, from 0. */
interface Exit {
  column: number;
  row: number;
  heading: number;
}

interface CityLeg extends Leg {
  /** The exit is chosen a block ahead, because the leg ends where its lane meets the next one. */
  exit: Exit;
  endX: number;
  endY: number;
  random: Random;
}

const EAST = [1, 0, -1, 0];
const NORTH = [0, 1, 0, -1];

const ahead = ({ column, row, heading }: Exit): Exit => ({
  column: column + EAST[heading]!,
  row: row + NORTH[heading]!,
  heading,
});

const below = (random: Random, count: number): number => Math.floor(uniform(random) * count);

/**
 * Streets with one lane each way and right-hand traffic. At a crossing, every way on but a U-turn is equally
 * likely. That walk keeps an even spread over the lanes, and vehicles start in one, so it needs no warm-up.
 */
export function cityGrid(options: CityGridOptions): RoadMovement<CityLeg> {
  const { seed, vehicles, blocks, blockM, speedMps } = options;
  const sideM = blocks * blockM;
  const laneM = Math.min(LANE_WIDTH_M, blockM / 4);

  function leadsOn(exit: Exit): boolean {
    const { column, row } = ahead(exit);
    return Math.min(column, row) >= 0 && Math.max(column, row) <= blocks;
  }

  /** Where the lane that arrives on `heading` meets the lane of `exit`. */
  function corner(heading: number, exit: Exit): [x: number, y: number] {
    return [
      exit.column * blockM + ((NORTH[heading]! || NORTH[exit.heading]!) * laneM) / 2,
      exit.row * blockM - ((EAST[heading]! || EAST[exit.heading]!) * laneM) / 2,
    ];
  }

  /** The leg from (x, y), a point on the lane that leaves `left`, to the next crossing. */
  function drive(from: Ns, x: number, y: number, left: Exit, random: Random): CityLeg {
    const { heading } = left;
    const crossing = ahead(left);
    const exits = [0, 1, 3].map((turn) => ({ ...crossing, heading: (heading + turn) % 4 })).filter(leadsOn);
    const exit = exits[below(random, exits.length)]!;
    const [endX, endY] = corner(heading, exit);
    const ns = ((Math.abs(endX - x) + Math.abs(endY - y)) / speedMps) * 1e9;
    const until = from + Math.max(1, Math.floor(ns));
    const [vx, vy] = [EAST[heading]! * speedMps, NORTH[heading]! * speedMps];
    return { from, until, x, y, vx, vy, present: true, exit, endX, endY, random };
  }

  const street = { widthM: 2 * laneM, lanes: 2 };
  const roads = Array.from({ length: blocks + 1 }, (_, i): Road[] => [
    { x1: 0, y1: i * blockM, x2: sideM, y2: i * blockM, ...street },
    { x1: i * blockM, y1: 0, x2: i * blockM, y2: sideM, ...street },
  ]).flat();

  return {
    nodes: vehicles,
    bounds: { left: -laneM, right: sideM + laneM, bottom: -laneM, top: sideM + laneM },
    roads,
    first(node) {
      const random = randomStream(seed, 'city-grid', node);
      let left: Exit;
      do {
        left = {
          column: below(random, blocks + 1),
          row: below(random, blocks + 1),
          heading: below(random, 4),
        };
      } while (!leadsOn(left));
      const [x, y] = corner(left.heading, left);
      // A right turn comes half a lane before the crossing's centre; every vehicle starts short of that.
      const drivenM = uniform(random) * (blockM - laneM / 2);
      return drive(0, x + EAST[left.heading]! * drivenM, y + NORTH[left.heading]! * drivenM, left, random);
    },
    next: (_, leg) => drive(leg.until, leg.endX, leg.endY, leg.exit, { ...leg.random }),
  };
}
