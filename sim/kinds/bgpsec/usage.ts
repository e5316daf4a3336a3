// Tracks the routes in use: for how long they are unverified or hijacked, and how they are drawn on the map.
import type { Ns } from '../../engine/time.ts';
import { instant, type TraceEvent } from '../../run/trace-events.ts';
import { endUse, raise } from './measures.ts';
import type { BgpsecContext } from './context.ts';
import { MOST_DRAWN } from './scene.ts';
import type { PrefixTable } from './tables.ts';
import { NO_EDGE, type BgpRoute } from './update.ts';

type RouteCategory = 'unverified' | 'hijacked';

export const newUsageState = () => ({
  /** When each unverified route, and each hijacked one, came into use, by prefix and node. */
  unverified: new Map<number, Ns>(),
  hijacked: new Map<number, Ns>(),
  /** By attack and node. A lazy router may drop a false route and take it again from another neighbour. */
  counted: new Set<number>(),
});
type UsageState = ReturnType<typeof newUsageState>;

export class Usage {
  constructor(
    private readonly context: BgpsecContext,
    private readonly state: UsageState,
    private readonly tables: readonly PrefixTable[],
  ) {}

  /** Call this when a node has chosen another route, or has verified the one that it uses. */
  changed(prefix: number, node: number): void {
    const route = this.tables[prefix]!.chosen.get(node);
    const learned = route?.edge === NO_EDGE ? undefined : route;
    const nodes = this.context.plan.graph.asns.length;
    const key = prefix * nodes + node;
    this.end('unverified', key);
    if (this.context.signing.verifies === 'lazy' && learned?.verified === false)
      this.begin('unverified', key);
    if (!learned?.message.attack) this.end('hijacked', key);
    else if (!this.state.hijacked.has(key)) {
      this.begin('hijacked', key);
      this.context.measures.fooled.add(node);
      const victim = learned.message.attempt! * nodes + node;
      if (!this.state.counted.has(victim))
        this.context.ledger.attacks.caused(learned.message, 'routesHijacked');
      this.state.counted.add(victim);
    }
    const { observe } = this.context;
    if (observe && prefix === this.tables.length - 1 && node < MOST_DRAWN) observe(this.eventOf(node, route));
  }

  close(): void {
    this.context.measures.hijackedAtEnd = this.state.hijacked.size;
    for (const category of ['unverified', 'hijacked'] as const)
      for (const key of this.state[category].keys()) this.end(category, key);
  }

  /** The map shows the latest prefix. */
  stateEvents(): TraceEvent[] {
    const chosen = [...(this.tables.at(-1)?.chosen ?? [])];
    return chosen.filter(([node]) => node < MOST_DRAWN).map(([node, route]) => this.eventOf(node, route));
  }

  private eventOf(node: number, route: BgpRoute | undefined): TraceEvent {
    const { now } = this.context.clock;
    return {
      type: 'choice',
      ...instant(now),
      node,
      owner: this.context.plan.announcements[this.tables.length - 1]!.owner,
      via: !route ? null : route.edge === NO_EDGE ? node : route.path.at(-1)!,
      trust: route?.message.attack ? 'hijacked' : route?.verified ? 'verified' : 'unverified',
    };
  }

  private begin(category: RouteCategory, key: number): void {
    this.state[category].set(key, this.context.clock.now);
    raise(this.context.measures[category]);
  }

  private end(category: RouteCategory, key: number): void {
    const since = this.state[category].get(key);
    if (since === undefined) return;
    this.state[category].delete(key);
    endUse(this.context.measures[category], this.context.clock.now - since);
  }
}
