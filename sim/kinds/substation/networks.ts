// The SubNetworks of an SCL file. Each has its own cables and its own rate, and a stream travels on one of them.
import { KeyError } from '../../base/input-error.ts';
import { hint } from '../../base/validate.ts';
import { noteOn } from '../../base/wording.ts';
import type { Scl } from '../../formats/scl/index.ts';
import type { Substation } from './params.ts';
import type { Wiring } from './wiring.ts';

/** The lowest value that `linkMbps` accepts. */
const LEAST_LINK_MBPS = 1;

/** The SubNetworks of these streams. An entry is undefined for those that the file puts on none. */
const networksNamed = ({ subNetworks }: Scl, names: (string | undefined)[]) =>
  [...new Set(names)].map((name) => subNetworks.find((network) => network.name === name));

const statedRates = ({ subNetworks }: Scl) =>
  subNetworks.flatMap(({ name, mbps }) => (mbps === undefined ? [] : [[name, mbps] as const]));

/** The file's link rates as keys of a scenario. If the scenario sets `linkMbps`, that rate applies to every link. */
export function rateKeys(scl: Scl, scenario: Record<string, unknown>) {
  if (scenario.linkMbps !== undefined) return {};
  const used = networksNamed(
    scl,
    scl.blocks.filter(({ dataSet }) => dataSet).map(({ subNetwork }) => subNetwork),
  );
  const stated = statedRates(scl);
  if (stated.length === 0) return {};
  // If a stream has no BitRate, linkMbps keeps its default for it. Otherwise it shows the fastest.
  const fastest = Math.max(...used.map((network) => network?.mbps ?? NaN));
  const linkMbps = fastest >= LEAST_LINK_MBPS ? fastest : undefined;
  return {
    ...(linkMbps !== undefined && { linkMbps }),
    ...(stated.some(([, mbps]) => mbps !== linkMbps) && { subNetworkMbps: Object.fromEntries(stated) }),
  };
}

export interface Networks {
  /** The rate of each network. */
  mbps: number[];
  /** By stream, its network, and by host, those to which it has a cable. Left out if there is only one. */
  layout?: { ofStream: number[]; ofHost: number[][] };
  notes: string[];
}

function checkNames({ subNetworkMbps = {} }: Substation, scl: Scl | undefined): void {
  const names = scl?.subNetworks.map(({ name }) => name) ?? [];
  const unknown = Object.keys(subNetworkMbps).find((name) => !names.includes(name));
  if (unknown === undefined) return;
  const advice = names.length > 0 ? hint(unknown, names) : 'only an SCL file names any';
  throw new KeyError(['subNetworkMbps', unknown], `there is no SubNetwork "${unknown}"; ${advice}`);
}

export function networksOf(scenario: Substation, { hosts, routes }: Wiring, scl: Scl | undefined): Networks {
  checkNames(scenario, scl);
  const { linkMbps, subNetworkMbps } = scenario;
  if (!scl) return { mbps: [linkMbps], notes: [] };
  // The file may describe none of a capture's devices.
  if (
    routes.every(({ subNetwork }) => subNetwork === undefined) &&
    !hosts.some(({ name }) => scl.ieds.includes(name))
  )
    return { mbps: [linkMbps], notes: [`Links run at ${linkMbps} Mbit/s (linkMbps).`] };

  const names = [...new Set(routes.map(({ subNetwork }) => subNetwork))];
  const carrying = new Set(names);
  // The IEDs that receive a stream from a SubNetwork to which the file does not connect them.
  const crossing = new Set<string>();
  const cables = hosts.map(({ name: ied }, host) => {
    const connected = scl.subNetworks.filter(({ ieds }) => ieds.includes(ied)).map(({ name }) => name);
    const sent = routes.filter(({ sender }) => sender === host).map(({ subNetwork }) => subNetwork);
    const heard = routes
      .filter(({ receivers }) => receivers.includes(host))
      .map(({ subNetwork }) => subNetwork);
    const own = [...connected.filter((name) => carrying.has(name)), ...sent];
    if (connected.length === 0) return [...own, ...heard];
    if (own.length === 0) own.push(connected[0]);
    if (heard.some((name) => name !== undefined && !own.includes(name))) crossing.add(ied);
    return own;
  });
  names.push(...new Set(cables.flat().filter((name) => !carrying.has(name))));

  // A SubNetwork that subNetworkMbps leaves out keeps its BitRate.
  const own = new Map<string | undefined, number>(
    subNetworkMbps && [...statedRates(scl), ...Object.entries(subNetworkMbps)],
  );
  const mbps = names.map((name) => own.get(name) ?? linkMbps);
  const rates = networksNamed(scl, names).map((network, i) => {
    const says =
      network?.mbps === undefined
        ? 'for want of a BitRate'
        : network.mbps === mbps[i]
          ? 'as the SCL file says'
          : `though the SCL file says ${network.mbps}`;
    return `${mbps[i]!} Mbit/s (${own.has(names[i]) ? 'subNetworkMbps' : 'linkMbps'}), ${says}`;
  });
  if (names.length === 1) return { mbps, notes: [`Links run at ${rates[0]!}.`] };

  const placeOf = (name: string | undefined) => names.indexOf(name);
  return {
    mbps,
    layout: {
      ofStream: routes.map(({ subNetwork }) => placeOf(subNetwork)),
      ofHost: cables.map((some) => some.map(placeOf)),
    },
    notes: [
      `Each SubNetwork has its own switches and cables: ${names.map((name, i) => `${name ?? 'an assumed one'} at ${rates[i]!}`).join('; ')}.`,
      ...noteOn(
        [...crossing],
        (list) => `Streams from another SubNetwork are assumed to be bridged to ${list}.`,
      ),
    ],
  };
}
