import { z } from 'zod';
import { choice, count, flag, quantity } from '../../base/parameter.ts';
import { ATTACK_KINDS, attackKeys, freshnessParam, type Flood } from '../../run/adversary/params.ts';
import { commonParams } from '../../run/common-params.ts';
import { interventionsParam } from '../../run/interventions.ts';
import { radioParams } from '../wireless/radio-params.ts';

export const FLOOD: Flood = { perS: 100, forMs: 2000 };

const metres = z.number().min(-1e10).max(1e10).optional();

export const schema = z.strictObject({
  ...commonParams({
    id: 'adhoc',
    roles: ['node'],
    durationS: 30,
    warmupS: 5,
    drainS: 2,
    deadlineMs: 150,
    device: 'zaurus',
    schemes: ['none', { id: 'ecdsa', poolTokens: 0 }, { id: 'rsa', modulusBits: 1024 }, 'hmac'],
  }),

  layout: choice(['waypoint', 'line', 'star'], {
    title: 'Layout',
    default: 'waypoint',
    description:
      'Random waypoint with random flows, a line with one flow from end to end, or senders around one sink. A movement file replaces it.',
  }),
  nodes: count({ title: 'Nodes', min: 2, max: 1000, default: 50, description: 'Under random waypoint.' }),
  areaM: quantity({
    title: 'Area',
    unit: 'm square',
    min: 10,
    max: 100_000,
    default: 800,
    description: 'Under random waypoint.',
  }),
  minSpeedMps: quantity({
    title: 'Lowest speed',
    unit: 'm/s',
    min: 0.1,
    max: 100,
    default: 1,
    description: 'Under random waypoint.',
  }),
  maxSpeedMps: quantity({
    title: 'Highest speed',
    unit: 'm/s',
    min: 0.1,
    max: 100,
    default: 2,
    description: 'Under random waypoint.',
  }),
  pauseS: quantity({
    title: 'Pause',
    unit: 's',
    min: 0,
    max: 1000,
    default: 0,
    description: 'At each waypoint.',
  }),
  start: choice(['uniform', 'steady'], {
    title: 'Start',
    default: 'uniform',
    description: 'Spread evenly, or as after long movement: denser in the middle.',
  }),
  hops: count({ title: 'Hops', min: 1, max: 60, default: 3, description: 'Of the line.' }),
  senders: count({ title: 'Senders', min: 1, max: 200, default: 5, description: 'Of the star.' }),
  spacingM: quantity({
    title: 'Spacing',
    unit: 'm',
    min: 0.1,
    max: 10_000,
    default: 200,
    description: 'Between the line’s nodes, or from the star’s sink.',
  }),
  routing: choice(['aodv', 'static'], {
    title: 'Routing',
    default: 'aodv',
    description: 'AODV, or fixed routes: the shortest at time zero, or along the line.',
  }),
  hellos: flag({
    title: 'AODV hellos',
    default: true,
    description: 'Whether nodes announce themselves every second.',
  }),

  flows: count({
    title: 'Flows',
    min: 1,
    max: 100,
    default: 8,
    description: 'Connections at any time between random nodes. Each lasts 20 to 40 s.',
  }),
  traffic: choice(['steady', 'voip', 'bulk', 'request-reply'], {
    title: 'Traffic',
    default: 'steady',
    description:
      'One way at a steady rate; G.711 both ways; four packets always under way; or a reply to each packet.',
  }),
  packetsPerS: quantity({
    title: 'Packet rate',
    unit: '/s',
    min: 0.1,
    max: 2000,
    default: 5,
    description: 'Of steady and request-reply traffic. VoIP sends 50.',
  }),
  payloadBytes: count({
    title: 'Payload',
    unit: 'bytes',
    min: 4,
    max: 1900,
    default: 512,
    description: 'VoIP has 172.',
  }),

  protocol: choice(['sprite', 'scp', 'path'], {
    title: 'Protocol',
    default: 'sprite',
    description:
      'The source signs and relays extend a hash chain; SCP adds the destination’s confirmation; on a path every relay adds a signature.',
  }),
  signEvery: count({
    title: 'Sign one packet in',
    min: 1,
    max: 100,
    default: 1,
    description: 'The paper’s l.',
  }),
  tolerancePackets: count({
    title: 'Tolerance',
    unit: 'packets',
    min: 0,
    max: 1000,
    default: 5,
    description: 'The paper’s s: a flow is stopped after l + s unsigned packets in a row.',
  }),
  stopOnBadSignature: flag({
    title: 'A bad signature stops the flow',
    default: true,
    description: 'As in the paper. If not, a node drops only the packet whose signature fails.',
  }),
  confirmEvery: count({
    title: 'Confirm every',
    unit: 'packets',
    min: 1,
    max: 1000,
    default: 25,
    description: 'Under SCP, how often the destination signs what it has received.',
  }),
  relaysVerify: flag({
    title: 'Relays verify',
    default: true,
    description: 'Whether a relay verifies before it forwards.',
  }),
  destinationVerifies: flag({
    title: 'Destination verifies',
    default: true,
    description: 'Charging needs only the relays to.',
  }),
  joiners: count({
    title: 'Joining nodes',
    min: 0,
    max: 100,
    default: 0,
    description: 'How many of the nodes are switched on during the run, and must make their keys known.',
  }),

  ...radioParams({ standard: '802.11b', rangeM: 250 }),

  freshnessCheck: freshnessParam,
  interventions: interventionsParam({
    /** `stop-signing` makes a source send only unsigned packets from then on. */
    kind: z.enum(['move', 'off', 'on', 'stop-signing', ...ATTACK_KINDS]),
    /** Counted from 0. An attack is on this source's packets or, without it, on whichever are being sent. */
    node: z.int().min(0).optional(),
    xM: metres,
    yM: metres,
    ...attackKeys,
  }),
});

export type Adhoc = z.output<typeof schema>;
