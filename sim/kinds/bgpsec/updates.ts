// Follows an update from one router's signature to its neighbour's verdict, and records it in the ledger. In the ledger
// a message is an announcement, which is delivered to an AS when that AS first verifies a route to its prefix.
import { noPhases, withElapsed } from '../../engine/delivery.ts';
import type { Ns } from '../../engine/time.ts';
import { mayExport } from '../../net/as/policy.ts';
import { WITHHELD } from '../../run/ledger.ts';
import { about, instant } from '../../run/trace-events.ts';
import { raise } from './measures.ts';
import type { BgpsecContext } from './context.ts';
import type { RouterJob } from './routers.ts';
import type { Tables } from './tables.ts';
import { NO_EDGE, type RouteUpdate, type BgpRoute, type Update } from './update.ts';
import { framesFor, onWire, prefixText, WITHDRAWAL_BYTES } from './wire.ts';

const ARRIVED = 1;
const DELIVERED = 2;

export interface UpdatesState {
  serial: number;
  /** By prefix and node, how far the announcement has got. Finding a receiver in the ledger takes a search. */
  stages: Uint8Array[];
}

export interface UpdateEvent {
  type: 'update';
  update: Update;
}

export class Updates {
  private longestOpened = 0;

  constructor(
    private readonly context: BgpsecContext<UpdateEvent>,
    private readonly state: UpdatesState,
    private readonly tables: Tables,
  ) {}

  announce(prefix: number): void {
    const { plan, ledger, signing } = this.context;
    const { owner, stream } = plan.announcements[prefix]!;
    const payload = signing.messageFor(prefix, [owner], plan.graph.out[owner]![0]!.to);
    const message = ledger.newMessage({ stream, title: prefixText(prefix), payload });
    ledger.expect(message, plan.streams[stream]!.receivers);
    this.state.stages.push(new Uint8Array(plan.graph.asns.length));
    this.tables.add(message);
    const own = { prefix, path: [], edge: NO_EDGE, message, phases: noPhases(), verified: true };
    this.tables.pin(prefix, owner, own, 'announcement');
  }

  advertisementJob(prefix: number, edge: number): RouterJob | undefined {
    const { plan, signing } = this.context;
    const { from } = plan.graph.edges[edge]!;
    const base = this.tables.takeDue(prefix, plan.graph.edges[edge]!);
    if (base === 'withdrawal') return { does: 'advertise', prefix, edge, ns: 0 };
    return (
      base && {
        does: 'advertise',
        prefix,
        edge,
        base,
        ...signing.priced(from, signing.signWork(base.path.length + 1)),
      }
    );
  }

  sendAdvertisement({ prefix, edge, base, ns }: RouterJob & { does: 'advertise' }): void {
    const route = base && this.extended(base, edge, ns);
    this.send({ prefix, edge, route, serial: ++this.state.serial, heldNs: 0 }, base?.edge === NO_EDGE);
  }

  /** `isFirst` is true if the update's sender created the message. */
  send(update: Update, isFirst: boolean): void {
    const { plan, links, ledger, clock, signing, measures, observe } = this.context;
    const { route, edge } = update;
    const size = route ? signing.signer.size(route.path.length) : 0;
    const bytes = route ? signing.updateBytes(route.path.length) : WITHDRAWAL_BYTES;
    measures.counts[route ? 'updates' : 'withdrawals']++;
    if (route) {
      const packet = { message: route.message, authenticator: { header: 0, size }, phases: route.phases };
      ledger[isFirst ? 'sent' : 'carried'](packet, framesFor(bytes), onWire(bytes));
    } else ledger.sentControl(bytes, onWire(bytes));
    const hop = links.send(plan.graph.edges[edge]!, bytes, clock.now);
    clock.at(hop.until, { type: 'update', update });
    observe?.({ ...hop, about: route && about(route.message) });
  }

  /** Returns whether the update has arrived. It is lost if its link has failed. */
  arrive(node: number, { prefix, edge, route, serial }: Update): boolean {
    const { links, ledger, clock, signing, measures } = this.context;
    if (!links.isUp(edge)) {
      if (serial > 0) this.tables.done(prefix);
      return false;
    }
    if (!route) return true;
    route.phases = withElapsed(route.phases, 'network', clock.now - route.message.createdAt);
    if (signing.verifies !== 'never') raise(measures.backlog);
    if (route.message.attack || this.reaches(ARRIVED, prefix, node)) ledger.arrived(route.message, node);
    return true;
  }

  /** Returns whether the update has passed verification. */
  judge(node: number, { prefix, route, heldNs, dump }: RouteUpdate, ns: Ns): boolean {
    const { ledger, clock, signing, measures } = this.context;
    const { message, path } = route;
    this.show(node, route);
    const verdict = signing.verdictOn(route);
    const phases = withElapsed(route.phases, 'queue', clock.now - ns - message.createdAt);
    // One core may check the certificates while another checks the signatures.
    const held = Math.min(heldNs, phases.queue - route.phases.queue);
    phases.queue -= held;
    phases.held += held;
    phases.verify += ns;
    // A lazy router's checks delay nobody further on.
    if (signing.verifies !== 'lazy') route.phases = phases;
    if (signing.verifies !== 'never') {
      route.verified = verdict === 'ok';
      measures.backlog.now--;
    }
    if (dump !== undefined || message.attack || this.reaches(DELIVERED, prefix, node)) {
      const authenticator = { header: 0, size: signing.signer.size(path.length) };
      const result = verdict === 'ok' ? 'accepted' : 'rejected';
      ledger.judged({ message, authenticator, phases, node, result, cause: verdict }, path.length - 1);
    }
    return verdict === 'ok';
  }

  /** Records a loss at each AS that a converged prefix has not reached, because it never will. */
  close(): void {
    const { plan, ledger } = this.context;
    this.tables.all.forEach(({ message, pending, chosen, tooLong }, prefix) => {
      if (pending > 0) return;
      const unreached = plan.streams[message.stream]!.receivers.filter(
        (node) => !this.state.stages[prefix]![node],
      );
      const beyondLimit = this.reachedFrom(tooLong);
      // An attacking AS sends its own route in place of the genuine one.
      const attackers = [...chosen].filter(([, route]) => route.edge === NO_EDGE && route.message.attack);
      const behindAttacker = this.reachedFrom(
        attackers.flatMap(([node]) => plan.graph.out[node]!.map(({ id }) => id)),
      );
      for (const node of unreached) {
        const cause = beyondLimit.has(node) ? 'too-long' : behindAttacker.has(node) ? WITHHELD : 'no-route';
        ledger.lose(message, cause, [node]);
      }
    });
  }

  /** The ASes that a prefix would have gone on to, over live links, if it had been sent on these edges. */
  private reachedFrom(first: Iterable<number>): Set<number> {
    const { plan, links } = this.context;
    const { edges, out } = plan.graph;
    const onward = new Set(first);
    for (const edge of onward) {
      const learnedFrom = edges[edge ^ 1]!.relation;
      for (const { id, relation } of out[edges[edge]!.to]!)
        if (links.isUp(id) && mayExport(learnedFrom, relation)) onward.add(id);
    }
    return new Set([...onward].map((edge) => edges[edge]!.to));
  }

  private reaches(stage: number, prefix: number, node: number): boolean {
    const stages = this.state.stages[prefix]!;
    if (stages[node]! >= stage) return false;
    stages[node] = stage;
    return true;
  }

  private extended(base: BgpRoute, edge: number, ns: Ns): BgpRoute {
    const { plan, clock, signing } = this.context;
    const { from, to } = plan.graph.edges[edge]!;
    const { prefix, message, flippedBit } = base;
    const path = [...base.path, from];
    const phases = withElapsed(base.phases, 'wait', clock.now - ns - message.createdAt);
    phases.sign += ns;
    const make = () => signing.extend(base.bytes ?? null, { prefix, path, flippedBit }, to);
    const isAdversarys = base.edge === NO_EDGE && message.attack !== undefined;
    const bytes = signing.seal(path.length, make) ?? (isAdversarys ? make() : undefined);
    const verdict = bytes ? undefined : signing.verdictOn(base);
    return { prefix, path, flippedBit, edge, message, phases, bytes, verdict, verified: false };
  }

  /** If the user has opened this message, each route that is longer than all before it is signed with real bytes. */
  private show(node: number, route: BgpRoute): void {
    const { auth, clock, signing, observe } = this.context;
    const { prefix, path, message, phases } = route;
    if (!observe) return;
    if (message.id === auth.opened && !message.attack) {
      if (path.length <= this.longestOpened) return;
      this.longestOpened = path.length;
      Object.assign(route, { bytes: route.bytes ?? signing.genuine(prefix, path, node), verdict: undefined });
    }
    const { bytes } = route;
    if (!bytes) return;
    const sent = {
      message: { ...message, payload: signing.messageFor(prefix, path, node) },
      authenticator: { header: 0, size: bytes.length, bytes },
      phases,
    };
    observe({ type: 'sent', ...instant(clock.now), sent, sequence: prefix });
  }
}
