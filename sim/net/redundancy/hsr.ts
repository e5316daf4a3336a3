// High-availability Seamless Redundancy: the hosts form a ring with no switches, and send each frame both ways round
// it. Every host stores and forwards, and the sender takes its multicast off the ring after the full circle.
import { ethernetOver, type LanSettings, type PortSettings } from '../ethernet/ethernet.ts';
import type { Fabric, Route, Topology } from '../ethernet/topology.ts';
import type { Cable, LanModel } from '../link.ts';
import { twoCopies } from './two-copies.ts';

/** Each link starts at the host where the one before it ends. Each network has its own copy of the ring. */
export type Ring = Pick<Topology, 'hosts' | 'links' | 'failsAt' | 'groups'>;

function oneWay({ hosts, groups }: Ring, hops: { from: number; to: number; cable: Cable }[]): Fabric {
  const places = new Map(hops.map(({ from }, place) => [from, place]));
  const networks = [...new Set(groups.map(({ network }) => network))];
  const ports = networks.flatMap((network) => hops.map((hop) => ({ ...hop, network })));
  const branches = ports.map((_, port) => [{ port }]);
  const routes = groups.map(({ source, members, network }): Route => {
    const firstPort = networks.indexOf(network) * hosts;
    const hopsTo = (host: number) => (places.get(host)! - places.get(source)! + hosts) % hosts;
    const memberSet = new Set(members);
    return {
      onward: (host) => branches[firstPort + places.get(host)!]!,
      beyond: (port) => members.filter((member) => hopsTo(member) > hopsTo(ports[port]!.from)),
      isMember: (host) => memberSet.has(host),
    };
  });
  return { ports, routes, routeOf: (group) => group };
}

export function hsr(ring: Ring, settings: LanSettings, byNetwork?: PortSettings[]): LanModel {
  const forward = ring.links.map((cable) => ({ from: cable[0], to: cable[1], cable }));
  const backward = ring.links.map((cable) => ({ from: cable[1], to: cable[0], cable })).reverse();
  return twoCopies(
    [forward, backward].map((hops) => ethernetOver(oneWay(ring, hops), ring, settings, byNetwork)),
  );
}
