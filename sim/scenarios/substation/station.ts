// The station's devices and cables. Hosts are numbered first, as the network wants, and then switches.
import type { Stream } from '../../auth/protocol.ts';
import { spanningTree, type Topology } from '../../net/ethernet/topology.ts';
import type { Substation } from './params.ts';
import type { Source } from './source.ts';

export interface Device {
  name: string;
  role: 'relay' | 'mergingUnit' | 'switch';
  /** Null at station level. */
  bay: number | null;
}

export interface StationScene {
  kind: 'substation';
  bays: number;
  devices: Device[];
  links: { ends: [number, number]; blocked: boolean }[];
  /** The longest message and authenticator that fit one frame. */
  frameBytes: number;
  /** False when a capture is replayed, whose traffic no fault can change. */
  generated: boolean;
}

export function buildStation(
  { svSubscribers, topology: shape, interventions }: Substation,
  bays: number,
  sources: Source[],
) {
  const devices: Device[] = [];
  const add = (name: string, role: Device['role'], bay: number | null) =>
    devices.push({ name, role, bay }) - 1;
  const inUse = (bay: number) =>
    sources.some((source) => source.unit === undefined || (source.bay === bay && svSubscribers === 'bay'));
  const bayList = Array.from({ length: bays }, (_, bay) => bay);
  const relays = new Map(bayList.filter(inUse).map((bay) => [bay, add(`Relay ${bay + 1}`, 'relay', bay)]));

  const units = new Map<string, number>();
  const streams = sources.map(({ name, bay, unit, maxPduBytes, payloads }): Stream => {
    const common = { name, maxPayloadBytes: maxPduBytes, essential: payloads.essential };
    if (unit === undefined) {
      const sender = relays.get(bay)!;
      return { ...common, sender, receivers: [...relays.values()].filter((relay) => relay !== sender) };
    }
    const place = `${bay + 1}${'ABCD'[unit]!}`;
    if (!units.has(place)) units.set(place, add(`MU ${place}`, 'mergingUnit', bay));
    const receiver = svSubscribers === 'bay' ? relays.get(bay)! : add(`Relay ${place}`, 'relay', null);
    return { ...common, sender: units.get(place)!, receivers: [receiver] };
  });

  const hosts = devices.length;
  const root = add('Station switch', 'switch', null);
  const switches = bayList.map((bay) => add(`Bay ${bay + 1}`, 'switch', bay));
  const ring = [root, ...switches];
  const trunks = (shape === 'ring' && bays > 1 ? ring : switches).map((node, i): [number, number] =>
    shape === 'ring' && bays > 1 ? [node, ring[(i + 1) % ring.length]!] : [root, node],
  );
  const drops = devices
    .slice(0, hosts)
    .map(({ bay }, host): [number, number] => [bay === null ? root : switches[bay]!, host]);
  const groups = streams.map(({ sender, receivers }) => ({ source: sender, members: receivers }));
  // A second group for each stream, in which its first subscriber publishes to the others.
  if (interventions.some(({ kind }) => kind === 'compromise'))
    groups.push(...streams.map(({ receivers }) => ({ source: receivers[0]!, members: receivers.slice(1) })));
  const topology: Topology = {
    hosts,
    root,
    links: [...trunks, ...drops],
    groups,
  };
  const open = new Set(spanningTree(topology));
  return {
    devices,
    streams,
    topology,
    links: topology.links.map((ends) => ({ ends, blocked: !open.has(ends) })),
  };
}
