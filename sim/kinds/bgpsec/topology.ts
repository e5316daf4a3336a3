// The AS graph of a scenario: generated, or from a file.
import { under } from '../../base/input-error.ts';
import { clamp } from '../../base/math.ts';
import { randomStream, uniform } from '../../engine/random.ts';
import { asGraph, type AsGraph, type AsLink } from '../../net/as/graph.ts';
import { holding, type Attachments } from '../../run/attachments.ts';
import type { Bgpsec } from './params.ts';

/** A few times as long as a hub needs to sign an update for one neighbour. */
const SECONDS_PER_NEIGHBOR = 0.04;
const LINKS_WORTH_TWO_ANNOUNCEMENTS = 100_000;

/** An announcement takes about as long as the best connected AS needs to sign it for all its neighbours. */
export function keysForGraph({ out, edges }: AsGraph) {
  const spanS = clamp(Math.ceil(SECONDS_PER_NEIGHBOR * out[0]!.length), 2, 1200);
  const announcements = edges.length / 2 > LINKS_WORTH_TWO_ANNOUNCEMENTS ? 1 : 2;
  return {
    announcements,
    durationS: announcements * spanS,
    drainS: spanS,
    deadlineMs: Math.min(60_000, 500 * spanS),
  };
}

const TRANSIT_SHARE = 0.4;
const SECOND_PROVIDER = { transit: 0.6, stub: 0.35 };
const TRANSIT_PEERING = 0.4;

/**
 * A small Internet: a core in which all ASes peer, transit ASes below it, and stubs, which have no customers. ASes are
 * numbered from 1, and buy transit only from lower numbers, so providers form no cycle.
 */
function generateGraph(ases: number, seed: number): AsGraph {
  const random = randomStream(seed, 'AS graph');
  const between = (first: number, last: number) => first + Math.floor(uniform(random) * (last - first + 1));
  const core = clamp(Math.round(Math.sqrt(ases) / 2), 2, 12);
  const lastTransit = Math.max(core + 1, Math.round(TRANSIT_SHARE * ases));
  const links = new Map<number, AsLink>();
  const join = (a: number, b: number, peers: boolean) => {
    if (!links.has(a * ases + b)) links.set(a * ases + b, { a, b, peers });
  };
  for (let b = 2; b <= core; b++) for (let a = 1; a < b; a++) join(a, b, true);
  for (let asn = core + 1; asn <= ases; asn++) {
    const isStub = asn > lastTransit;
    // Providers come from the first half of those before, which keeps the hierarchy about log₂ n deep at most.
    const provider = () =>
      isStub ? between(core + 1, lastTransit) : between(1, Math.max(core, Math.floor(asn / 2)));
    join(provider(), asn, false);
    if (uniform(random) < SECOND_PROVIDER[isStub ? 'stub' : 'transit']) join(provider(), asn, false);
    if (!isStub && asn > core + 1 && uniform(random) < TRANSIT_PEERING)
      join(between(Math.max(core, Math.floor(asn / 2)) + 1, asn - 1), asn, true);
  }
  return asGraph([...links.values()]);
}

export function topologyOf({ topology, ases, seed }: Bgpsec, attachments: Attachments) {
  if (topology === undefined) return { graph: generateGraph(ases, seed), notes: [] };
  return under(['topology'], () => holding('map of AS relationships', attachments.get(topology)!));
}
