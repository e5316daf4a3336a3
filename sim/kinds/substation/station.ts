// The station's devices, cables and streams. Hosts are numbered before switches, as the topology requires.
import type { Stream } from '../../auth/protocol.ts';
import type { Ns } from '../../engine/time.ts';
import { spanningTree, type Topology } from '../../net/ethernet/topology.ts';
import type { LanModel } from '../../net/link.ts';
import { instant, type TraceEvent } from '../../run/trace-events.ts';
import type { Networks } from './networks.ts';
import type { Substation } from './params.ts';
import type { ReplayedPart } from './replay.ts';
import type { StreamSource } from './source.ts';
import { coverageOf } from './stream-coverage.ts';
import type { Device, StreamRoute, Wiring } from './wiring.ts';

export interface StationScene {
  kind: 'substation';
  bays: number;
  devices: Device[];
  links: { ends: [number, number]; blocked: boolean }[];
  /** By stream. */
  routes: StreamRoute[];
  /** The longest message and authenticator that fit one frame. */
  frameBytes: number;
  /** Whether the traffic comes from a file. */
  imported: boolean;
  /** Whether it is replayed, and so has no random faults. */
  recorded: boolean;
  /** The part that is replayed, if it is. */
  part?: ReplayedPart;
  /** The bays in which a fault changes what is sent. */
  trippable: number[];
}

export interface Station {
  scenario: Substation;
  scene: StationScene;
  sources: StreamSource[];
  streams: Stream[];
  lan: LanModel;
}

export const bayEvent = (flag: 'fault' | 'breaker-open', bay: number, on: boolean, now: Ns): TraceEvent => ({
  type: 'flag',
  ...instant(now),
  flag,
  place: bay,
  on,
});

export function buildStation(
  { topology: shape, interventions, startUtc }: Substation,
  { bays, hosts, routes }: Wiring,
  sources: StreamSource[],
  { layout }: Networks,
) {
  const streams = sources.map((source, i): Stream => {
    const { name, maxPduBytes, payloads } = source;
    const { sender, receivers, isAssumed } = routes[i]!;
    const coverage = { essential: payloads.essential, ...coverageOf(source, Date.parse(startUtc)) };
    return {
      name,
      maxPayloadBytes: maxPduBytes,
      ...coverage,
      sender,
      receivers,
      hasAssumedReceivers: isAssumed,
    };
  });

  const devices = [...hosts];
  const addSwitch = (name: string, bay: number | null) => devices.push({ name, role: 'switch', bay }) - 1;
  const root = addSwitch('Station switch', null);
  const switches = Array.from({ length: bays }, (_, bay) => addSwitch(`Bay ${bay + 1}`, bay));
  const ring = [root, ...switches];
  const trunks = (shape === 'ring' && bays > 1 ? ring : switches).map((node, i): [number, number] =>
    shape === 'ring' && bays > 1 ? [node, ring[(i + 1) % ring.length]!] : [root, node],
  );
  const drops = hosts.map(({ bay }, host): [number, number] => [bay === null ? root : switches[bay]!, host]);
  const groups: Topology['groups'] = routes.map(({ sender, receivers, hops }, stream) => ({
    source: sender,
    members: receivers,
    hops,
    network: layout?.ofStream[stream],
  }));
  // A second group for each stream, in which its first subscriber publishes to the others.
  if (interventions.some(({ kind }) => kind === 'compromise'))
    groups.push(
      ...groups.map(({ members, network }) => ({ source: members[0]!, members: members.slice(1), network })),
    );
  const topology: Topology = {
    hosts: hosts.length,
    root,
    links: [...trunks, ...drops],
    groups,
    networks: layout?.ofHost,
  };
  const open = new Set(spanningTree(topology));
  return {
    devices,
    streams,
    topology,
    links: topology.links.map((ends) => ({ ends, blocked: !open.has(ends) })),
  };
}
