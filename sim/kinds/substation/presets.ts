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
];
