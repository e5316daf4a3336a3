import type { Preset } from '../../run/kind.ts';
import { NS3_SETUP } from '../wireless/radio-params.ts';

/** A command is shorter than a digest, so each of its bytes is a field, as in the HAA paper. */
const HAA_RA = { id: 'ra', poolTokens: 4096 };

export const presets: Preset[] = [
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
      ...NS3_SETUP,
      road: 'line',
      vehicles: 100,
      lengthM: 1000,
      durationS: 2,
      jitterMs: 5,
      brakesPerS: 0,
      accessClasses: false,
    },
  },
];
