import type { Preset } from '../../run/kind.ts';

export const presets: Preset[] = [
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
    id: 'process-bus',
    name: 'Redundant process bus',
    summary: 'Three bays send GOOSE and samples over PRP, and a link fails while a trip is on its way.',
    featured: ['redundancy', 'mergingUnits', 'linkMbps'],
    scenario: {
      kind: 'substation',
      durationS: 0.1,
      drainS: 0.05,
      deadlineMs: 'TT6',
      device: 'raspberry-pi-4',
      bays: 3,
      faultsPerS: 0,
      faultMs: 60,
      heartbeatMs: 100,
      mergingUnits: 1,
      samplesPerS: 4800,
      asdusPerFrame: 2,
      redundancy: 'prp',
      linkMbps: 100,
      schemes: ['none', { id: 'hmac-group', tagBits: 128 }, 'gmac', 'ecdsa', 'ed25519'],
      interventions: [
        { atS: 0.005, kind: 'trip', bay: 1 },
        { atS: 0.00505, kind: 'fail-link', bay: 1 },
      ],
    },
  },
];
