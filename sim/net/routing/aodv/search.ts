// The origin's side of route discovery (RFC 3561, sections 6.3 and 6.4).
import { fromS } from '../../../engine/time.ts';
import type { RouteLoss } from '../router.ts';
import {
  BUFFER_DATAGRAMS,
  BUFFER_TIME,
  NET_DIAMETER,
  NET_TRAVERSAL_TIME,
  NODE_TRAVERSAL_TIME,
  RREQ_RETRIES,
  TIMEOUT_BUFFER,
  TTL_INCREMENT,
  TTL_START,
  TTL_THRESHOLD,
} from './constants.ts';
import { sendJittered, withinRateLimit, type AodvContext } from './context.ts';
import { ALL_NEIGHBOURS, UNKNOWN_SEQUENCE, type AodvMessage } from './messages.ts';
import { activeRoute, knownRoute, refreshRoute } from './route-table.ts';
import type { Buffered, Search } from './state.ts';

export class Searches<Data> {
  constructor(private readonly context: AodvContext<Data>) {}

  /**
   * Sends a routing message to a neighbour. As in ns-3 it needs a route like any datagram, so a reply or an
   * error for a neighbour that was just given up starts a search, whose many replies can break further links.
   */
  sendToNeighbour(node: number, neighbour: number, message: AodvMessage): void {
    const { nodes, clock, hooks } = this.context;
    if (refreshRoute(nodes[node]!.routes, neighbour, clock.now)) hooks.send(node, neighbour, message);
    else this.hold(node, { destination: neighbour, since: clock.now, message });
  }

  /** Buffers a datagram or a message until its route is found. A full buffer drops its oldest entry. */
  hold(node: number, held: Buffered<Data>): void {
    const { nodes } = this.context;
    const { buffer, searches } = nodes[node]!;
    const { destination } = held;
    buffer.push(held);
    if (!searches.has(destination)) {
      const search = { ttl: 0, floods: 0, retryAt: 0 };
      searches.set(destination, search);
      this.request(node, destination, search);
    }
    if (buffer.length > BUFFER_DATAGRAMS) this.drop(node, buffer.shift()!, 'route-buffer-full');
  }

  /** Ends the search for `destination`, if there is one and it now has a route. */
  conclude(node: number, destination: number): void {
    const { nodes, clock, hooks } = this.context;
    const { routes, searches } = nodes[node]!;
    if (searches.size === 0) return;
    const route = activeRoute(routes, destination, clock.now);
    if (!route || !searches.delete(destination)) return;
    hooks.routeFound(node, destination, route.hops);
    for (const held of this.take(node, destination)) {
      if ('data' in held) hooks.transmit(node, route.nextHop, held.data);
      else hooks.send(node, destination, held.message);
    }
  }

  retry(node: number, destination: number): void {
    const { nodes, clock } = this.context;
    const { searches, buffer } = nodes[node]!;
    const search = searches.get(destination);
    if (search?.retryAt !== clock.now) return;
    const oldest = buffer.find((held) => held.destination === destination);
    // Only the rate limit can stretch a search to BUFFER_TIME.
    const mayRetry = oldest && search.floods < RREQ_RETRIES && clock.now - oldest.since < BUFFER_TIME;
    if (mayRetry) this.request(node, destination, search);
    else this.abandon(node, destination, 'no-route');
  }

  abandon(node: number, destination: number, reason: RouteLoss): void {
    const { nodes } = this.context;
    nodes[node]!.searches.delete(destination);
    nodes[node]!.routes.delete(destination);
    for (const held of this.take(node, destination)) this.drop(node, held, reason);
  }

  private request(node: number, destination: number, search: Search): void {
    const { nodes, clock } = this.context;
    const self = nodes[node]!;
    if (withinRateLimit(self.requests, clock.now)) {
      const old = knownRoute(self.routes, destination, clock.now);
      if (search.ttl === 0) search.ttl = old ? Math.min(old.hops + TTL_INCREMENT, NET_DIAMETER) : TTL_START;
      else
        search.ttl = search.ttl + TTL_INCREMENT > TTL_THRESHOLD ? NET_DIAMETER : search.ttl + TTL_INCREMENT;
      search.retryAt =
        clock.now +
        (search.ttl < NET_DIAMETER
          ? 2 * NODE_TRAVERSAL_TIME * (search.ttl + TIMEOUT_BUFFER)
          : NET_TRAVERSAL_TIME * (1 << search.floods++));
      self.requestedAt = clock.now;
      sendJittered(this.context, node, ALL_NEIGHBOURS, {
        kind: 'route-request',
        origin: node,
        id: ++self.requestId,
        originSequence: ++self.sequence,
        destination,
        destinationSequence: old?.sequence ?? UNKNOWN_SEQUENCE,
        hops: 0,
        ttl: search.ttl,
      });
    } else search.retryAt = fromS(self.requests.second + 1);
    clock.at(search.retryAt, { type: 'route-retry', node, destination });
  }

  private drop(node: number, held: Buffered<Data>, reason: RouteLoss): void {
    if ('data' in held) this.context.hooks.drop(node, held.data, reason);
  }

  private take(node: number, destination: number): Buffered<Data>[] {
    const self = this.context.nodes[node]!;
    const taken = self.buffer.filter((held) => held.destination === destination);
    self.buffer = self.buffer.filter((held) => held.destination !== destination);
    return taken;
  }
}
