// The routes of the flows that are under way: how often they are found and broken, and their marks on the map.
import type { NetworkPort } from '../../net/routing/network.ts';
import type { LaneServices } from '../../run/kind.ts';
import { instant, type TraceEvent } from '../../run/trace-events.ts';
import type { Community, Flow, FlowMessage } from './community.ts';
import type { FlowMeasuresState } from './measures.ts';

export class Routes {
  constructor(
    private readonly plan: Community,
    private readonly counts: FlowMeasuresState['routes'],
    private readonly network: NetworkPort<never>,
    private readonly services: Pick<LaneServices<never, FlowMessage>, 'clock' | 'observe'>,
  ) {}

  found(): void {
    this.counts.found++;
    this.show();
  }

  broken(node: number, destination: number): void {
    if (!this.activeFlows().some((flow) => flow.source === node && flow.destination === destination)) return;
    this.counts.broken++;
    this.show();
  }

  marks(): TraceEvent[] {
    const { now } = this.services.clock;
    return this.activeFlows().map(({ stream, source, destination }) => ({
      type: 'route',
      ...instant(now),
      flow: stream,
      ends: [source, destination],
      nodes: this.network.route(source, destination),
    }));
  }

  show(): void {
    const { observe } = this.services;
    if (observe) this.marks().forEach(observe);
  }

  private activeFlows(): Flow[] {
    const { now } = this.services.clock;
    return this.plan.flows.filter(({ from, until }) => from <= now && now < until);
  }
}
