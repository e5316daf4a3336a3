import { randomStream, uniform } from '../../engine/random.ts';
import type { Leg, Movement } from './movement.ts';

export const LANE_WIDTH_M = 3.5;
const MEDIAN_M = 3;
/** The innermost lane is faster than the mean by this share, and the outermost slower. */
const SPEED_SPREAD = 0.15;

/** A straight stretch of road for a map to draw: its centre line, in metres. */
export interface Road {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
  widthM: number;
  /** The number of lanes across the whole width. */
  lanes: number;
}

export interface RoadMovement<Own extends Leg = Leg> extends Movement<Own> {
  roads: Road[];
}

interface HighwayOptions {
  seed: number;
  vehicles: number;
  lengthM: number;
  /** The number of lanes in each direction. */
  lanes: number;
  /** The mean speed over all lanes. */
  speedMps: number;
}

/**
 * A two-way road along the x axis, with right-hand traffic: even nodes drive east below the axis and odd
 * nodes west above it. A vehicle that reaches the end re-enters its lane at the start, so the density
 * never changes.
 */
export function highway(options: HighwayOptions): RoadMovement {
  const { seed, vehicles, lengthM, lanes, speedMps } = options;
  const widthM = lanes * LANE_WIDTH_M;
  const edge = MEDIAN_M / 2 + widthM;

  function drive(node: number, from: number, drivenM: number): Leg {
    const sign = node % 2 === 0 ? 1 : -1;
    const lane = (node >> 1) % lanes;
    const speed = speedMps * (lanes > 1 ? 1 + SPEED_SPREAD * (1 - (2 * lane) / (lanes - 1)) : 1);
    return {
      from,
      // The time is rounded down, so that no vehicle overshoots the end.
      until: from + Math.max(1, Math.floor(((lengthM - drivenM) / speed) * 1e9)),
      x: sign > 0 ? drivenM : lengthM - drivenM,
      y: -sign * (MEDIAN_M / 2 + (lane + 0.5) * LANE_WIDTH_M),
      vx: sign * speed,
      vy: 0,
      present: true,
    };
  }

  return {
    nodes: vehicles,
    bounds: { left: 0, right: lengthM, bottom: -edge, top: edge },
    roads: [widthM / 2 - edge, edge - widthM / 2].map((y) => ({
      x1: 0,
      y1: y,
      x2: lengthM,
      y2: y,
      widthM,
      lanes,
    })),
    first(node) {
      // A lane is a ring of equal slots, turned by a random angle. Each vehicle keeps to half of its own
      // slot, so no gap is below half the mean.
      const lane = node % (2 * lanes);
      const slots = Math.ceil((vehicles - lane) / (2 * lanes));
      const slot = Math.floor(node / (2 * lanes)) + uniform(randomStream(seed, 'highway-slot', node)) / 2;
      const turn = uniform(randomStream(seed, 'highway-lane', lane));
      return drive(node, 0, ((turn + slot / slots) % 1) * lengthM);
    },
    next: (node, leg) => drive(node, leg.until, 0),
  };
}
