import type { Ns } from '../../engine/time.ts';

/** A stretch of straight, steady motion. A model may add plain data of its own, such as a random stream. */
export interface Leg {
  from: Ns;
  /** Infinity for the last leg. */
  until: Ns;
  /** Metres, at `from`. */
  x: number;
  y: number;
  /** Metres per second. */
  vx: number;
  vy: number;
  /** False while the node is not on the map, and so neither sends nor hears. */
  present: boolean;
}

/** How every node moves. The functions are pure, so a run's state holds only each node's current leg. */
export interface Movement<Own extends Leg = Leg> {
  nodes: number;
  /** A box, in metres, that holds every position. */
  bounds: { left: number; right: number; bottom: number; top: number };
  /** Set on a ring, where x and x + `ringM` are the same place. */
  ringM?: number;
  /** The leg that starts at time zero. */
  first(node: number): Own;
  /** The leg that starts at `leg.until`, perhaps somewhere else. It leaves `leg` unchanged. */
  next(node: number, leg: Own): Own;
}
