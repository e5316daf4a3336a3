import type { Movement } from '../movement/movement.ts';
import { firstLegs, Positions } from '../movement/positions.ts';

/** What the network knows of a routed datagram. */
export interface Envelope {
  readonly origin: number;
  readonly destination: number;
  /** Hops made so far: 1 at the origin's neighbour. */
  readonly hops: number;
}

/** Why routing gave up on a datagram. */
export type RouteLoss = 'no-route' | 'route-broken' | 'route-buffer-full' | 'hop-limit' | 'sender-off';

export interface Routed {
  readonly envelope: Envelope;
}

/** How a router sends a datagram to a neighbour, and how it reports a drop. */
export interface DataPath<Data> {
  transmit: (node: number, nextHop: number, data: Data) => void;
  drop: (node: number, data: Data, reason: RouteLoss) => void;
}

export interface Router<Data> {
  /** Transmits or drops a datagram that is at `node`, now or once a route is found. */
  route(node: number, data: Data): void;
  /** The neighbour to which `node` would hand such a datagram now. Asking changes nothing. */
  nextHop(node: number, destination: number): number | undefined;
}

/**
 * Shortest paths between the nodes as they stand at time zero, or with `inOrder` through every node in turn,
 * even where one could be skipped. They are never repaired.
 */
export class StaticRoutes<Data extends Routed> implements Router<Data> {
  /**
   * Each node's next hop toward a destination, or −1. This is a cache computed from the configuration, and not state.
   */
  private readonly trees = new Map<number, Int32Array>();
  private atStart: Positions | undefined;

  constructor(
    private readonly movement: Movement,
    private readonly rangeM: number,
    private readonly path: DataPath<Data>,
    private readonly inOrder = false,
  ) {}

  route(node: number, data: Data): void {
    const nextHop = this.nextHop(node, data.envelope.destination);
    if (nextHop === undefined) this.path.drop(node, data, 'no-route');
    else this.path.transmit(node, nextHop, data);
  }

  nextHop(node: number, destination: number): number | undefined {
    if (this.inOrder) return node + Math.sign(destination - node);
    const nextHop = (this.trees.get(destination) ?? this.search(destination))[node]!;
    return nextHop < 0 ? undefined : nextHop;
  }

  private search(destination: number): Int32Array {
    const { movement, rangeM } = this;
    this.atStart ??= new Positions(movement, firstLegs(movement), { now: 0 });
    const tree = new Int32Array(movement.nodes).fill(-1);
    const reached = [destination];
    for (const node of reached) {
      for (const neighbour of this.atStart.within(node, rangeM)) {
        if (tree[neighbour]! >= 0 || neighbour === destination) continue;
        tree[neighbour] = node;
        reached.push(neighbour);
      }
    }
    this.trees.set(destination, tree);
    return tree;
  }
}
