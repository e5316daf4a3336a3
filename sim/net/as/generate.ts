// A small Internet: a core in which all peer, transit ASes below it, and stubs, which have no customers.
import { clamp } from '../../base/math.ts';
import { randomStream, uniform } from '../../engine/random.ts';
import { asGraph, type AsGraph, type AsLink } from './graph.ts';

const TRANSIT_SHARE = 0.4;
const SECOND_PROVIDER = { transit: 0.6, stub: 0.35 };
const TRANSIT_PEERING = 0.4;

/** ASes are numbered from 1, and buy transit only from lower numbers, so providers form no cycle. */
export function generateGraph(ases: number, seed: number): AsGraph {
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
