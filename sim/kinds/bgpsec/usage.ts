// Follows the routes in use: for how long they are unverified or an adversary's, and how they look on the map.
import type { Ns } from '../../engine/time.ts';
import { instant, type TraceEvent } from '../../run/trace-events.ts';
import { endUse, raise } from './measures.ts';
import type { Parts } from './parts.ts';
import { MOST_DRAWN } from './scene.ts';
import type { PrefixTable } from './tables.ts';
import { NO_EDGE, type BgpRoute } from './update.ts';

type Sort = 'unverified' | 'hijacked';

/** Each sort holds, by prefix and node, since when. */
export interface UsageState extends Record<Sort, Map<number, Ns>> {
  /** By attack and node. A lazy router may drop a false route and take it again from another neighbour. */
  counted: Set<number>;
}

export const newUsageState = (): UsageState => ({
  unverified: new Map(),
  hijacked: new Map(),
  counted: new Set(),
});

export class Usage {
  constructor(
    private readonly parts: Parts,
    private readonly state: UsageState,
    private readonly tables: readonly PrefixTable[],
  ) {}

  /** A node has chosen anew, or has verified its choice. */
  changed(prefix: number, node: number): void {
    const route = this.tables[prefix]!.chosen.get(node);
    const learned = route?.edge === NO_EDGE ? undefined : route;
    const nodes = this.parts.plan.graph.asns.length;
    const key = prefix * nodes + node;
    this.end('unverified', key);
    if (this.parts.signing.verifies === 'lazy' && learned?.verified === false) this.begin('unverified', key);
    if (!learned?.message.attack) this.end('hijacked', key);
    else if (!this.state.hijacked.has(key)) {
      this.begin('hijacked', key);
      this.parts.measures.fooled.add(node);
      const victim = learned.message.attempt! * nodes + node;
      if (!this.state.counted.has(victim))
        this.parts.ledger.attacks.caused(learned.message, 'routesHijacked');
      this.state.counted.add(victim);
    }
    const { observe } = this.parts;
    if (observe && prefix === this.tables.length - 1 && node < MOST_DRAWN) observe(this.markOf(node, route));
  }

  close(): void {
    this.parts.measures.hijackedAtEnd = this.state.hijacked.size;
    for (const sort of ['unverified', 'hijacked'] as const)
      for (const key of this.state[sort].keys()) this.end(sort, key);
  }

  /** The map shows the latest prefix. */
  marks(): TraceEvent[] {
    const chosen = [...(this.tables.at(-1)?.chosen ?? [])];
    return chosen.filter(([node]) => node < MOST_DRAWN).map(([node, route]) => this.markOf(node, route));
  }

  private markOf(node: number, route: BgpRoute | undefined): TraceEvent {
    const { now } = this.parts.clock;
    return {
      type: 'choice',
      ...instant(now),
      node,
      owner: this.parts.plan.announcements[this.tables.length - 1]!.owner,
      via: !route ? null : route.edge === NO_EDGE ? node : route.path.at(-1)!,
      trust: route?.message.attack ? 'hijacked' : route?.verified ? 'verified' : 'unverified',
    };
  }

  private begin(sort: Sort, key: number): void {
    this.state[sort].set(key, this.parts.clock.now);
    raise(this.parts.measures[sort]);
  }

  private end(sort: Sort, key: number): void {
    const since = this.state[sort].get(key);
    if (since === undefined) return;
    this.state[sort].delete(key);
    endUse(this.parts.measures[sort], this.parts.clock.now - since);
  }
}
