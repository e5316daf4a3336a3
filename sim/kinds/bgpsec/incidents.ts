// Resolves the interventions. It looks up the ASes that they name, and chooses those that they leave out.
import { greatest, maxIndex } from 'd3-array';
import { InputError, KeyError, under } from '../../base/input-error.ts';
import { number } from '../../base/wording.ts';
import { fromMs, fromS, type Ns } from '../../engine/time.ts';
import { CUSTOMER, edgesTo, PROVIDER, type AsGraph, type Edge } from '../../net/as/graph.ts';
import { trafficEnd } from '../../run/common-params.ts';
import { drawHops } from './dumped-paths.ts';
import { USUAL_FLOOD, type Bgpsec, type Intervention } from './params.ts';

const MOST_EXTRA_UPDATES = 1_000_000;

export interface PrefixAnnouncement {
  at: Ns;
  owner: number;
  stream: number;
}

export interface Dump {
  at: Ns;
  edge: Edge;
  stream: number;
  firstPrefix: number;
  /** By route, the number of ASes that have signed it when it arrives. */
  hops: Uint8Array;
}

export interface Hijack {
  kind: 'forge' | 'tamper' | 'replay' | 'compromise';
  node: number;
  prefix: number;
  /** With this, `tamper` flips a bit of what the owner signed, and leaves the path as long as it is. */
  bit?: number;
}

export interface Flooding {
  kind: 'flood';
  edge: Edge;
  prefix: number;
  gapNs: Ns;
  until: Ns;
}

export type Incident = Hijack | Flooding | { kind: 'fail-link'; edge: Edge; dump?: number };

/** Goes through the interventions in order of time, since each finds the links that earlier ones left. */
class Planner {
  readonly dumps: Dump[] = [];
  private readonly failed = new Set<number>();
  private extraUpdates = 0;

  constructor(
    private readonly scenario: Bgpsec,
    private readonly graph: AsGraph,
    private readonly announcements: PrefixAnnouncement[],
    private readonly streamOn: (edge: Edge) => number,
  ) {}

  plan(wanted: Intervention): Incident {
    const { kind, neighbor, bit, perS = USUAL_FLOOD.perS, forMs = USUAL_FLOOD.forMs } = wanted;
    if (neighbor !== undefined && kind !== 'flood' && kind !== 'fail-link')
      throw new KeyError(['neighbor'], `only fail-link or flood takes this, not ${kind}`);
    if (neighbor !== undefined && wanted.as === undefined) throw new KeyError(['as'], 'is missing');
    const at = fromS(wanted.atS);
    const named = wanted.as === undefined ? undefined : this.nodeOf(wanted.as);
    if (kind === 'fail-link')
      return this.failure(at, this.linkOf(named ?? this.defaultFailingAs(), neighbor));

    const prefix = this.announcements.findLastIndex((announcement) => announcement.at <= at);
    const { owner } = this.announcements[prefix]!;
    const node = named ?? this.defaultAdversary(owner);
    const [who, whose] = [node, owner].map((one) => `AS ${this.graph.asns[one]!}`) as [string, string];
    if (node === owner) throw new KeyError(['as'], `${who} owns the latest prefix; choose another adversary`);
    if (kind === 'tamper' && bit === undefined && this.graph.out[node]!.some(({ to }) => to === owner))
      throw new KeyError(
        ['as'],
        `${who} is next to the latest prefix’s owner, ${whose}, so it has no path to shorten`,
      );
    if (kind !== 'flood') return { kind, node, prefix, bit };
    this.allow((perS * forMs) / 1000);
    const until = Math.min(at + fromMs(forMs), trafficEnd(this.scenario));
    return { kind, edge: this.linkOf(node, neighbor), prefix, gapNs: fromS(1 / perS), until };
  }

  /** The customer is sent the table of another provider, or failing that of a peer or a customer. */
  private failure(at: Ns, edge: Edge): Incident {
    this.failed.add(edge.id >> 1);
    const left = this.liveEdges(edge.relation === CUSTOMER ? edge.to : edge.from);
    const { dumpRoutes, announcements } = this.scenario;
    if (left.length === 0 || dumpRoutes === 0) return { kind: 'fail-link', edge };
    const inward = this.graph.edges[greatest(left, ({ relation }) => relation)!.id ^ 1]!;
    const dump = this.dumps.length;
    const firstPrefix = announcements + dump * this.allow(dumpRoutes);
    this.dumps.push({
      at,
      edge: inward,
      stream: this.streamOn(inward),
      firstPrefix,
      hops: drawHops(this.scenario, dump),
    });
    return { kind: 'fail-link', edge, dump };
  }

  /**
   * Chooses the AS that loses a link. It prefers one with a second provider, and with a single customer to pass its
   * table on to.
   */
  private defaultFailingAs(): number {
    const scores = this.graph.out.map((_, node) => {
      const edges = this.liveEdges(node);
      const customers = edgesTo(edges, CUSTOMER).length;
      const spare = edgesTo(edges, PROVIDER).length > 1;
      return 4 * Number(spare) + Math.min(2, edges.length) + (customers > 0 ? 1 / customers : 0);
    });
    return maxIndex(scores);
  }

  /**
   * Providers prefer a customer's route, so an adversary attracts most traffic if it has many providers and is not next
   * to the owner.
   */
  private defaultAdversary(owner: number): number {
    const near = new Set(this.graph.out[owner]!.map(({ to }) => to));
    const scores = this.graph.out.map((_, node) =>
      node === owner ? -2 : near.has(node) ? -1 : edgesTo(this.liveEdges(node), PROVIDER).length,
    );
    return maxIndex(scores);
  }

  /** If no neighbour is named, this returns the link to the node's best connected provider. */
  private linkOf(node: number, neighbor: number | undefined): Edge {
    const { asns } = this.graph;
    const edges = this.liveEdges(node).filter(({ to }) => neighbor === undefined || asns[to] === neighbor);
    if (edges.length > 0) return greatest(edges, ({ relation }) => relation)!;
    throw new InputError(
      `by then AS ${asns[node]!} has no link ${neighbor === undefined ? 'left' : `to AS ${neighbor}`}`,
    );
  }

  private liveEdges(node: number): Edge[] {
    return this.graph.out[node]!.filter(({ id }) => !this.failed.has(id >> 1));
  }

  private nodeOf(asn: number): number {
    const node = this.graph.asns.indexOf(asn);
    if (node < 0) throw new KeyError(['as'], `the graph has no AS ${asn}`);
    return node;
  }

  private allow(updates: number): number {
    if ((this.extraUpdates += updates) <= MOST_EXTRA_UPDATES) return updates;
    throw new InputError(`a run’s dumps and floods may hold ${number(MOST_EXTRA_UPDATES)} updates in all`);
  }
}

export function planIncidents(...inputs: ConstructorParameters<typeof Planner>) {
  const planner = new Planner(...inputs);
  const incidents: Incident[] = [];
  for (const [i, wanted] of [...inputs[0].interventions.entries()].sort(([, a], [, b]) => a.atS - b.atS))
    incidents[i] = under(['interventions', i], () => planner.plan(wanted));
  return { incidents, dumps: planner.dumps };
}
