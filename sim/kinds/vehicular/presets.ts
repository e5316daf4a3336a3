import type { Preset } from '../../run/kind.ts';
import { NS3_SETUP } from '../wireless/radio-params.ts';
import { PQ_V2V } from './post-quantum.ts';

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
  PQ_V2V,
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
  {
    id: 'cv2x-line',
    name: 'LTE-V2X (published check)',
    summary: 'Vehicles on a 3 km ring broadcast unsigned messages over LTE-V2X mode 4, as in a 2019 study.',
    featured: ['vehicles', 'beaconsPerS', 'powerDbm', 'subchannels'],
    scenario: {
      kind: 'vehicular',
      schemes: ['none'],
      crypto: 'modelled',
      road: 'ring',
      vehicles: 300,
      lengthM: 3000,
      warmupS: 1.5,
      durationS: 1,
      drainS: 0.2,
      jitterMs: 0,
      brakesPerS: 0,
      standard: 'lte-v2x',
      rangeM: 500,
      subchannels: 4,
      // The study's packets have 190 bytes in all.
      payloadBytes: 190,
      linkHeaderBytes: 0,
      selectionWindowMs: 100,
      keepProbability: 0,
    },
  },
];
