/** Sequence numbers start at zero and are doubles here, so they never wrap. */
export const UNKNOWN_SEQUENCE = -1;

/** The address of a broadcast. */
export const ALL_NEIGHBOURS = -1;

export interface Request {
  kind: 'route-request';
  origin: number;
  id: number;
  originSequence: number;
  destination: number;
  destinationSequence: number;
  hops: number;
  ttl: number;
}

/** Offers `origin` a route to `destination`. */
export interface Reply {
  kind: 'route-reply';
  origin: number;
  destination: number;
  sequence: number;
  hops: number;
  lifetimeNs: number;
  ttl: number;
  wantsAck: boolean;
}

export interface RouteError {
  kind: 'route-error';
  unreachable: { destination: number; sequence: number }[];
}

export type AodvMessage =
  Request | Reply | RouteError | { kind: 'hello'; sequence: number } | { kind: 'reply-ack' };

/** RFC 3561, section 5. A hello is a reply about its own sender. */
export function messageBytes(message: AodvMessage): number {
  switch (message.kind) {
    case 'route-request':
      return 24;
    case 'route-reply':
    case 'hello':
      return 20;
    case 'route-error':
      return 4 + 8 * message.unreachable.length;
    case 'reply-ack':
      return 2;
  }
}
