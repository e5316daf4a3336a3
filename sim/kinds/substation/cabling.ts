// The station's switches and links, and the links that the scenario cuts.
import { sort } from 'd3-array';
import { KeyError } from '../../base/input-error.ts';
import { hint } from '../../base/validate.ts';
import { fromS, type Ns } from '../../engine/time.ts';
import { spanningTree } from '../../net/ethernet/topology.ts';
import type { Cable } from '../../net/link.ts';
import type { Substation } from './params.ts';
import type { Device, Wiring } from './wiring.ts';

export interface StationLink {
  /** Such as "Station switch to Bay 1". */
  name: string;
  ends: Cable;
  /** Null at station level. */
  bay: number | null;
  /** Whether the spanning tree blocks it at the start. */
  blocked: boolean;
  /** When the spanning tree unblocks it, if it does. */
  opensAt?: Ns;
  failsAt?: Ns;
}

export interface Cabling {
  /** Hosts are numbered before switches, as a topology requires. */
  devices: Device[];
  links: StationLink[];
  /** One switched network, or PRP's two. HSR has none. */
  lans: { root: number; links: Cable[] }[];
}

type UnnamedLink = Omit<StationLink, 'name'>;

/** Adds one network's switches to `devices`. A trunk belongs to the bay at its end that is farther from the root. */
function addLan(devices: Device[], { bays, hosts }: Wiring, isRing: boolean, lan?: Device['lan']) {
  const addSwitch = (name: string, bay: number | null) =>
    devices.push({ role: 'switch', bay, ...(lan ? { name: `${name} ${lan}`, lan } : { name }) }) - 1;
  const root = addSwitch('Station switch', null);
  const switches = Array.from({ length: bays }, (_, bay) => addSwitch(`Bay ${bay + 1}`, bay));
  const ring = [root, ...switches];
  const trunks: { ends: Cable; bay: number }[] =
    isRing && bays > 1
      ? ring.map((node, i) => ({ ends: [node, ring[i + 1] ?? root], bay: 2 * i < bays ? i : i - 1 }))
      : switches.map((node, bay) => ({ ends: [root, node], bay }));
  const drops = hosts.map(({ bay }, host) => ({
    ends: [bay === null ? root : switches[bay]!, host] as Cable,
    bay,
  }));
  const links = [...trunks, ...drops];
  const open = new Set(spanningTree({ root, links: links.map(({ ends }) => ends) }));
  return { root, links: links.map((link): UnnamedLink => ({ ...link, blocked: !open.has(link.ends) })) };
}

/** The ring runs through the bays in turn, and then through the station level. A link belongs to the bay that it enters. */
function hsrRing(hosts: Device[]): UnnamedLink[] {
  const ring = sort(hosts.keys(), (host) => hosts[host]!.bay ?? Infinity);
  return ring.map((host, i) => ({ ends: [ring.at(i - 1)!, host], bay: hosts[host]!.bay, blocked: false }));
}

/** The links with an end in a bay, in the order in which they fail: the trunks that are in use first, and its own foremost. */
const linksOf = (bay: number, links: StationLink[], devices: Device[]) =>
  sort(
    links.filter(({ ends }) => ends.some((node) => devices[node]!.bay === bay)),
    ({ blocked }) => blocked,
    ({ ends }) => devices[ends[1]]!.role !== 'switch',
    (link) => link.bay !== bay,
  );

function markFailures({ interventions }: Substation, links: StationLink[], devices: Device[]): void {
  interventions.forEach(({ kind, atS, bay, link: name }, i) => {
    const fault = (key: string, text: string) => new KeyError(['interventions', i, key], text);
    if (kind !== 'fail-link') {
      if (name !== undefined) throw fault('link', `only fail-link takes this, not ${kind}`);
      return;
    }
    const inBay = linksOf((bay ?? 1) - 1, links, devices);
    const link =
      name === undefined
        ? inBay.find(({ failsAt }) => failsAt === undefined)
        : links.find((one) => one.name === name);
    const names = links.map((one) => one.name);
    if (!link && name !== undefined) throw fault('link', `there is no link "${name}"; ${hint(name, names)}`);
    if (!link) throw fault('bay', `bay ${bay ?? 1} has no link to cut`);
    if (bay !== undefined && !inBay.includes(link))
      throw fault('bay', `"${link.name}" is not a link of bay ${bay}`);
    link.failsAt = Math.min(link.failsAt ?? Infinity, fromS(atS));
  });
}

export function cablingOf(scenario: Substation, wiring: Wiring): Cabling {
  const { redundancy, topology } = scenario;
  const devices = [...wiring.hosts];
  const lans = ({ none: [undefined], prp: ['A', 'B'], hsr: [] } as const)[redundancy].map((lan) =>
    addLan(devices, wiring, topology === 'ring', lan),
  );
  const links = (redundancy === 'hsr' ? hsrRing(devices) : lans.flatMap((lan) => lan.links)).map((link) => ({
    name: link.ends.map((node) => devices[node]!.name).join(' to '),
    ...link,
  }));
  markFailures(scenario, links, devices);
  return {
    devices,
    links,
    lans: lans.map(({ root, links }) => ({ root, links: links.map(({ ends }) => ends) })),
  };
}
