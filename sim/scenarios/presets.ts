import { byId } from '../base/validate.ts';

export interface Preset {
  id: string;
  name: string;
  summary: string;
  /** The parameters most worth turning. */
  featured: string[];
  scenario: { kind: string; [key: string]: unknown };
}

/** A command is shorter than a digest, so each of its bytes is a field, as in the HAA paper. */
const HAA_RA = { id: 'ra', poolTokens: 4096 };

/** The set-up of the ns-3 runs that the wireless models are checked against. */
const NS3 = { schemes: ['none'], crypto: 'modelled' };

export const PRESETS: readonly Preset[] = [
  {
    id: 'substation',
    name: 'GOOSE trips',
    summary: 'Four relays send GOOSE trips to each other against a 2 ms deadline.',
    featured: ['faultsPerS', 'deadlineMs', 'linkMbps'],
    scenario: { kind: 'substation' },
  },
  {
    id: 'substation-sv',
    name: 'Sampled Values',
    summary: 'Two merging units stream 4000 samples/s over one trunk, each to its own relay.',
    featured: ['mergingUnits', 'deadlineMs', 'linkMbps'],
    scenario: {
      kind: 'substation',
      durationS: 1,
      bays: 1,
      goose: false,
      faultsPerS: 4,
      mergingUnits: 2,
      svSubscribers: 'station',
      schemes: ['none', 'ecdsa', 'ra', { id: 'lomos', height: 14 }, 'hmac-group'],
    },
  },
  {
    id: 'highway',
    name: 'Highway',
    summary: 'Vehicles on six lanes broadcast ten safety messages a second, and relay brake warnings.',
    featured: ['vehicles', 'verify', 'rangeM'],
    scenario: { kind: 'vehicular' },
  },
  {
    id: 'city',
    name: 'City grid',
    summary: 'Vehicles in a grid of streets, turning at random.',
    featured: ['vehicles', 'verify', 'rangeM'],
    scenario: {
      kind: 'vehicular',
      road: 'city',
      vehicles: 60,
      lengthM: 1000,
      speedMps: 12,
      rangeM: 200,
      warningM: 400,
    },
  },
  {
    id: 'convoy',
    name: 'Convoy (HAA)',
    summary:
      'A leader signs 3000 commands/s with RA from a pool of 4096, on a server or a Tegra, by CPU or GPU.',
    featured: ['commandsPerS', 'commandsTo', 'deadlineMs'],
    scenario: {
      kind: 'vehicular',
      road: 'convoy',
      vehicles: 7,
      lengthM: 180,
      speedMps: 20,
      warmupS: 0,
      durationS: 2.5,
      beaconsPerS: 0,
      brakesPerS: 0,
      commandsPerS: 3000,
      certificateEvery: 0,
      standard: '802.11a',
      rateMbps: 54,
      device: 'tegra-k1',
      schemes: [
        { ...HAA_RA, label: 'Tegra CPU' },
        { ...HAA_RA, label: 'Tegra GPU', devices: { leader: 'tegra-k1-gpu' } },
        { ...HAA_RA, label: 'Server CPU', devices: { leader: 'core-i7-5930k' } },
        { ...HAA_RA, label: 'Server GPU', devices: { leader: 'tesla-k40c' } },
      ],
    },
  },
  {
    id: 'v2v-line',
    name: 'Line (ns-3 check)',
    summary: 'Standing vehicles on a 1 km line broadcast unsigned messages over 802.11p.',
    featured: ['vehicles', 'payloadBytes', 'rangeM'],
    scenario: {
      kind: 'vehicular',
      ...NS3,
      road: 'line',
      vehicles: 100,
      lengthM: 1000,
      durationS: 2,
      jitterMs: 5,
      brakesPerS: 0,
      accessClasses: false,
    },
  },
  {
    id: 'adhoc',
    name: 'Charging',
    summary: 'Fifty PDAs relay each other’s packets by AODV, and verify the source’s signature at every hop.',
    featured: ['rangeM', 'signEvery', 'traffic'],
    scenario: { kind: 'adhoc', protocol: 'scp', joiners: 2, flows: 4 },
  },
  {
    id: 'adhoc-demonstrator',
    name: 'Four PDAs',
    summary: 'The ad hoc paper’s line of four PDAs, with round trips under SCP.',
    featured: ['signEvery', 'payloadBytes', 'traffic'],
    scenario: {
      kind: 'adhoc',
      layout: 'line',
      hops: 3,
      spacingM: 5,
      routing: 'static',
      protocol: 'scp',
      confirmEvery: 50,
      destinationVerifies: false,
      traffic: 'request-reply',
      packetsPerS: 2,
      payloadBytes: 64,
      warmupS: 0,
      durationS: 25,
      schemes: ['none', { id: 'ecdsa-binary', poolTokens: 0 }, { id: 'rsa', modulusBits: 1024 }, 'hmac'],
    },
  },
  {
    id: 'adhoc-path',
    name: 'Signed path',
    summary: 'Every relay adds its signature: one aggregate against one signature per hop.',
    featured: ['hops', 'relaysVerify', 'deadlineMs'],
    scenario: {
      kind: 'adhoc',
      layout: 'line',
      hops: 7,
      protocol: 'path',
      relaysVerify: false,
      device: 'core-i3',
      durationS: 10,
      schemes: ['none', { id: 'ecdsa', poolTokens: 0 }, 'rsa', 'lazy-aggregate'],
    },
  },
  {
    id: 'adhoc-waypoint',
    name: 'Waypoint (ns-3 check)',
    summary: '100 nodes move at random on a square kilometre, with eight unsigned flows over AODV.',
    featured: ['rangeM', 'nodes', 'flows'],
    scenario: { kind: 'adhoc', ...NS3, nodes: 100, areaM: 1000, durationS: 60 },
  },
  {
    id: 'wifi-chain',
    name: 'Chain (ns-3 check)',
    summary: 'One unsigned flow along a chain of 802.11b nodes, on static routes.',
    featured: ['hops', 'payloadBytes', 'routing'],
    scenario: {
      kind: 'adhoc',
      ...NS3,
      layout: 'line',
      routing: 'static',
      warmupS: 10,
      durationS: 60,
      drainS: 1,
    },
  },
  {
    id: 'wifi-saturation',
    name: 'Saturation (ns-3 check)',
    summary: 'Senders around one sink always have an unsigned packet ready for 802.11b.',
    featured: ['senders', 'payloadBytes', 'rateMbps'],
    scenario: {
      kind: 'adhoc',
      ...NS3,
      layout: 'star',
      spacingM: 5,
      routing: 'static',
      traffic: 'bulk',
      payloadBytes: 1000,
      queueLifetimeMs: 1e6,
      deadlineMs: 1000,
      warmupS: 1,
      durationS: 8,
    },
  },
  {
    id: 'bgpsec',
    name: 'Announcements',
    summary: 'New prefixes spread over 30 ASes whose key caches are cold, with lazy or eager verification.',
    featured: ['verify', 'keyFetchMs', 'ases'],
    scenario: { kind: 'bgpsec' },
  },
  {
    id: 'bgpsec-dump',
    name: 'Table dump',
    summary: 'A link fails, and a router is sent 300,000 routes to verify and pass on.',
    featured: ['verify', 'dumpRoutes', 'dumpHops'],
    scenario: {
      kind: 'bgpsec',
      announcements: 1,
      durationS: 3600,
      drainS: 5600,
      deadlineMs: 60_000,
      dumpRoutes: 300_000,
      schemes: ['ecdsa', { id: 'ecdsa', label: 'Eager ECDSA', verify: 'eager' }, 'lazy-aggregate'],
      interventions: [{ atS: 2, kind: 'fail-link' }],
    },
  },
];

export const presetById = (id: string): Preset => byId(PRESETS, id, 'preset');
