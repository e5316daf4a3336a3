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

/** What a router needs from below and above. */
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
