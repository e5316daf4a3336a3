import { z } from 'zod';
import { choice, count, flag, quantity } from '../../base/parameter.ts';
import { ATTACK_KINDS, attackKeys, freshnessParam, type Flood } from '../../run/adversary/params.ts';
import { commonParams } from '../../run/common-params.ts';
import { interventionsParam } from '../../run/interventions.ts';
import { MOST_NODES, ONLY_WIFI, radioParams } from '../wireless/radio-params.ts';
import { LTE_V2X, sidelinkParams } from './sidelink.ts';

export const FLOOD: Flood = { perS: 1000, forMs: 500 };

export const schema = z.strictObject({
  ...commonParams({
    id: 'vehicular',
    roles: ['vehicle', 'leader'],
    durationS: 4,
    warmupS: 1,
    drainS: 0.5,
    deadlineMs: 100,
    device: 'beagleboard-x15',
    schemes: ['none', 'ecdsa', 'ra', 'lomos'],
  }),

  road: choice(['highway', 'city', 'convoy', 'line', 'ring'], {
    title: 'Road',
    default: 'highway',
    description:
      'A two-way highway, a grid of streets, one moving file, a standing line, or a highway whose ends meet. A movement file replaces it.',
  }),
  vehicles: count({
    title: 'Vehicles',
    min: 2,
    max: MOST_NODES,
    default: 40,
    description: 'The first is the leader.',
  }),
  lengthM: quantity({
    title: 'Length',
    unit: 'm',
    min: 10,
    max: 100_000,
    default: 2000,
    description: 'Of the highway, ring, convoy or line, or of a side of the city.',
  }),
  lanes: count({
    title: 'Lanes',
    unit: 'each way',
    min: 1,
    max: 6,
    default: 3,
    description: 'On the highway or ring.',
  }),
  blocks: count({
    title: 'Blocks',
    unit: 'per side',
    min: 1,
    max: 50,
    default: 5,
    description: 'In the city.',
  }),
  speedMps: quantity({
    title: 'Speed',
    unit: 'm/s',
    min: 1,
    max: 100,
    default: 30,
    description: 'The mean speed.',
  }),

  beaconsPerS: quantity({
    title: 'Safety messages',
    unit: '/s',
    min: 0,
    max: 100,
    default: 10,
    description: 'From each vehicle, at a random phase.',
  }),
  jitterMs: quantity({
    title: 'Jitter',
    unit: 'ms',
    min: 0,
    max: 100,
    default: 10,
    description: 'The width of the window in which each is sent: 10 is ±5 ms.',
  }),
  congestionControl: flag({
    title: 'Congestion control',
    default: false,
    description:
      'As in SAE J2945/1: vehicles send less often in a crowd, and with less power on a busy channel.',
  }),
  payloadBytes: count({
    title: 'Payload',
    unit: 'bytes',
    min: 4,
    max: 2000,
    default: 200,
    description: 'Of a safety message or warning. Fewer than 12 are sent as 12, to hold the generation time.',
  }),
  certificateMs: quantity({
    title: 'Certificate after',
    unit: 'ms',
    resets: 'certificateEvery',
    min: 1,
    max: 60_000,
    default: 450,
    description:
      'A message carries the certificate once this long has passed since the last that did, as in SAE J2945/1. The others carry its digest.',
  }),
  certificateEvery: z.int().min(0).max(100).optional().meta({
    title: 'Certificate every',
    unit: 'messages',
    description:
      'If set, certificates go by count instead of by time. With 0, all keys are known beforehand.',
  }),
  certificateFragments: count({
    title: 'Certificate fragments',
    min: 1,
    max: 32,
    default: 1,
    description:
      'A certificate is cut into this many equal parts, which successive messages carry. A warning carries it whole.',
  }),
  // On-board logs show about 103 bytes more with the certificate than with its digest. The key takes 33 and a signature 64.
  certificateFieldBytes: count({
    title: 'Certificate fields',
    unit: 'bytes',
    min: 0,
    max: 2000,
    default: 6,
    description: 'What a certificate adds to a message besides its key and signatures.',
  }),
  pseudonymS: quantity({
    title: 'Pseudonym life',
    unit: 's',
    min: 0,
    max: 86_400,
    default: 300,
    description:
      'How long a vehicle keeps a certificate and the roots under it. With 0 it never changes them.',
  }),
  verify: choice(['all', 'on-demand'], {
    title: 'Verify',
    default: 'all',
    description: 'Every safety message, or only those from a vehicle close ahead.',
  }),
  threatM: quantity({
    title: 'Close ahead',
    unit: 'm',
    min: 1,
    max: 1000,
    default: 100,
    description: 'On demand: how near a vehicle ahead must be for its messages to be verified.',
  }),
  staleMs: quantity({
    title: 'Stale after',
    unit: 'ms',
    min: 1,
    max: 60_000,
    default: 100,
    description: 'A message that has waited this long, for the processor or a certificate, is dropped.',
  }),
  brakesPerS: quantity({
    title: 'Emergency stops',
    unit: '/s',
    min: 0,
    max: 100,
    default: 1,
    description: 'On the whole road. Each sends a warning that is relayed to those behind.',
  }),
  warningM: quantity({
    title: 'Warning reach',
    unit: 'm',
    min: 10,
    max: 10_000,
    default: 800,
    description: 'How far behind a warning is meant to get.',
  }),
  commandsPerS: quantity({
    title: 'Commands',
    unit: '/s',
    min: 0,
    max: 20_000,
    default: 0,
    description: 'From the leader.',
  }),
  commandBytes: count({
    title: 'Command',
    unit: 'bytes',
    min: 4,
    max: 2000,
    default: 27,
    description: '27 bytes, covered whole, give RA the HAA paper’s 32 factors.',
  }),
  commandsTo: choice(['one', 'all'], {
    title: 'Each command is for',
    default: 'one',
    description: 'One follower in turn, or all of them, which then each verify every command.',
  }),

  ...radioParams({ standard: '802.11p', rangeM: 300 }, [LTE_V2X]),
  ...sidelinkParams,
  accessClasses: flag({
    title: 'Access classes',
    onlyWith: ONLY_WIFI,
    default: true,
    description:
      'Whether warnings get the channel sooner than routine messages. If not, all share plain DCF.',
  }),

  freshnessCheck: freshnessParam,
  interventions: interventionsParam({
    kind: z.enum(['brake', ...ATTACK_KINDS]),
    /** Counted from 0. Without it, the vehicle that has the most others to warn. */
    node: z.int().min(0).optional(),
    ...attackKeys,
  }),
});

export type Vehicular = z.output<typeof schema>;
