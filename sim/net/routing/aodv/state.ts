import { randomStream, type Random } from '../../../engine/random.ts';
import type { Ns } from '../../../engine/time.ts';
import type { AodvMessage, AodvMessageKind } from './messages.ts';
import type { RouteTable } from './route-table.ts';

/** A route discovery under way. */
export interface Search {
  /** Of the last request; 0 before the first. */
  ttl: number;
  /** Requests sent to the whole network. */
  floods: number;
  /** The time of the one `route-retry` event that counts. */
  retryAt: Ns;
}

/** How many messages of one kind a node has originated in one second of the clock. */
export interface Allowance {
  second: number;
  used: number;
}

export type Held<Data> = { destination: number; since: Ns } & ({ data: Data } | { message: AodvMessage });

export interface AodvNode<Data> {
  sequence: number;
  requestId: number;
  routes: RouteTable;
  /** When each neighbour is given up for gone. */
  neighbours: Map<number, Ns>;
  /** When that is next checked. */
  sweepAt: Ns;
  /** When each request that has been seen may be forgotten, oldest first. */
  seen: Map<number, Ns>;
  searches: Map<number, Search>;
  /** What waits for a search, oldest first. */
  buffer: Held<Data>[];
  /** When it last broadcast a request, which does the work of a hello. */
  requestedAt: Ns;
  requests: Allowance;
  errors: Allowance;
  jitter: Random;
}

/** Messages handed to the radio, and their size with all headers. */
export type RoutingCounts = Record<AodvMessageKind, { messages: number; bytes: number }>;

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

export const newRoutingCounts = (): RoutingCounts => ({
  'route-request': { messages: 0, bytes: 0 },
  'route-reply': { messages: 0, bytes: 0 },
  'route-error': { messages: 0, bytes: 0 },
  hello: { messages: 0, bytes: 0 },
  'reply-ack': { messages: 0, bytes: 0 },
});
