// The BGPsec world of one lane. It connects the routers' processors, their tables, the table dumps and the adversaries.
import type { AuthSetup } from '../../auth/layer/contract.ts';
import type { Message } from '../../auth/protocol.ts';
import type { LaneServices, World } from '../../run/kind.ts';
import { about, instant, type TraceEvent } from '../../run/trace-events.ts';
import { Adversaries, type AdversaryEvent } from './adversaries.ts';
import { Dumps, newDumpStates, type DumpEvent } from './dumps.ts';
import type { BgpsecPlan } from './plan.ts';
import { Links, newLinksState } from './links.ts';
import { newMeasures, resultOf, samplePeaks, type BgpsecResult } from './measures.ts';
import type { BgpsecContext } from './context.ts';
import { newRoutersState, Routers, type RouterJob, type RouterEvent } from './routers.ts';
import { Signing } from './signing.ts';
import { Tables, type PrefixTable } from './tables.ts';
import type { RouteUpdate } from './update.ts';
import { Updates, type UpdateEvent, type UpdatesState } from './updates.ts';
import { newUsageState, Usage } from './usage.ts';

export type BgpsecEvent =
  | RouterEvent
  | UpdateEvent
  | DumpEvent
  | AdversaryEvent
  | { type: 'announce'; prefix: number }
  | { type: 'close' };

export const newBgpsecState = (plan: BgpsecPlan, auth: AuthSetup) => ({
  routers: newRoutersState(auth),
  links: newLinksState(plan),
  tables: [] as PrefixTable[],
  updates: { serial: 0, stages: [] } as UpdatesState,
  usage: newUsageState(),
  dumps: newDumpStates(plan),
  waitingAttacks: new Set<number>(),
  measures: newMeasures(),
  closed: false,
});

export type BgpsecState = ReturnType<typeof newBgpsecState>;

export class BgpsecWorld implements World<BgpsecEvent> {
  private readonly context: BgpsecContext<BgpsecEvent>;
  private readonly routers: Routers;
  private readonly tables: Tables;
  private readonly updates: Updates;
  private readonly usage: Usage;
  private readonly dumps: Dumps;
  private readonly adversaries: Adversaries;

  constructor(
    plan: BgpsecPlan,
    private readonly state: BgpsecState,
    services: LaneServices<BgpsecEvent, Message>,
  ) {
    const [links, signing] = [new Links(plan, state.links), new Signing(plan, services)];
    const context = (this.context = { ...services, plan, links, signing, measures: state.measures });
    this.routers = new Routers(context, state.routers, {
      advertise: (prefix, edge) => this.updates.advertisementJob(prefix, edge),
      dump: (node) => this.dumps.signingJob(node),
      passOn: (node) => this.dumps.passOnJob(node),
      finish: (node, job) => this.finish(node, job),
    });
    this.tables = new Tables(context, state.tables, {
      due: (prefix, { from, id }) => this.routers.due(from, prefix, id),
      chose: (prefix, node) => {
        this.usage.changed(prefix, node);
        this.adversaries.chose(prefix, node);
      },
    });
    this.updates = new Updates(context, state.updates, this.tables);
    this.usage = new Usage(context, state.usage, state.tables);
    this.dumps = new Dumps(context, state.dumps, (node, update) => this.routers.receive(node, update));
    this.adversaries = new Adversaries(context, state.waitingAttacks, this.tables, {
      send: (update) => this.updates.send(update, true),
      serve: (node) => this.routers.serve(node),
    });
  }

  start(): void {
    const { plan, clock } = this.context;
    plan.announcements.forEach(({ at }, prefix) => clock.at(at, { type: 'announce', prefix }));
    clock.at(plan.endNs - 1, { type: 'close' });
  }

  handle(event: BgpsecEvent): void {
    const { plan } = this.context;
    if (this.state.closed) return;
    switch (event.type) {
      case 'router-processor':
      case 'router-pipeline':
      case 'keys-fetched':
        this.routers.handle(event);
        break;
      case 'dumped':
        this.dumps.arrive(event.dump);
        this.routers.serve(plan.dumps[event.dump]!.edge.to);
        break;
      case 'update': {
        const { to } = plan.graph.edges[event.update.edge]!;
        if (this.updates.arrive(to, event.update)) this.routers.receive(to, event.update);
        this.routers.serve(to);
        break;
      }
      case 'announce':
        this.updates.announce(event.prefix);
        this.routers.serve(plan.announcements[event.prefix]!.owner);
        break;
      case 'close':
        this.state.closed = true;
        for (const part of [this.updates, this.tables, this.usage, this.dumps]) part.close();
        break;
      default:
        this.adversaries.handle(event);
    }
  }

  intervene(attempt: number): void {
    const { plan, links, observe } = this.context;
    const incident = plan.incidents[attempt]!;
    if (incident.kind !== 'fail-link') {
      this.adversaries.begin(attempt, incident);
      return;
    }
    const { edge, dump } = incident;
    links.fail(edge.id);
    observe?.(this.linkDown(edge.id >> 1));
    this.tables.linkFailed(edge.id);
    for (const node of [edge.from, edge.to]) this.routers.serve(node);
    if (dump === undefined) return;
    this.dumps.begin(dump);
    this.routers.serve(plan.dumps[dump]!.edge.from);
  }

  /** Routers sign paths, so the scheme's own senders and receivers get no messages and never call these. */
  readonly transmit = () => undefined;
  readonly transmitControl = this.transmit;
  readonly judged = this.transmit;

  scenarioJobs() {
    return { works: this.context.signing.works, only: true };
  }

  sample(): Record<string, number> {
    return samplePeaks(this.state.measures);
  }

  stateEvents(): TraceEvent[] {
    const failed = [...this.state.links.failed].map((link) => this.linkDown(link));
    return [...this.usage.stateEvents(), ...this.dumps.stateEvents(), ...failed];
  }

  report(): BgpsecResult {
    return resultOf(this.state.measures, this.context.signing);
  }

  private finish(node: number, job: RouterJob): void {
    if (job.does === 'apply') this.tables.apply(job.update, job.update.route);
    else if (job.does === 'verify') this.verified(node, job.update, job.ns);
    else if (job.does === 'dump') this.dumps.signed(job.dump);
    else if (job.does === 'pass-on') this.dumps.passed(job.dump);
    else if (job.does === 'advertise') this.updates.sendAdvertisement(job);

    const { observe, clock } = this.context;
    if (!observe || job.ns === 0) return;
    const route = job.does === 'advertise' ? job.base : 'update' in job ? job.update.route : undefined;
    const phase = job.does === 'advertise' ? 'sign' : 'verify';
    if (route)
      observe({
        type: 'work',
        node,
        phase,
        from: clock.now - job.ns,
        until: clock.now,
        about: about(route.message),
      });
  }

  private verified(node: number, update: RouteUpdate, ns: number): void {
    const { prefix, route, serial, dump } = update;
    const passed = this.updates.judge(node, update, ns);
    if (dump !== undefined) this.dumps.verified(dump, prefix);
    if (serial === 0) return;
    if (this.context.signing.verifies !== 'lazy') this.tables.apply(update, passed ? route : undefined);
    else if (!passed) this.tables.revoke(route);
    else if (this.state.tables[prefix]!.chosen.get(node) === route) this.usage.changed(prefix, node);
  }

  private linkDown(place: number): TraceEvent {
    const { now } = this.context.clock;
    return { type: 'flag', flag: 'link-down', place, on: true, ...instant(now) };
  }
}
