// Chooses the station's link model, and gives it its settings.
import { KeyError } from '../../base/input-error.ts';
import { noteOn } from '../../base/wording.ts';
import { fromMs, fromUs } from '../../engine/time.ts';
import type { OtherFrames } from '../../formats/capture/capture.ts';
import { LONGEST_TAGGED_PAYLOAD } from '../../formats/capture/redundancy-tags.ts';
import { wireBytes, type LanSettings } from '../../net/ethernet/ethernet.ts';
import { recovery, type Topology } from '../../net/ethernet/topology.ts';
import type { LanModel } from '../../net/link.ts';
import { LINK_MODELS } from '../../net/models.ts';
import type { Cabling } from './cabling.ts';
import type { Networks } from './networks.ts';
import type { Substation } from './params.ts';
import type { Wiring } from './wiring.ts';

const NS_PER_CABLE_M = 5;
const HEAVIEST_LOAD = 0.99;

/** A capture's other frames add to the scenario's own, and all then have their mean size. */
function backgroundOf(scenario: Substation, others?: OtherFrames): LanSettings['background'] {
  const own = {
    load: scenario.backgroundPercent / 100,
    bytes: scenario.backgroundBytes,
    priority: scenario.backgroundPriority,
  };
  if (!others?.frames) return own;
  const linkBytesPerS = (scenario.linkMbps * 1e6) / 8;
  const ownPerS = (own.load * linkBytesPerS) / wireBytes(own.bytes);
  const perS = ownPerS + others.perS;
  const bytes = Math.round((ownPerS * own.bytes + others.perS * others.meanBytes) / perS);
  return { ...own, bytes, load: Math.min(HEAVIEST_LOAD, (perS * wireBytes(bytes)) / linkBytesPerS) };
}

const lanSettings = (scenario: Substation, others?: OtherFrames): LanSettings => ({
  linkMbps: scenario.linkMbps,
  propagationNs: Math.round(NS_PER_CABLE_M * scenario.cableM),
  switchDelayNs: fromUs(scenario.switchDelayUs),
  stackDelayNs: fromUs(scenario.stackDelayUs),
  bufferBytes: 1000 * scenario.bufferKB,
  loss: scenario.lossPercent / 100,
  flood: scenario.multicast === 'flooded',
  recoveryNs: fromMs(scenario.recoveryMs),
  background: backgroundOf(scenario, others),
});

function groupsOf({ interventions }: Substation, { routes }: Wiring, { layout }: Networks) {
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
  return groups;
}

/** Also records, in the cabling, when a blocked link opens. */
export function lanOf(
  scenario: Substation,
  wiring: Wiring,
  { links, lans }: Cabling,
  networks: Networks,
  others?: OtherFrames,
): LanModel {
  const settings = lanSettings(scenario, others);
  const byNetwork = networks.mbps.map((linkMbps) => lanSettings({ ...scenario, linkMbps }, others));
  const shared = {
    hosts: wiring.hosts.length,
    groups: groupsOf(scenario, wiring, networks),
    networks: networks.layout?.ofHost,
    failsAt: new Map(links.flatMap(({ ends, failsAt }) => (failsAt === undefined ? [] : [[ends, failsAt]]))),
  };
  if (scenario.redundancy === 'hsr')
    return LINK_MODELS.hsr({ ...shared, links: links.map(({ ends }) => ends) }, settings, byNetwork);
  const topologies = lans.map((lan) => ({ ...shared, ...lan }));
  for (const topology of topologies) {
    const healed = recovery(topology, settings.recoveryNs);
    if (healed) links.find(({ ends }) => ends === healed.unblocked)!.opensAt = healed.at;
  }
  return scenario.redundancy === 'prp'
    ? LINK_MODELS.prp(topologies, settings, byNetwork)
    : LINK_MODELS.ethernet(topologies[0]!, settings, byNetwork);
}

/** `longestMessage` is what the largest message takes of a frame's payload. */
export function checkTaggedSize({ redundancy, mtuBytes }: Substation, longestMessage: number): void {
  if (redundancy === 'none') return;
  const limit = `${redundancy.toUpperCase()} carries at most ${LONGEST_TAGGED_PAYLOAD} bytes in a frame`;
  if (mtuBytes > LONGEST_TAGGED_PAYLOAD) throw new KeyError(['mtuBytes'], `${limit}, not ${mtuBytes}`);
  if (longestMessage > LONGEST_TAGGED_PAYLOAD)
    throw new KeyError(['redundancy'], `${limit}, and a message takes ${longestMessage}`);
}

/** `withHops` names the streams whose hops the table of streams states. */
export function lanNotes({ redundancy }: Substation, { links }: Cabling, withHops: string[]): string[] {
  if (redundancy === 'hsr')
    return [
      'HSR joins all the devices in one ring, bay by bay, with no switches, so topology and multicast have no effect. Each device stores a frame whole, and passes it on after switchDelayUs.',
      ...noteOn(withHops, (list) => `The ring also takes the place of the hops stated for ${list}.`),
    ];
  return noteOn(
    links.some(({ failsAt }) => failsAt !== undefined) ? withHops : [],
    (list) =>
      `The hops stated for ${list} take the place of the trunks, so a trunk’s failure does not affect them.`,
  );
}
