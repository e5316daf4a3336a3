// Ad hoc On-Demand Distance Vector routing (RFC 3561), without local repair or blacklists.
import type { Routed, Router } from '../router.ts';
import { ACTIVE_ROUTE_TIMEOUT, HELLO_LIFETIME, MAX_FIRST_HELLO_MS } from './constants.ts';
import { jitter, type AodvContext } from './context.ts';
import { Discovery } from './discovery.ts';
import { Maintenance } from './maintenance.ts';
import { ALL_NEIGHBOURS, type AodvMessage } from './messages.ts';
import { activeRoute, refreshRoute } from './route-table.ts';
import { Searches } from './search.ts';
import type { AodvEvent } from './state.ts';

export class Aodv<Data extends Routed> implements Router<Data> {
  private readonly searches: Searches<Data>;
  private readonly discovery: Discovery<Data>;
  private readonly maintenance: Maintenance<Data>;

  constructor(private readonly context: AodvContext<Data>) {
    this.searches = new Searches(context);
    this.discovery = new Discovery(context, this.searches);
    this.maintenance = new Maintenance(context);
  }

  start(hellos: boolean): void {
    const { nodes, clock } = this.context;
    nodes.forEach((self, node) => {
      this.maintenance.sweepIfDue(node);
      if (hellos) clock.at(clock.now + jitter(self, MAX_FIRST_HELLO_MS), { type: 'route-hello', node });
    });
  }

  nextHop(node: number, destination: number): number | undefined {
    const { nodes, clock } = this.context;
    return activeRoute(nodes[node]!.routes, destination, clock.now)?.nextHop;
  }

  route(node: number, data: Data): void {
    const { nodes, clock, hooks } = this.context;
    const { routes } = nodes[node]!;
    const { origin, destination, hops } = data.envelope;
    const nextHop = refreshRoute(routes, destination, clock.now)?.nextHop;
    if (nextHop !== undefined) {
      refreshRoute(routes, nextHop, clock.now);
      // As in ns-3, sending over a link shows that the neighbour is still there only if the sender is a relay.
      if (hops > 0) this.maintenance.refreshNeighbour(node, nextHop, ACTIVE_ROUTE_TIMEOUT);
      hooks.transmit(node, nextHop, data);
    } else if (hops === 0) this.searches.hold(node, { destination, since: clock.now, data });
    else {
      this.maintenance.noRoute(node, origin, destination);
      hooks.drop(node, data, 'route-broken');
    }
  }

  /** Receiving data refreshes the route back to its origin. */
  dataReceived(node: number, origin: number): void {
    const { nodes, clock } = this.context;
    const { routes } = nodes[node]!;
    const back = refreshRoute(routes, origin, clock.now);
    if (!back) return;
    refreshRoute(routes, back.nextHop, clock.now);
    this.maintenance.refreshNeighbour(node, back.nextHop, ACTIVE_ROUTE_TIMEOUT);
  }

  messageReceived(node: number, from: number, message: AodvMessage, unicast: boolean): void {
    const { discovery, maintenance, searches } = this;
    discovery.heard(node, from);
    if (unicast) maintenance.refreshNeighbour(node, from, ACTIVE_ROUTE_TIMEOUT);
    switch (message.kind) {
      case 'hello':
        discovery.hello(node, from, message.sequence);
        maintenance.refreshNeighbour(node, from, HELLO_LIFETIME);
        break;
      case 'route-request':
        if (!discovery.isNew(node, message)) break;
        maintenance.refreshNeighbour(node, from, HELLO_LIFETIME);
        discovery.request(node, from, message);
        searches.conclude(node, message.origin);
        break;
      case 'route-reply':
        discovery.reply(node, from, message);
        searches.conclude(node, message.destination);
        break;
      case 'route-error':
        maintenance.errorReceived(node, from, message);
        break;
      case 'reply-ack':
        break;
    }
    searches.conclude(node, from);
  }

  /**
   * The radio may report a failure during `send`, so the routing tables are changed later, in an event of their own.
   */
  linkFailed(node: number, neighbour: number): void {
    const { clock } = this.context;
    clock.at(clock.now, { type: 'route-link-failed', node, neighbour });
  }

  switchedOff(node: number): void {
    for (const destination of [...this.context.nodes[node]!.searches.keys()]) {
      this.searches.abandon(node, destination, 'sender-off');
    }
  }

  handle(event: AodvEvent): void {
    switch (event.type) {
      case 'route-send':
        if (event.to === ALL_NEIGHBOURS) this.context.hooks.send(event.node, event.to, event.message);
        else this.searches.sendToNeighbour(event.node, event.to, event.message);
        break;
      case 'route-hello':
        this.maintenance.hello(event.node);
        break;
      case 'route-sweep':
        this.maintenance.sweepIfDue(event.node);
        break;
      case 'route-link-failed':
        this.maintenance.linkFailed(event.node, event.neighbour);
        break;
      case 'route-retry':
        this.searches.retry(event.node, event.destination);
        break;
    }
  }
}
