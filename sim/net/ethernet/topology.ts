// The paths that multicast frames take through a switched network.
import { least } from 'd3-array';
import type { Ns } from '../../engine/time.ts';
import type { Cable } from '../link.ts';

export interface Topology {
  /** Nodes below this number are hosts, and the rest are switches. */
  hosts: number;
  /** The root of the spanning tree. */
  root: number;
  links: Cable[];
  /** When each link that fails does so. It then stays down. */
  failsAt?: Map<Cable, Ns>;
  /** A group with `hops` crosses that many switches, whatever the tree: see `forwarding`. */
  groups: { source: number; members: number[]; hops?: number; network?: number }[];
  /**
   * By host, the networks to which it has a cable. Each network, numbered from 0, has its own copy of the links,
   * and a group travels on one. Without this, there is only network 0.
   */
  networks?: number[][];
}

/** One direction of a link. */
export interface Port {
  from: number;
  to: number;
  /** 0 if it is left out. */
  network?: number;
  cable?: Cable;
  /** Set if the port is blocked until then. */
  opensAt?: Ns;
}

/** The way that one group's frames take. */
export interface Route {
  onward(node: number): readonly { port: number }[];
  /** The members that a frame misses if it is lost at this port. */
  beyond(port: number): readonly number[];
  /** Only on a ring, where hosts pass frames on: whether this host also takes a copy. */
  isMember?(host: number): boolean;
}

/** A network's ports, and the routes through them. */
export interface Fabric {
  ports: Port[];
  routes: Route[];
  /** The index of the route for a frame that is sent at this time. */
  routeOf(group: number, now: Ns): number;
}

/** For one group, each node's onward ports, with the members that lie beyond each. */
type Branches = Map<number, { port: number; members: number[] }[]>;

/** The links that stay open once a spanning tree, of shortest paths from the root, has broken every loop. */
export function spanningTree({ root, links }: Pick<Topology, 'root' | 'links'>): Cable[] {
  const reached = new Set([root]);
  const open: Cable[] = [];
  for (const node of reached) {
    for (const link of links) {
      const other = link[0] === node ? link[1] : link[0];
      if (!link.includes(node) || reached.has(other)) continue;
      reached.add(other);
      open.push(link);
    }
  }
  return open;
}

/**
 * When a spanning tree has healed a failure in a ring, and which link it has unblocked. A network has at most one
 * ring, so this happens at most once.
 */
export function recovery({ root, links, failsAt }: Topology, recoveryNs: Ns) {
  const open = spanningTree({ root, links });
  const without = (failed: Cable) => links.filter((link) => link !== failed);
  const inRing = links.filter(
    (link) => failsAt?.has(link) && spanningTree({ root, links: without(link) }).length === open.length,
  );
  const failed = least(inRing, (link) => failsAt!.get(link));
  if (!failed || !open.includes(failed)) return undefined;
  const unblocked = links.find((link) => !open.includes(link))!;
  return { at: failsAt!.get(failed)! + recoveryNs, links: without(failed), unblocked };
}

const routeAlong = (branches: Branches): Route => ({
  onward: (node) => branches.get(node)!,
  beyond: (port) => [...branches.values()].flat().find((branch) => branch.port === port)!.members,
});

/** Frames follow the spanning tree and, once it has recovered from a failure, the new tree. */
export function switchedFabric(topology: Topology, flood: boolean, recoveryNs: Ns): Fabric {
  const { ports, groups } = forwarding(topology, flood);
  const healed = recovery(topology, recoveryNs);
  if (!healed) return { ports, routes: groups.map(routeAlong), routeOf: (group) => group };

  const keyOf = ({ from, to, network = 0 }: Port) => `${from} ${to} ${network}`;
  const places = new Map(ports.map((port, i) => [keyOf(port), i]));
  const later = forwarding({ ...topology, links: healed.links }, flood);
  const moved = later.ports.map(
    (port) => places.get(keyOf(port)) ?? ports.push({ ...port, opensAt: healed.at }) - 1,
  );
  for (const branches of later.groups)
    for (const branch of [...branches.values()].flat()) branch.port = moved[branch.port]!;
  return {
    ports,
    routes: [...groups, ...later.groups].map(routeAlong),
    routeOf: (group, now) => (now < healed.at ? group : groups.length + group),
  };
}

/**
 * Flooding switches send a frame to every port; filtering ones only toward the group's members.
 * A group with `hops` shares each host's own cable with the others. Between them it takes no trunk, but a
 * line of further switches that all such groups share.
 */
function forwarding(topology: Topology, flood: boolean): { ports: Port[]; groups: Branches[] } {
  const ports = spanningTree(topology).flatMap((cable): Port[] => [
    { from: cable[0], to: cable[1], cable },
    { from: cable[1], to: cable[0], cable },
  ]);
  const portsOf = new Map<number, number[]>();
  ports.forEach(({ from }, port) => portsOf.set(from, [...(portsOf.get(from) ?? []), port]));

  const line = { port: ports.length, node: Math.max(...portsOf.keys()) + 1 };
  const drops = ports.flatMap(({ to }, port) => (to < topology.hosts ? { port, to } : []));
  const longest = Math.max(1, ...topology.groups.map(({ hops = 1 }) => hops));
  for (let i = 1; i < longest; i++) ports.push({ from: line.node + i - 1, to: line.node + i });

  function alongLine(source: number, members: number[], hops: number): Branches {
    const branches: Branches = new Map();
    let node = source;
    for (const port of [
      portsOf.get(source)![0]!,
      ...Array.from({ length: hops - 1 }, (_, i) => line.port + i),
    ]) {
      branches.set(node, [{ port, members }]);
      node = ports[port]!.to;
    }
    const last = drops.filter(({ to }) => members.includes(to) || (flood && to !== source));
    return branches.set(
      node,
      last.map(({ port, to }) => ({ port, members: members.includes(to) ? [to] : [] })),
    );
  }

  const groups = topology.groups.map(({ source, members, hops }) => {
    if (hops !== undefined) return alongLine(source, members, hops);
    const branches: Branches = new Map();
    const membersFrom = (node: number, previous: number): number[] => {
      const onward = portsOf
        .get(node)!
        .filter((port) => ports[port]!.to !== previous)
        .map((port) => ({ port, members: membersFrom(ports[port]!.to, node) }));
      branches.set(node, flood ? onward : onward.filter((branch) => branch.members.length > 0));
      return [...(members.includes(node) ? [node] : []), ...onward.flatMap((branch) => branch.members)];
    };
    membersFrom(source, -1);
    return branches;
  });
  return topology.networks ? onOwnNetworks(topology, ports, groups) : { ports, groups };
}

/**
 * Moves each group to the ports of its network. A member that has no cable to that network is reached over its first
 * cable.
 */
function onOwnNetworks(topology: Topology, shared: Port[], groups: Branches[]) {
  const ports: Port[] = [];
  const places = new Map<number, number>();
  function portOn(network: number, port: number): number {
    const key = network * shared.length + port;
    if (!places.has(key)) places.set(key, ports.push({ ...shared[port]!, network }) - 1);
    return places.get(key)!;
  }
  const moved = groups.map((branches, group): Branches => {
    const { network = 0 } = topology.groups[group]!;
    const move = ({ port, members }: { port: number; members: number[] }) => {
      const { from, to } = shared[port]!;
      const cables = topology.networks![Math.min(from, to)] ?? [network];
      if (cables.includes(network)) return { port: portOn(network, port), members };
      // Flooding stays within a network.
      return members.length > 0 ? { port: portOn(cables[0]!, port), members } : [];
    };
    return new Map([...branches].map(([node, onward]) => [node, onward.flatMap(move)]));
  });
  return { ports, groups: moved };
}
