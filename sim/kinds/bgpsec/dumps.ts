// Table dumps. A neighbour signs its routes one after another; the router verifies each, and signs it for each of
// its customers. A route that waits is only a count or an arrival time, so 300,000 of them fit a checkpoint.
import type { Message } from '../../auth/protocol.ts';
import { noPhases, withElapsed } from '../../engine/delivery.ts';
import { randomStream } from '../../engine/random.ts';
import type { Ns } from '../../engine/time.ts';
import { CUSTOMER, edgesTo } from '../../net/as/graph.ts';
import { instant, type TraceEvent } from '../../run/trace-events.ts';
import { drawPath } from './dumped-paths.ts';
import type { Dump } from './incidents.ts';
import type { BgpsecPlan } from './plan.ts';
import { endUse, raise, recovered } from './measures.ts';
import { LONGEST_DUMPED_PATH } from './params.ts';
import type { BgpsecContext } from './context.ts';
import type { RouterJob } from './routers.ts';
import { type RouteUpdate, type BgpRoute } from './update.ts';
import { framesFor, onWire, prefixText } from './wire.ts';

const MOST_PROGRESS_EVENTS = 1000;

export interface DumpEvent {
  type: 'dumped';
  dump: number;
}

interface SyntheticRoute {
  message: Message;
  path: number[];
}

export const newDumpStates = ({ dumps, scenario }: BgpsecPlan) =>
  dumps.map(({ hops }, dump) => ({
    begun: false,
    customers: 0,
    /** How many routes have reached each stage. A route is taken when there is room for it in the router's queue. */
    signing: 0,
    sent: 0,
    arrived: 0,
    taken: 0,
    verified: 0,
    passing: 0,
    passedOn: 0,
    /** By route; NaN once it is verified. */
    arrivals: new Float64Array(hops.length),
    random: randomStream(scenario.seed, 'dumped paths', dump),
  }));
type DumpState = ReturnType<typeof newDumpStates>[number];

export class Dumps {
  /** The plan's dumps, without the routes that are too long for this lane to send. */
  private readonly dumps: Dump[];

  constructor(
    private readonly context: BgpsecContext<DumpEvent>,
    private readonly states: DumpState[],
    private readonly receive: (node: number, update: RouteUpdate) => void,
  ) {
    const { plan, signing } = context;
    this.dumps = signing.fits(LONGEST_DUMPED_PATH)
      ? plan.dumps
      : plan.dumps.map((dump) => ({ ...dump, hops: dump.hops.filter((hops) => signing.fits(hops)) }));
  }

  begin(dump: number): void {
    const { plan, links } = this.context;
    const { edge } = this.dumps[dump]!;
    const customers = edgesTo(plan.graph.out[edge.to]!, CUSTOMER);
    const state = this.states[dump]!;
    state.begun = true;
    state.customers = customers.filter(({ id, to }) => to !== edge.from && links.isUp(id)).length;
    this.loseTooLong(dump);
    this.show(dump, 0);
  }

  /** The sender gets no further ahead than the link can take. */
  signingJob(node: number): RouterJob | undefined {
    const { links, signing, clock } = this.context;
    for (let dump = 0; dump < this.states.length; dump++) {
      const { edge, hops } = this.dumps[dump]!;
      const state = this.states[dump]!;
      if (edge.from !== node || !state.begun || state.signing === hops.length || !links.isUp(edge.id))
        continue;
      const { ns, work } = signing.priced(node, signing.signWork(hops[state.signing++]!));
      return { does: 'dump', dump, ns, work, leastNs: links.freeAt(edge.id) - clock.now };
    }
    return undefined;
  }

  signed(dump: number): void {
    const { links, clock, signing, measures, observe } = this.context;
    const { edge, hops } = this.dumps[dump]!;
    const index = this.states[dump]!.sent++;
    const hop = links.send(edge, signing.updateBytes(hops[index]!), clock.now);
    measures.counts.updates++;
    clock.at(hop.until, { type: 'dumped', dump });
    if (observe && this.isShown(dump, index)) observe(hop);
  }

  arrive(dump: number): void {
    const { links, clock, signing, measures } = this.context;
    if (!links.isUp(this.dumps[dump]!.edge.id)) return;
    const state = this.states[dump]!;
    state.arrivals[state.arrived] = clock.now;
    if (signing.verifies !== 'never') raise(measures.backlog);
    if (signing.verifies === 'lazy') raise(measures.unverified);
    this.show(dump, ++state.arrived);
    this.take(dump);
  }

  verified(dump: number, prefix: number): void {
    const state = this.states[dump]!;
    const index = prefix - this.dumps[dump]!.firstPrefix;
    this.endUse(state.arrivals[index]!);
    state.arrivals[index] = NaN;
    this.show(dump, ++state.verified);
    this.take(dump);
  }

  /** Signing a route for all the customers is priced as one job, and those updates are not simulated any further. */
  passOnJob(node: number): RouterJob | undefined {
    const { signing } = this.context;
    for (let dump = 0; dump < this.states.length; dump++) {
      const { edge, hops } = this.dumps[dump]!;
      const state = this.states[dump]!;
      const { arrived, verified, passing, customers } = state;
      if (edge.to !== node || passing >= (signing.verifies === 'lazy' ? arrived : verified)) continue;
      const longer = hops[state.passing++]! + 1;
      const repeats = signing.fits(longer) ? customers : 0;
      const { ns, work } = signing.priced(node, signing.signWork(longer), repeats);
      return { does: 'pass-on', dump, ns, work, repeats };
    }
    return undefined;
  }

  passed(dump: number): void {
    const { clock, signing, measures } = this.context;
    const { at, hops } = this.dumps[dump]!;
    const state = this.states[dump]!;
    if (!signing.fits(hops[state.passedOn++]! + 1)) measures.counts.tooLong += state.customers;
    recovered(measures, clock.now - at);
  }

  /** Gives an outcome to each route that never entered the router's queue. */
  close(): void {
    const { links, ledger, measures } = this.context;
    this.states.forEach((state, dump) => {
      const { edge, hops } = this.dumps[dump]!;
      const isUp = links.isUp(edge.id);
      if (isUp && state.passedOn < hops.length) measures.converged = false;
      for (const at of state.arrivals.subarray(0, state.arrived)) if (!Number.isNaN(at)) this.endUse(at);
      while (state.taken < hops.length) {
        const index = state.taken;
        const { message } = this.nextRoute(dump);
        if (index < state.arrived) ledger.abandon(message, edge.to, 'unchecked');
        else ledger.lose(message, !isUp ? 'route-broken' : index < state.sent ? 'in-flight' : 'unsent');
      }
    });
  }

  stateEvents(): TraceEvent[] {
    return this.states.flatMap(({ begun }, dump) => (begun ? this.eventOf(dump) : []));
  }

  private take(dump: number): void {
    const { plan, links, signing } = this.context;
    const { edge, firstPrefix } = this.dumps[dump]!;
    const state = this.states[dump]!;
    while (state.taken < state.arrived && state.taken - state.verified < plan.scenario.queueMessages) {
      const prefix = firstPrefix + state.taken;
      const arrivedAt = state.arrivals[state.taken]!;
      const { message, path } = this.nextRoute(dump);
      const phases = noPhases();
      phases.sign = signing.priced(edge.from, signing.signWork(path.length)).ns;
      phases.network = links.sendingNs(signing.updateBytes(path.length)) + links.delayNs;
      const route: BgpRoute = {
        prefix,
        path,
        edge: edge.id,
        message,
        phases: withElapsed(phases, 'wait', arrivedAt - message.createdAt),
        bytes: signing.seal(path.length, () => signing.genuine(prefix, path, edge.to)),
        verified: false,
      };
      this.receive(edge.to, { prefix, edge: edge.id, route, serial: 0, heldNs: 0, newKeys: 0, dump });
    }
  }

  /** The routes that cannot be sent take the dump's last prefixes. */
  private loseTooLong(dump: number): void {
    const { plan, ledger, signing, measures } = this.context;
    let index = this.dumps[dump]!.hops.length;
    for (const hops of plan.dumps[dump]!.hops) {
      if (signing.fits(hops)) continue;
      ledger.lose(this.expectRoute(dump, index++, hops).message, 'too-long');
      measures.counts.tooLong++;
    }
  }

  /** Generates a route, and enters it in the ledger. */
  private expectRoute(dump: number, index: number, hops: number): SyntheticRoute {
    const { plan, ledger, signing } = this.context;
    const { at, edge, stream, firstPrefix } = this.dumps[dump]!;
    const path = drawPath(plan, this.states[dump]!.random, hops, edge.from);
    const prefix = firstPrefix + index;
    const payload = signing.messageFor(prefix, path, edge.to);
    const message = { id: ledger.nextId(), stream, createdAt: at, title: prefixText(prefix), payload };
    ledger.expect(message, plan.streams[stream]!.receivers);
    return { message, path };
  }

  /** Generates the next route, and tells the ledger how far it has got. */
  private nextRoute(dump: number): SyntheticRoute {
    const { ledger, signing } = this.context;
    const { edge, hops } = this.dumps[dump]!;
    const state = this.states[dump]!;
    const index = state.taken++;
    const { message, path } = this.expectRoute(dump, index, hops[index]!);
    if (index < state.sent) {
      const authenticator = { header: 0, size: signing.signer.size(path.length) };
      const bytes = signing.updateBytes(path.length);
      ledger.sent({ message, authenticator, phases: noPhases() }, framesFor(bytes), onWire(bytes));
    }
    if (index < state.arrived) ledger.arrived(message, edge.to);
    return { message, path };
  }

  private endUse(arrivedAt: Ns): void {
    const { signing, measures, clock } = this.context;
    if (signing.verifies === 'lazy') endUse(measures.unverified, clock.now - arrivedAt);
  }

  private isShown(dump: number, count: number): boolean {
    const routes = this.dumps[dump]!.hops.length;
    return count % Math.ceil(routes / MOST_PROGRESS_EVENTS) === 0 || count === routes;
  }

  private show(dump: number, count: number): void {
    const { observe } = this.context;
    if (observe && this.isShown(dump, count)) observe(this.eventOf(dump));
  }

  private eventOf(dump: number): TraceEvent {
    const { now } = this.context.clock;
    const { edge, hops } = this.dumps[dump]!;
    const { arrived, verified } = this.states[dump]!;
    return {
      type: 'dump',
      ...instant(now),
      node: edge.from,
      to: edge.to,
      routes: hops.length,
      arrived,
      verified,
    };
  }
}
