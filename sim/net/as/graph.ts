// A graph of autonomous systems (ASes) and their customer, provider and peer relationships.

/** What a neighbour is to an AS, in the order in which it prefers their routes. */
export const CUSTOMER = 0;
export const PEER = 1;
export const PROVIDER = 2;
export type Relation = typeof CUSTOMER | typeof PEER | typeof PROVIDER;

/** A link between two AS numbers. Unless they are peers, `a` is the provider of `b`. */
export interface AsLink {
  a: number;
  b: number;
  peers: boolean;
}

/** One direction of a link. The other has the id `id ^ 1`. */
export interface Edge {
  id: number;
  from: number;
  to: number;
  /** What `to` is to `from`. */
  relation: Relation;
}

/** Its nodes, and each node's edges, are in order of how well connected they are, the best first. */
export interface AsGraph {
  asns: number[];
  edges: Edge[];
  out: Edge[][];
  /** 0 without a provider, and otherwise one more than the lowest provider's. */
  tiers: number[];
  /** ASes each of which is a customer of the next, and the last of the first. Empty if there are none. */
  cycle: number[];
}

export const edgesTo = (out: readonly Edge[], relation: Relation): Edge[] =>
  out.filter((edge) => edge.relation === relation);

/**
 * Assigns tiers with Kahn's algorithm. It leaves out the ASes on or below a cycle of providers, so they share the last
 * tier.
 */
function layOut(out: Edge[][]): Pick<AsGraph, 'tiers' | 'cycle'> {
  const tiers = out.map(() => 0);
  const above = out.map((edges) => edgesTo(edges, PROVIDER).length);
  const placed = [...out.keys()].filter((node) => above[node] === 0);
  let last = 0;
  for (const node of placed) {
    last = tiers[node]! + 1;
    for (const { to } of edgesTo(out[node]!, CUSTOMER)) {
      tiers[to] = last;
      if (--above[to]! === 0) placed.push(to);
    }
  }
  const climbed = new Set<number>();
  let node = above.findIndex((count) => count > 0);
  while (node >= 0 && !climbed.has(node)) {
    climbed.add(node);
    node = edgesTo(out[node]!, PROVIDER).find(({ to }) => above[to]! > 0)!.to;
  }
  const climb = [...climbed];
  return { tiers: tiers.map((tier, i) => (above[i] ? last : tier)), cycle: climb.slice(climb.indexOf(node)) };
}

/** No two links may join the same ASes. Their order, and that of two peers, makes no difference to a run. */
export function asGraph(links: readonly AsLink[]): AsGraph {
  const degrees = new Map<number, number>();
  for (const { a, b } of links) for (const asn of [a, b]) degrees.set(asn, (degrees.get(asn) ?? 0) + 1);
  const asns = [...degrees].sort(([a, ofA], [b, ofB]) => ofB - ofA || a - b).map(([asn]) => asn);
  const nodes = new Map(asns.map((asn, node) => [asn, node]));
  const edges = links.flatMap(({ a, b, peers }, link): Edge[] => {
    const [from, to] = [nodes.get(a)!, nodes.get(b)!];
    return [
      { id: 2 * link, from, to, relation: peers ? PEER : CUSTOMER },
      { id: 2 * link + 1, from: to, to: from, relation: peers ? PEER : PROVIDER },
    ];
  });
  const out = asns.map((): Edge[] => []);
  for (const edge of edges) out[edge.from]!.push(edge);
  for (const own of out) own.sort((a, b) => a.to - b.to);
  return { asns, edges, out, ...layOut(out) };
}
