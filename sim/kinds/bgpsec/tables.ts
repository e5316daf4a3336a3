// Every router's routes to each announced prefix: the routes that it is offered, the one that it chooses, and the
// neighbours that need an update.
import type { Message } from '../../auth/protocol.ts';
import { record } from '../../engine/histogram.ts';
import type { Ns } from '../../engine/time.ts';
import { CUSTOMER, type Edge, type Relation } from '../../net/as/graph.ts';
import { mayExport, rankOf } from '../../net/as/policy.ts';
import { recovered } from './measures.ts';
import type { BgpsecContext } from './context.ts';
import { NO_EDGE, type BgpRoute, type Update } from './update.ts';

/**
 * The flags of an edge. ADVERTISED means that the neighbour holds a route from us, and DUE that we have yet to send it
 * our latest.
 */
const ADVERTISED = 1;
const DUE = 2;

type Cause = 'announcement' | 'failure' | 'attack';

export interface PrefixTable {
  message: Message;
  /** By node, at most one from each neighbour. */
  offers: Map<number, BgpRoute[]>;
  chosen: Map<number, BgpRoute>;
  /** By edge. */
  flags: Uint8Array;
  /** By edge, the serial of the last update that took effect. */
  applied: Uint32Array;
  /** The edges on which a route was too long to send. */
  tooLong: Set<number>;
  /** Updates that are due, under way or not yet applied. The prefix has converged when there are none. */
  pending: number;
  /** What caused the current updates. A cause that comes while updates are pending is not recorded. */
  episode: { cause: Cause; since: Ns; changedAt: Ns };
}

interface Hooks {
  due(prefix: number, edge: Edge): void;
  chose(prefix: number, node: number): void;
}

export class Tables {
  constructor(
    private readonly context: BgpsecContext,
    readonly all: PrefixTable[],
    private readonly hooks: Hooks,
  ) {}

  /** Prefixes are added in order. */
  add(message: Message): void {
    const edges = this.context.plan.graph.edges.length;
    this.all.push({
      message,
      offers: new Map(),
      chosen: new Map(),
      flags: new Uint8Array(edges),
      applied: new Uint32Array(edges),
      tooLong: new Set(),
      pending: 0,
      episode: { cause: 'announcement', since: 0, changedAt: 0 },
    });
  }

  /** Gives a node a route of its own, or takes it away. No offer displaces such a route. */
  pin(prefix: number, node: number, route: BgpRoute | undefined, cause: Cause): void {
    this.trackChange(prefix, cause, () => this.use(prefix, node, route));
  }

  /** Puts `route` in the place of the neighbour's last offer, unless a later update has taken effect. */
  apply({ prefix, edge, serial }: Update, route: BgpRoute | undefined): void {
    const { applied } = this.all[prefix]!;
    if (serial > applied[edge]! && this.context.links.isUp(edge)) {
      applied[edge] = serial;
      this.replace(prefix, edge, route);
    }
    this.done(prefix);
  }

  /** Removes a route that a lazy router used before verifying it, and that has now failed verification. */
  revoke(route: BgpRoute): void {
    const { prefix, edge } = route;
    if (this.all[prefix]!.offers.get(this.context.plan.graph.edges[edge]!.to)?.includes(route))
      this.trackChange(prefix, 'attack', () => this.replace(prefix, edge, undefined));
  }

  linkFailed(edge: number): void {
    for (const prefix of this.all.keys()) {
      this.trackChange(prefix, 'failure', () => {
        for (const side of [edge, edge ^ 1]) this.replace(prefix, side, undefined);
      });
    }
  }

  /**
   * Returns what to send next on an edge: a route to extend, a withdrawal, or nothing. A route that would not fit an
   * update is not sent, and the one that it replaces is withdrawn.
   */
  takeDue(prefix: number, edge: Edge): BgpRoute | 'withdrawal' | undefined {
    const { links, signing, measures } = this.context;
    const { flags, chosen, tooLong } = this.all[prefix]!;
    const route = chosen.get(edge.from);
    const wasAdvertised = flags[edge.id]! & ADVERTISED;
    const isWanted = this.isExported(route, edge);
    const advertises = isWanted && signing.fits(route!.path.length + 1);
    if (isWanted && !advertises && links.isUp(edge.id)) {
      tooLong.add(edge.id);
      measures.counts.tooLong++;
    }
    flags[edge.id] = advertises ? ADVERTISED : 0;
    if (links.isUp(edge.id) && (advertises || wasAdvertised)) return advertises ? route : 'withdrawal';
    this.done(prefix);
    return undefined;
  }

  /** Call this when a pending update has been applied or dropped. */
  done(prefix: number): void {
    const table = this.all[prefix]!;
    if (--table.pending === 0) this.recordEpisode(table, table.episode.changedAt);
  }

  close(): void {
    for (const table of this.all.filter(({ pending }) => pending > 0)) {
      if (table.episode.cause !== 'attack') this.context.measures.converged = false;
      this.recordEpisode(table, this.context.clock.now);
    }
  }

  private trackChange(prefix: number, cause: Cause, change: () => void): void {
    const table = this.all[prefix]!;
    if (table.pending++ === 0)
      table.episode = { cause, since: this.context.clock.now, changedAt: this.context.clock.now };
    change();
    this.done(prefix);
  }

  private recordEpisode({ episode: { cause, since } }: PrefixTable, until: Ns): void {
    if (cause === 'announcement') record(this.context.measures.convergence, until - since);
    else if (cause === 'failure') recovered(this.context.measures, until - since);
  }

  private replace(prefix: number, edge: number, route: BgpRoute | undefined): void {
    const { offers, chosen } = this.all[prefix]!;
    const node = this.context.plan.graph.edges[edge]!.to;
    const kept = (offers.get(node) ?? []).filter((offer) => offer.edge !== edge);
    if (route) kept.push(route);
    offers.set(node, kept);
    if (chosen.get(node)?.edge === NO_EDGE) return;
    let best = kept[0];
    for (const offer of kept) if (this.rank(offer) < this.rank(best!)) best = offer;
    this.use(prefix, node, best);
  }

  private use(prefix: number, node: number, route: BgpRoute | undefined): void {
    const table = this.all[prefix]!;
    const { chosen, flags } = table;
    if (route === chosen.get(node)) return;
    if (route) chosen.set(node, route);
    else chosen.delete(node);
    table.episode.changedAt = this.context.clock.now;
    this.hooks.chose(prefix, node);
    for (const edge of this.context.plan.graph.out[node]!) {
      if (flags[edge.id]! & DUE || !(flags[edge.id]! & ADVERTISED || this.isExported(route, edge))) continue;
      flags[edge.id]! |= DUE;
      table.pending++;
      this.hooks.due(prefix, edge);
    }
  }

  /** An adversary advertises to every neighbour, as an owner does. No AS is sent a path that contains it. */
  private isExported(route: BgpRoute | undefined, { to, relation }: Edge): boolean {
    return route !== undefined && mayExport(this.learnedFrom(route), relation) && !route.path.includes(to);
  }

  private learnedFrom({ edge }: BgpRoute): Relation {
    return edge === NO_EDGE ? CUSTOMER : this.context.plan.graph.edges[edge ^ 1]!.relation;
  }

  private rank(route: BgpRoute): number {
    return rankOf(
      this.learnedFrom(route),
      route.path.length,
      this.context.plan.graph.asns[route.path.at(-1)!]!,
    );
  }
}
