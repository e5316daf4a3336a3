// The synthetic paths of a dump's routes. All their signers but the last are outside the graph.
import { randomStream, uniform, type Random } from '../../engine/random.ts';
import type { AsGraph } from '../../net/as/graph.ts';
import { LONGEST_DUMPED_PATH, type Bgpsec } from './params.ts';

/** One plus a binomial count, so that the mean is `dumpHops`. */
export function drawHops({ seed, dumpRoutes, dumpHops }: Bgpsec, dump: number): Uint8Array {
  const random = randomStream(seed, 'dumped path lengths', dump);
  const trials = LONGEST_DUMPED_PATH - 1;
  return new Uint8Array(dumpRoutes).map(() => {
    let hops = 1;
    for (let i = 0; i < trials; i++) if (trials * uniform(random) < dumpHops - 1) hops++;
    return hops;
  });
}

/** Any AS is as likely an origin as any other. As u⁴ picks the ASes on the way, 1% of them make a third of the hops. */
export function drawPath(
  { graph, scenario }: { graph: AsGraph; scenario: Bgpsec },
  random: Random,
  hops: number,
  sender: number,
): number[] {
  const path: number[] = [];
  while (path.length < hops - 1) {
    const u = uniform(random);
    const node = graph.asns.length + Math.floor(scenario.dumpAses * (path.length === 0 ? u : (u * u) ** 2));
    if (!path.includes(node)) path.push(node);
  }
  path.push(sender);
  return path;
}
