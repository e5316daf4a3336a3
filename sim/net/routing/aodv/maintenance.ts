// How a node detects a broken link and tells the nodes that used it (RFC 3561, sections 6.9 to 6.11).
import type { Ns } from '../../../engine/time.ts';
import { HELLO_INTERVAL } from './constants.ts';
import { sendJittered, withinRateLimit, type AodvContext } from './context.ts';
import { ALL_NEIGHBOURS, UNKNOWN_SEQUENCE, type RouteError } from './messages.ts';
import { activeRoute, knownRoute } from './route-table.ts';

export class Maintenance<Data> {
  constructor(private readonly context: AodvContext<Data>) {}

  /** Treats the link to a neighbour as working for at least `ns` more. */
  refreshNeighbour(node: number, neighbour: number, ns: Ns): void {
    const { nodes, clock } = this.context;
    const { neighbours } = nodes[node]!;
    const until = neighbours.get(neighbour);
    neighbours.set(neighbour, Math.max(until ?? 0, clock.now + ns));
    if (until === undefined) this.sweep(node);
  }

  /** A hello is due one interval after the node's last hello or request. */
  hello(node: number): void {
    const { nodes, clock } = this.context;
    const { requestedAt, sequence } = nodes[node]!;
    const due = requestedAt + HELLO_INTERVAL <= clock.now;
    if (due) sendJittered(this.context, node, ALL_NEIGHBOURS, { kind: 'hello', sequence });
    clock.at((due ? clock.now : requestedAt) + HELLO_INTERVAL, { type: 'route-hello', node });
  }

  /** As in ns-3, silent neighbours are looked for when the table changes, and one interval after that. */
  sweepIfDue(node: number): void {
    const { nodes, clock } = this.context;
    if (nodes[node]!.sweepAt <= clock.now) this.sweep(node);
    clock.at(nodes[node]!.sweepAt, { type: 'route-sweep', node });
  }

  linkFailed(node: number, neighbour: number): void {
    if (this.context.nodes[node]!.neighbours.delete(neighbour)) this.breakLink(node, neighbour);
    this.sweep(node);
  }

  /** A relay has data for which it has no route. */
  noRoute(node: number, origin: number, destination: number): void {
    const { nodes, clock, hooks } = this.context;
    const { routes, errors } = nodes[node]!;
    if (!withinRateLimit(errors, clock.now)) return;
    const sequence = knownRoute(routes, destination, clock.now)?.sequence ?? UNKNOWN_SEQUENCE;
    const to = activeRoute(routes, origin, clock.now)?.nextHop ?? ALL_NEIGHBOURS;
    hooks.send(node, to, { kind: 'route-error', unreachable: [{ destination, sequence }] });
  }

  errorReceived(node: number, from: number, { unreachable }: RouteError): void {
    const { nodes, clock } = this.context;
    const { routes } = nodes[node]!;
    this.invalidate(
      node,
      unreachable.filter(({ destination }) => knownRoute(routes, destination, clock.now)?.nextHop === from),
    );
  }

  private sweep(node: number): void {
    const { nodes, clock } = this.context;
    const self = nodes[node]!;
    self.sweepAt = clock.now + HELLO_INTERVAL;
    self.neighbours.forEach((until, neighbour) => {
      if (until >= clock.now) return;
      self.neighbours.delete(neighbour);
      this.breakLink(node, neighbour);
    });
  }

  private breakLink(node: number, neighbour: number): void {
    const { nodes, clock } = this.context;
    // RFC 3561 would raise these sequence numbers. ns-3 does not, so stale routes may answer a new search.
    const unreachable: RouteError['unreachable'] = [];
    const { routes } = nodes[node]!;
    routes.forEach(({ nextHop, sequence }, destination) => {
      if (nextHop === neighbour && knownRoute(routes, destination, clock.now))
        unreachable.push({ destination, sequence });
    });
    this.invalidate(node, unreachable);
  }

  /**
   * As in ns-3, an error also lists routes that were broken already, so the same nodes hear of them again at each
   * break. Whom to tell is decided first, so the lost neighbour itself may be told.
   */
  private invalidate(node: number, unreachable: RouteError['unreachable']): void {
    if (unreachable.length === 0) return;
    const { nodes, clock, hooks } = this.context;
    const { routes, errors } = nodes[node]!;
    const precursors: number[] = [];
    for (const { destination } of unreachable)
      for (const one of routes.get(destination)!.precursors)
        if (!precursors.includes(one)) precursors.push(one);
    const told = precursors.filter((precursor) => activeRoute(routes, precursor, clock.now));
    if (told.length > 0 && withinRateLimit(errors, clock.now)) {
      const to = precursors.length === 1 ? told[0]! : ALL_NEIGHBOURS;
      sendJittered(this.context, node, to, { kind: 'route-error', unreachable });
    }
    for (const { destination } of unreachable) {
      const route = activeRoute(routes, destination, clock.now);
      if (!route) continue;
      route.expires = clock.now;
      hooks.routeBroken(node, destination);
    }
  }
}
