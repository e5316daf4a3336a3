// The parts of a BGPsec scenario that all lanes share: the graph, the announcements and the resolved interventions.
import { KeyError } from '../../base/input-error.ts';
import { number } from '../../base/wording.ts';
import { randomStream, uniform } from '../../engine/random.ts';
import { fromS } from '../../engine/time.ts';
import type { Stream } from '../../auth/protocol.ts';
import { CUSTOMER, edgesTo, type AsGraph } from '../../net/as/graph.ts';
import { reachedFrom } from '../../net/as/policy.ts';
import { trafficEnd } from '../../run/common-params.ts';
import { planIncidents, type PrefixAnnouncement } from './incidents.ts';
import type { Bgpsec } from './params.ts';
import { signedBytes } from './wire.ts';

/** Every router keeps each neighbour's route to each prefix, in each lane. */
const MOST_ANNOUNCEMENTS_TIMES_LINKS = 1_000_000;
const PREFIX_BYTES = 3;

export type BgpsecPlan = ReturnType<typeof planBgpsec>;

/** Nodes past the graph's are the ASes of dumped routes, which have private numbers. */
export const asnOf = ({ asns }: AsGraph, node: number): number => asns[node] ?? 4_200_000_000 + node;

export const nameOf = (graph: AsGraph, node: number): string => `AS ${asnOf(graph, node)}`;

export function planBgpsec(scenario: Bgpsec, graph: AsGraph) {
  const links = graph.edges.length / 2;
  const most = Math.floor(MOST_ANNOUNCEMENTS_TIMES_LINKS / links);
  if (scenario.announcements > most)
    throw new KeyError(['announcements'], `a graph of ${number(links)} links allows at most ${most}`);

  const streams: Stream[] = [];
  const streamOf = (name: string, sender: number, receivers: () => number[]) => {
    const known = streams.findIndex((stream) => stream.name === name);
    if (known >= 0) return known;
    const essential = { bits: 8 * PREFIX_BYTES, of: (payload: Uint8Array) => payload.slice(-PREFIX_BYTES) };
    return (
      streams.push({ name, sender, receivers: receivers(), maxPayloadBytes: signedBytes(1), essential }) - 1
    );
  };

  const nodes = [...graph.out.keys()];
  const stubs = nodes.filter((node) => edgesTo(graph.out[node]!, CUSTOMER).length === 0);
  const owners = stubs.length > 0 ? stubs : nodes;
  const random = randomStream(scenario.seed, 'announcements');
  const announcements = Array.from({ length: scenario.announcements }, (_, i): PrefixAnnouncement => {
    const owner = owners[Math.floor(uniform(random) * owners.length)]!;
    const at = Math.floor((trafficEnd(scenario) * i) / scenario.announcements);
    return { at, owner, stream: streamOf(nameOf(graph, owner), owner, () => reachedFrom(graph, owner)) };
  });
  const { incidents, dumps } = planIncidents(scenario, graph, announcements, ({ from, to }) =>
    streamOf(`table of ${nameOf(graph, from)} for ${nameOf(graph, to)}`, from, () => [to]),
  );
  return {
    scenario,
    graph,
    /** By prefix. */
    announcements,
    /** In the order of the scenario's interventions. */
    incidents,
    dumps,
    streams,
    endNs: trafficEnd(scenario) + fromS(scenario.drainS),
  };
}
