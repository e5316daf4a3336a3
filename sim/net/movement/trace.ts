import { bisectRight } from 'd3-array';
import { fromS, type Ns } from '../../engine/time.ts';
import type { Leg, Movement } from './movement.ts';

/**
 * Every node's waypoints, in order of node and then of time. A node is off the map before its first, moves
 * steadily from each to the next and stays at its last. Two at one time make a jump.
 */
interface Waypoints {
  /** The waypoints of node n run from `first[n]` up to `first[n + 1]`. Every node has at least one. */
  first: Uint32Array;
  /** Whole nanoseconds from the trace's start. */
  at: Float64Array;
  /** Metres. */
  x: Float64Array;
  y: Float64Array;
  /** 0 where the node leaves the map until its next waypoint. */
  present: Uint8Array;
}

/** Recorded movement, as plain data that can pass between workers. */
export interface Trace {
  format: 'fcd' | 'ns2' | 'bonnmotion' | 'positions';
  /** Whether the file gave degrees. The waypoints are in metres either way. */
  geographic: boolean;
  nodes: number;
  /** The file's name for each node. A person and a vehicle may share one. */
  ids: string[];
  /** 1 for each node that is a person. */
  persons: Uint8Array;
  /** The time in the file that is a run's time zero. */
  startS: number;
  /** From the start to the last thing that the file records; 0 if it gives positions only once. */
  durationS: number;
  bounds: Movement['bounds'];
  waypoints: Waypoints;
}

/** The leg that a node is on at `time`. */
function legAt({ first, at, x, y, present }: Waypoints, node: number, time: Ns): Leg {
  const start = first[node]!;
  const end = first[node + 1]!;
  const next = bisectRight(at, time, start, end);
  const until = next < end ? at[next]! : Infinity;
  if (next === start) return { from: 0, until, x: x[start]!, y: y[start]!, vx: 0, vy: 0, present: false };

  const last = next - 1;
  const leg = {
    from: at[last]!,
    until,
    x: x[last]!,
    y: y[last]!,
    vx: 0,
    vy: 0,
    present: present[last] === 1,
  };
  if (leg.present && next < end) {
    const seconds = (until - leg.from) / 1e9;
    leg.vx = (x[next]! - leg.x) / seconds;
    leg.vy = (y[next]! - leg.y) / seconds;
  }
  return leg;
}

export const traceMovement = ({ nodes, bounds, waypoints }: Trace): Movement => ({
  nodes,
  bounds,
  first: (node) => legAt(waypoints, node, 0),
  next: (node, leg) => legAt(waypoints, node, leg.until),
});

/** How many pairs of nodes are on the map and at most `rangeM` apart, at a time on the file's own clock. */
export function linksAt(trace: Trace, fileTimeS: number, rangeM: number): number {
  const time = fromS(fileTimeS - trace.startS);
  const places: { x: number; y: number }[] = [];
  for (let node = 0; node < trace.nodes; node++) {
    const { from, x, y, vx, vy, present } = legAt(trace.waypoints, node, time);
    const seconds = (time - from) / 1e9;
    if (present) places.push({ x: x + vx * seconds, y: y + vy * seconds });
  }

  // Decimal coordinates exactly one range apart can be a rounding error further apart in binary.
  const reach = rangeM + 1e-9;
  places.sort((a, b) => a.x - b.x);
  let links = 0;
  for (const [i, { x, y }] of places.entries()) {
    for (let j = i + 1; j < places.length && places[j]!.x - x <= reach; j++) {
      const dx = places[j]!.x - x;
      const dy = places[j]!.y - y;
      if (dx * dx + dy * dy <= reach * reach) links++;
    }
  }
  return links;
}
