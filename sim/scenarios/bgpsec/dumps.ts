// Table dumps. A neighbour signs its routes one after another; the router verifies each, and signs it for each of
// its customers. A route that waits is only a count or an arrival time, so 300,000 of them fit a checkpoint.
import type { Message } from '../../auth/protocol.ts';
import { noPhases } from '../../engine/delivery.ts';
import { randomStream, uniform, type Random } from '../../engine/random.ts';
import type { Ns } from '../../engine/time.ts';
import { CUSTOMER, edgesTo } from '../../net/as/graph.ts';
import type { Mark } from '../marks.ts';
import type { Internet } from './internet.ts';
import { endUse, raise, recovered } from './measures.ts';
import type { Parts } from './parts.ts';
import type { Job } from './routers.ts';
import { spent, type Announcing, type Route } from './update.ts';
import { framesFor, onWire, prefixText, updateBytes } from './wire.ts';

const MOST_MARKS = 1000;
const ARRIVALS_DROPPED_AT_ONCE = 4096;

export interface DumpState {
  begun: boolean;
  customers: number;
  /** How many routes have reached each stage. One is taken in hand when there is room in the router's queue. */
  sent: number;
  arrived: number;
  taken: number;
  verified: number;
  passedOn: number;
  /** Of the latest routes to arrive, which include all that are not in hand yet. */
  arrivals: Ns[];
  /** By prefix, the arrivals of those in hand. */
  inHand: Map<number, Ns>;
  random: Random;
}

export interface DumpEvent {
  type: 'dumped';
  dump: number;
}

export const newDumpStates = ({ dumps, scenario }: Internet): DumpState[] =>
  dumps.map((_, dump) => ({
    begun: false,
    customers: 0,
    sent: 0,
    arrived: 0,
    taken: 0,
    verified: 0,
    passedOn: 0,
    arrivals: [],
    inHand: new Map(),
    random: randomStream(scenario.seed, 'dumped paths', dump),
  }));

export class Dumps {
  constructor(
    private readonly parts: Parts<DumpEvent>,
    private readonly states: DumpState[],
    private readonly receive: (node: number, update: Announcing) => void,
  ) {}

  begin(dump: number): void {
    const { plan, links } = this.parts;
    const { edge } = plan.dumps[dump]!;
    const customers = edgesTo(plan.graph.out[edge.to]!, CUSTOMER);
    const state = this.states[dump]!;
    state.begun = true;
    state.customers = customers.filter(({ id, to }) => to !== edge.from && links.isUp(id)).length;
    this.show(dump, 0);
  }

  /** The sender gets no further ahead than the link can take. */
  sending(node: number): Job | undefined {
    const { plan, links, signing, clock } = this.parts;
    for (let dump = 0; dump < this.states.length; dump++) {
      const { edge, hops } = plan.dumps[dump]!;
      const { begun, sent } = this.states[dump]!;
      if (edge.from !== node || !begun || sent === hops.length || !links.isUp(edge.id)) continue;
      const ns = Math.max(signing.signNs(node, hops[sent]!), links.freeAt(edge.id) - clock.now);
      return { does: 'dump', dump, ns };
    }
    return undefined;
  }

  signed(dump: number): void {
    const { plan, links, clock, measures } = this.parts;
    const { edge, hops } = plan.dumps[dump]!;
    const bytes = this.bytesOf(hops[this.states[dump]!.sent++]!);
    measures.counts.updates++;
    clock.at(links.send(edge.id, bytes, clock.now), { type: 'dumped', dump });
  }

  arrive(dump: number): void {
    const { plan, links, clock, signing, measures } = this.parts;
    if (!links.isUp(plan.dumps[dump]!.edge.id)) return;
    const state = this.states[dump]!;
    state.arrivals.push(clock.now);
    if (signing.verifies !== 'never') raise(measures.backlog);
    if (signing.verifies === 'lazy') raise(measures.unverified);
    this.show(dump, ++state.arrived);
    this.take(dump);
  }

  verified(dump: number, prefix: number): void {
    const state = this.states[dump]!;
    this.endUse(state.inHand.get(prefix)!);
    state.inHand.delete(prefix);
    this.show(dump, ++state.verified);
    this.take(dump);
  }

  /** Priced as one job, and followed no further. */
  passing(node: number): Job | undefined {
    const { plan, signing } = this.parts;
    for (let dump = 0; dump < this.states.length; dump++) {
      const { edge, hops } = plan.dumps[dump]!;
      const { arrived, verified, passedOn, customers } = this.states[dump]!;
      if (edge.to === node && passedOn < (signing.verifies === 'lazy' ? arrived : verified))
        return { does: 'pass-on', dump, ns: customers * signing.signNs(node, hops[passedOn]! + 1) };
    }
    return undefined;
  }

  passed(dump: number): void {
    const { plan, clock, measures } = this.parts;
    this.states[dump]!.passedOn++;
    recovered(measures, clock.now - plan.dumps[dump]!.at);
  }

  /** Gives an outcome to each route that never came to hand. */
  close(): void {
    const { plan, links, ledger, measures } = this.parts;
    this.states.forEach((state, dump) => {
      const { edge, hops } = plan.dumps[dump]!;
      const isUp = links.isUp(edge.id);
      if (isUp && state.passedOn < hops.length) measures.converged = false;
      for (const arrivedAt of state.inHand.values()) this.endUse(arrivedAt);
      while (state.taken < hops.length) {
        const { message, arrivedAt } = this.nextRoute(dump);
        if (arrivedAt === undefined)
          ledger.lose(message, !isUp ? 'route-broken' : state.taken > state.sent ? 'unsent' : 'in-flight');
        else {
          this.endUse(arrivedAt);
          ledger.abandon(message, edge.to, 'unchecked');
        }
      }
    });
  }

  marks(): Mark[] {
    return this.states.flatMap(({ begun }, dump) => (begun ? this.markOf(dump) : []));
  }

  private take(dump: number): void {
    const { plan, links, signing } = this.parts;
    const { edge, firstPrefix } = plan.dumps[dump]!;
    const state = this.states[dump]!;
    while (state.taken < state.arrived && state.inHand.size < plan.scenario.queueMessages) {
      const prefix = firstPrefix + state.taken;
      const { message, path, arrivedAt } = this.nextRoute(dump);
      const phases = noPhases();
      phases.sign = signing.signNs(edge.from, path.length);
      phases.network = links.sendingNs(this.bytesOf(path.length)) + links.delayNs;
      const route: Route = {
        prefix,
        path,
        edge: edge.id,
        message,
        phases: spent({ phases, message }, 'wait', arrivedAt!),
        bytes: signing.seal(path.length, () => signing.genuine(prefix, path, edge.to)),
        verified: false,
      };
      state.inHand.set(prefix, arrivedAt!);
      this.receive(edge.to, { prefix, edge: edge.id, route, serial: 0, heldNs: 0, dump });
    }
    const waiting = state.arrived - state.taken;
    if (state.arrivals.length > waiting + ARRIVALS_DROPPED_AT_ONCE)
      state.arrivals.splice(0, state.arrivals.length - waiting);
  }

  /** Makes up the next route, and enters it in the ledger as far as it has got. */
  private nextRoute(dump: number): { message: Message; path: number[]; arrivedAt?: Ns } {
    const { plan, ledger, signing } = this.parts;
    const { at, edge, stream, firstPrefix, hops } = plan.dumps[dump]!;
    const state = this.states[dump]!;
    const index = state.taken++;
    const path = this.drawPath(state.random, hops[index]!, edge.from);
    const prefix = firstPrefix + index;
    const payload = signing.messageFor(prefix, path, edge.to);
    const message = { id: ledger.nextId(), stream, createdAt: at, title: prefixText(prefix), payload };
    ledger.expect(message, plan.streams[stream]!.receivers);
    if (index < state.sent) {
      const authenticator = { header: 0, size: signing.signer.size(path.length) };
      const bytes = this.bytesOf(path.length);
      ledger.sent({ message, authenticator, phases: noPhases() }, framesFor(bytes), onWire(bytes));
    }
    if (index >= state.arrived) return { message, path };
    ledger.arrived(message, edge.to);
    return { message, path, arrivedAt: state.arrivals.at(index - state.arrived) };
  }

  /** Any AS is as likely an origin as any other. As u⁴ picks the ASes on the way, 1% of them make a third of the hops. */
  private drawPath(random: Random, hops: number, sender: number): number[] {
    const { graph, scenario } = this.parts.plan;
    const path: number[] = [];
    while (path.length < hops - 1) {
      const u = uniform(random);
      const node = graph.asns.length + Math.floor(scenario.dumpAses * (path.length === 0 ? u : (u * u) ** 2));
      if (!path.includes(node)) path.push(node);
    }
    path.push(sender);
    return path;
  }

  private bytesOf(hops: number): number {
    return updateBytes(hops, this.parts.signing.signer.size(hops));
  }

  private endUse(arrivedAt: Ns): void {
    const { signing, measures, clock } = this.parts;
    if (signing.verifies === 'lazy') endUse(measures.unverified, clock.now - arrivedAt);
  }

  private show(dump: number, count: number): void {
    const { observe, plan } = this.parts;
    if (!observe) return;
    const routes = plan.dumps[dump]!.hops.length;
    if (count % Math.ceil(routes / MOST_MARKS) === 0 || count === routes) observe(this.markOf(dump));
  }

  private markOf(dump: number): Mark {
    const { now } = this.parts.clock;
    const { edge, hops } = this.parts.plan.dumps[dump]!;
    const { arrived, verified } = this.states[dump]!;
    return {
      type: 'dump',
      from: now,
      until: now,
      node: edge.from,
      to: edge.to,
      routes: hops.length,
      arrived,
      verified,
    };
  }
}
