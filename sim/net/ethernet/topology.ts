// The paths that multicast frames take through a switched network.

export interface Topology {
  /** Nodes below this number are hosts, and the rest are switches. */
  hosts: number;
  /** The root of the spanning tree. */
  root: number;
  links: [number, number][];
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
}

/** For one group, each node's onward ports, with the members that lie beyond each. */
export type Branches = Map<number, { port: number; members: number[] }[]>;

/** The links that stay open once a spanning tree, of shortest paths from the root, has broken every loop. */
export function spanningTree({ root, links }: Pick<Topology, 'root' | 'links'>): [number, number][] {
  const reached = new Set([root]);
  const open: [number, number][] = [];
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
 * Flooding switches send a frame to every port; filtering ones only toward the group's members.
 * A group with `hops` shares each host's own cable with the others. Between them it takes no trunk, but a
 * line of further switches that all such groups share.
 */
export function forwarding(topology: Topology, flood: boolean): { ports: Port[]; groups: Branches[] } {
  const ports = spanningTree(topology).flatMap(([a, b]) => [
    { from: a, to: b },
    { from: b, to: a },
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
