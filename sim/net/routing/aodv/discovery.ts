// How a node treats the requests and replies that reach it (RFC 3561, sections 6.5 to 6.7).
import { extended } from '../../../base/extended.ts';
import type { Ns } from '../../../engine/time.ts';
import {
  ACTIVE_ROUTE_TIMEOUT,
  HELLO_LIFETIME,
  MY_ROUTE_TIMEOUT,
  NET_TRAVERSAL_TIME,
  NODE_TRAVERSAL_TIME,
  PATH_DISCOVERY_TIME,
} from './constants.ts';
import { sendJittered, type AodvContext } from './context.ts';
import { ALL_NEIGHBOURS, UNKNOWN_SEQUENCE, type Reply, type Request } from './messages.ts';
import { activeRoute, addPrecursor, knownRoute, refreshRoute, type AodvRoute } from './route-table.ts';
import type { Searches } from './search.ts';

export class Discovery<Data> {
  constructor(
    private readonly context: AodvContext<Data>,
    private readonly searches: Searches<Data>,
  ) {}

  /**
   * Any message shows that its sender is one hop away. As in ns-3, it does not restore a broken route to a
   * neighbour whose sequence number is known: that takes a hello, a new request, or a reply about it. A route
   * to any other neighbour is made anew, and so loses its precursors.
   */
  heard(node: number, neighbour: number): void {
    const { nodes, clock } = this.context;
    const route = knownRoute(nodes[node]!.routes, neighbour, clock.now);
    const expires = clock.now + ACTIVE_ROUTE_TIMEOUT;
    if (route?.hops !== 1) this.replace(node, neighbour, neighbour, 1, UNKNOWN_SEQUENCE, expires);
    else if (route.expires > clock.now || route.sequence === UNKNOWN_SEQUENCE) {
      route.expires = Math.max(route.expires, expires);
      if (route.sequence === UNKNOWN_SEQUENCE) route.precursors.length = 0;
    }
  }

  hello(node: number, neighbour: number, sequence: number): void {
    const { nodes, clock } = this.context;
    const route = nodes[node]!.routes.get(neighbour)!;
    route.sequence = sequence;
    route.expires = Math.max(route.expires, clock.now + HELLO_LIFETIME);
  }

  /** Records a request, and returns whether it is new. A request is identified by its origin and its id together. */
  isNew(node: number, { origin, id }: Request): boolean {
    const { nodes, clock } = this.context;
    const { seen } = nodes[node]!;
    const key = id * nodes.length + origin;
    if (origin === node || seen.has(key)) return false;
    for (const [old, until] of seen) {
      if (until > clock.now) break;
      seen.delete(old);
    }
    seen.set(key, clock.now + PATH_DISCOVERY_TIME);
    return true;
  }

  request(node: number, from: number, request: Request): void {
    const { nodes, clock } = this.context;
    const self = nodes[node]!;
    const { origin, destination, destinationSequence, ttl } = request;
    const hops = request.hops + 1;
    const back = this.reverse(node, from, request, hops);
    // As in ns-3, the sender's own sequence number is forgotten, so we answer for it only after its next hello.
    const link = self.routes.get(from)!;
    link.expires = clock.now + ACTIVE_ROUTE_TIMEOUT;
    link.sequence = UNKNOWN_SEQUENCE;

    if (destination === node) {
      self.sequence = Math.max(self.sequence, destinationSequence);
      const itself = { hops: 0, sequence: self.sequence, expires: clock.now + MY_ROUTE_TIMEOUT };
      this.sendReply(node, origin, back, destination, itself, false);
      return;
    }

    const known = knownRoute(self.routes, destination, clock.now);
    // Our route leads through the node that is asking, so we neither answer the request nor forward it.
    if (known?.nextHop === from) return;
    if (known && known.expires > clock.now && known.sequence >= Math.max(0, destinationSequence)) {
      addPrecursor(known, from);
      addPrecursor(back, known.nextHop);
      this.sendReply(node, origin, back, destination, known, known.hops === 1);
      // The gratuitous reply of section 6.6.3 gives the destination its way back.
      this.sendReply(node, destination, known, origin, back, false);
      return;
    }

    if (ttl < 2) return;
    self.requestedAt = clock.now;
    sendJittered(this.context, node, ALL_NEIGHBOURS, {
      kind: 'route-request',
      origin,
      id: request.id,
      originSequence: request.originSequence,
      destination,
      destinationSequence: Math.max(destinationSequence, known?.sequence ?? UNKNOWN_SEQUENCE),
      hops,
      ttl: ttl - 1,
    });
  }

  reply(node: number, from: number, reply: Reply): void {
    const { nodes, clock } = this.context;
    const { routes } = nodes[node]!;
    const { origin, destination, sequence, lifetimeNs, ttl } = reply;
    const hops = reply.hops + 1;
    if (reply.wantsAck) this.searches.sendToNeighbour(node, from, { kind: 'reply-ack' });
    if (destination === node) return;

    const old = knownRoute(routes, destination, clock.now);
    const better =
      !old ||
      sequence > old.sequence ||
      (sequence === old.sequence && (old.expires <= clock.now || hops < old.hops));
    const awaited = origin === node && nodes[node]!.searches.has(destination);
    if (better || awaited) this.replace(node, destination, from, hops, sequence, clock.now + lifetimeNs);

    // As in ns-3, a reply is forwarded even if it improved no route here, and even if the reverse route has expired.
    const back = origin === node ? undefined : knownRoute(routes, origin, clock.now);
    if (!back || ttl < 2) return;
    refreshRoute(routes, origin, clock.now);
    const ahead = activeRoute(routes, destination, clock.now);
    if (ahead) {
      addPrecursor(ahead, back.nextHop);
      addPrecursor(routes.get(ahead.nextHop), back.nextHop);
      addPrecursor(back, ahead.nextHop);
      addPrecursor(routes.get(back.nextHop), ahead.nextHop);
    }
    this.searches.sendToNeighbour(
      node,
      back.nextHop,
      extended(reply, { hops, ttl: ttl - 1, wantsAck: false }),
    );
  }

  /** Sends `origin` a reply that describes our route to `destination`. The reply travels along `way`. */
  private sendReply(
    node: number,
    origin: number,
    way: AodvRoute,
    destination: number,
    { hops, sequence, expires }: Pick<AodvRoute, 'hops' | 'sequence' | 'expires'>,
    wantsAck: boolean,
  ): void {
    const { clock } = this.context;
    this.searches.sendToNeighbour(node, way.nextHop, {
      kind: 'route-reply',
      origin,
      destination,
      sequence,
      hops,
      lifetimeNs: expires - clock.now,
      ttl: way.hops,
      wantsAck,
    });
  }

  /** Puts a new route in the place of any that was there. */
  private replace(
    node: number,
    destination: number,
    nextHop: number,
    hops: number,
    sequence: number,
    expires: Ns,
  ): AodvRoute {
    const route = { nextHop, hops, sequence, expires, precursors: [] };
    this.context.nodes[node]!.routes.set(destination, route);
    return route;
  }

  /** Creates or redirects the route back to a request's origin. */
  private reverse(node: number, from: number, { origin, originSequence }: Request, hops: number): AodvRoute {
    const { nodes, clock } = this.context;
    const expires = clock.now + 2 * NET_TRAVERSAL_TIME - 2 * hops * NODE_TRAVERSAL_TIME;
    const route = knownRoute(nodes[node]!.routes, origin, clock.now);
    if (!route) return this.replace(node, origin, from, hops, originSequence, expires);
    route.nextHop = from;
    route.hops = hops;
    route.sequence = Math.max(route.sequence, originSequence);
    route.expires = Math.max(route.expires, expires);
    return route;
  }
}
