// The links between neighbours. Each direction sends one update at a time, in order, and loses none.
import { fromMs, type Ns } from '../../engine/time.ts';
import type { Edge } from '../../net/as/graph.ts';
import type { BgpsecPlan } from './plan.ts';
import { framesFor, onWire } from './wire.ts';

export const newLinksState = ({ graph }: BgpsecPlan) => ({
  /** By edge. */
  freeAt: new Float64Array(graph.edges.length),
  /** By link, which is half an edge's id. */
  failed: new Set<number>(),
});
export type LinksState = ReturnType<typeof newLinksState>;

export class Links {
  readonly delayNs: Ns;

  constructor(
    private readonly plan: BgpsecPlan,
    private readonly state: LinksState,
  ) {
    this.delayNs = fromMs(plan.scenario.linkDelayMs);
  }

  isUp(edge: number): boolean {
    return !this.state.failed.has(edge >> 1);
  }

  fail(edge: number): void {
    this.state.failed.add(edge >> 1);
  }

  freeAt(edge: number): Ns {
    return this.state.freeAt[edge]!;
  }

  sendingNs(bytes: number): Ns {
    return Math.ceil((8000 * onWire(bytes)) / this.plan.scenario.linkMbps);
  }

  /** Returns the hop, whose `until` is the time of arrival. */
  send({ id, from: node, to }: Edge, bytes: number, now: Ns) {
    const until =
      (this.state.freeAt[id] = Math.max(now, this.freeAt(id)) + this.sendingNs(bytes)) + this.delayNs;
    return { type: 'hop' as const, from: now, until, node, to, frames: framesFor(bytes) };
  }
}
