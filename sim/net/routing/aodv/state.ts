import { randomStream, type Random } from '../../../engine/random.ts';
import type { Ns } from '../../../engine/time.ts';
import type { AodvMessage } from './messages.ts';
import type { RouteTable } from './route-table.ts';

/** A route discovery under way. */
export interface Search {
  /** The TTL of the last request, or 0 before the first. */
  ttl: number;
  /** Requests sent to the whole network. */
  floods: number;
  /** When the search is next retried. A `route-retry` event at any other time is ignored. */
  retryAt: Ns;
}

/** How many messages of one kind a node has originated in one second of the clock. */
export interface RateLimit {
  second: number;
  used: number;
}

export type Buffered<Data> = { destination: number; since: Ns } & ({ data: Data } | { message: AodvMessage });

export interface AodvNode<Data> {
  sequence: number;
  requestId: number;
  routes: RouteTable;
  /** When the link to each neighbour expires. */
  neighbours: Map<number, Ns>;
  /** When the node next looks for expired neighbours. */
  sweepAt: Ns;
  /** When each request that has been seen may be forgotten, oldest first. */
  seen: Map<number, Ns>;
  searches: Map<number, Search>;
  /** The datagrams and messages that wait for a route, oldest first. */
  buffer: Buffered<Data>[];
  /** When the node last broadcast a request. A request also serves as a hello. */
  requestedAt: Ns;
  requests: RateLimit;
  errors: RateLimit;
  jitter: Random;
}

export type AodvEvent =
  | { type: 'route-hello' | 'route-sweep'; node: number }
  | { type: 'route-retry'; node: number; destination: number }
  | { type: 'route-link-failed'; node: number; neighbour: number }
  | { type: 'route-send'; node: number; to: number; message: AodvMessage };

export const newAodvNode = <Data>(seed: number, node: number): AodvNode<Data> => ({
  sequence: 0,
  requestId: 0,
  routes: new Map(),
  neighbours: new Map(),
  sweepAt: 0,
  seen: new Map(),
  searches: new Map(),
  buffer: [],
  requestedAt: -Infinity,
  requests: { second: 0, used: 0 },
  errors: { second: 0, used: 0 },
  jitter: randomStream(seed, 'route jitter', node),
});
