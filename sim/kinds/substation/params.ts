import { z } from 'zod';
import type { Coverage } from '../../auth/coverage/coverage.ts';
import { schemeById } from '../../auth/registry.ts';
import { choice, count, flag, optionalQuantity, quantity } from '../../base/parameter.ts';
import { plainText } from '../../base/plain-text.ts';
import { SUB_NETWORK_MBPS } from '../../formats/scl/limits.ts';
import { ATTACK_KINDS, attackKeys, freshnessParam, type Flood } from '../../run/adversary/params.ts';
import { commonParams } from '../../run/common-params.ts';
import { interventionsParam } from '../../run/interventions.ts';
import { SAMPLE_RATES } from './sample-rates.ts';
import { CLASSES, inMs } from './transfer-classes.ts';

export const MOST_BAYS = 32;
export const MOST_DEVICES = 256;
export const MOST_STREAMS = 1024;
export const MOST_HOPS = 32;
export const MOST_ESSENTIAL_BITS = 248;
export const FLOOD: Flood = { perS: 2000, forMs: 200 };

/** Lets a deadline be the name of a transfer-time class. */
const orClass = <Deadline extends z.ZodType>(deadline: Deadline) =>
  z.preprocess((given, context) => {
    const ms = inMs(given);
    if (typeof ms === 'string' && /^TT/i.test(ms))
      context.addIssue(`expected a number or one of the classes ${CLASSES.join(', ')}`);
    return ms;
  }, deadline);

/** Settings for one stream. A key that is left out keeps its usual value. */
const stream = z.strictObject({
  /** A gocbRef, an svID, or a source in a table of messages. */
  id: z.string().min(1).overwrite(plainText),
  subscribers: z
    .array(z.string().trim().min(1).max(200).overwrite(plainText))
    .min(1)
    .max(MOST_DEVICES)
    .optional(),
  /** The switches between the publisher and each subscriber. */
  hops: z.int().min(1).max(MOST_HOPS).optional(),
  deadlineMs: orClass(z.number().min(0.01).max(60_000)).optional(),
});

const common = commonParams({
  id: 'substation',
  roles: ['relay', 'mergingUnit'],
  durationS: 3,
  warmupS: 0,
  drainS: 0.25,
  deadlineMs: 2,
  device: 'beagleboard-x15',
  schemes: ['none', 'ecdsa', 'ra', 'lomos', 'hmac-group'],
});

export const schema = z.strictObject({
  ...common,
  deadlineMs: orClass(common.deadlineMs),

  bays: count({
    title: 'Bays',
    min: 1,
    max: MOST_BAYS,
    default: 4,
    description: 'Each has a switch, a relay and a breaker. A file brings its own number.',
  }),
  goose: flag({
    title: 'GOOSE',
    default: true,
    description: 'Whether each relay publishes its trip state to all the others.',
  }),
  faultsPerS: quantity({
    title: 'Fault events',
    unit: '/s',
    min: 0,
    max: 2000,
    default: 20,
    description: 'Faults in the whole station, at random times and bays.',
  }),
  faultMs: quantity({
    title: 'Fault length',
    unit: 'ms',
    min: 1,
    max: 10_000,
    default: 15,
    description: 'How long a fault lasts before the relay resets its trip.',
  }),
  burstMs: quantity({
    title: 'First repeat',
    unit: 'ms',
    min: 0.5,
    max: 1000,
    default: 4,
    description: 'The gap after a GOOSE event. It is used twice, and then doubles up to the heartbeat.',
  }),
  heartbeatMs: quantity({
    title: 'Heartbeat',
    unit: 'ms',
    min: 1,
    max: 60_000,
    default: 1000,
    description: 'The gap between GOOSE repeats when nothing changes.',
  }),
  gooseBits: count({
    title: 'GOOSE essential bits',
    unit: 'bits',
    min: 8,
    max: MOST_ESSENTIAL_BITS,
    default: 32,
    description: 'The size of the counters and state that a lane with essential coverage signs.',
  }),
  mergingUnits: count({
    title: 'Merging units',
    unit: 'per bay',
    min: 0,
    max: 4,
    default: 0,
    description: 'Each publishes one stream of Sampled Values.',
  }),
  samplesPerS: choice([...SAMPLE_RATES.keys()], {
    title: 'Sample rate',
    unit: '/s',
    default: 4000,
    description: 'IEC 61869-9 prefers 4800 for protection and 14,400 for metering.',
  }),
  asdusPerFrame: optionalQuantity({
    title: 'Samples per frame',
    unit: 'ASDUs',
    min: 1,
    max: 8,
    whole: true,
    description:
      'Makes the streams those of IEC 61869-9, which prefers 2 at 4800 samples/s. Unless it is set, 4000 and 4800 samples/s are 9-2LE, and other rates take their usual number.',
  }),
  svBits: count({
    title: 'SV essential bits',
    unit: 'bits',
    min: 8,
    max: MOST_ESSENTIAL_BITS,
    default: 16,
    description: 'The size of the counter and deviations that a lane with essential coverage signs.',
  }),
  svSubscribers: choice(['bay', 'station'], {
    title: 'SV subscribers',
    default: 'bay',
    description:
      'Whether samples go to the bay’s relay, or each stream to a relay of its own on the station switch.',
  }),
  capture: z.string().min(1).optional(),
  captureStartS: optionalQuantity({
    title: 'Capture start',
    unit: 's',
    min: 0,
    max: 100 * 86_400,
    description:
      'With a capture or a table of messages: how far into it the run begins, to the millisecond. Unless it is set, the run replays the busiest stretch.',
  }),
  /** Several files make one station. */
  scl: z
    .union([z.string().min(1), z.array(z.string().min(1)).min(1).max(MOST_DEVICES)], {
      error: `expected a file’s name, or a list of 1 to ${MOST_DEVICES} names`,
    })
    .optional(),
  messages: z.string().min(1).optional(),
  streams: z.array(stream).max(MOST_STREAMS).optional(),

  redundancy: choice(['none', 'prp', 'hsr'], {
    title: 'Redundancy',
    default: 'none',
    description:
      'PRP sends each frame on two networks of switches. HSR sends it both ways round a ring of the devices themselves.',
  }),
  topology: choice(['star', 'ring'], {
    title: 'Topology',
    default: 'star',
    description: 'How bay switches join the station switch. A spanning tree blocks the ring’s farthest link.',
  }),
  recoveryMs: quantity({
    title: 'Ring recovery',
    unit: 'ms',
    min: 0,
    max: 60_000,
    default: 300,
    description: 'How long the spanning tree of a ring of switches takes to heal a failed link.',
  }),
  linkMbps: quantity({
    title: 'Link speed',
    unit: 'Mbit/s',
    min: 1,
    max: 100_000,
    default: 1000,
    description: 'The rate of every link. Setting it overrules the rates in an SCL file.',
    resets: 'subNetworkMbps',
  }),
  /** By the name of an SCL file's SubNetwork. With this key, linkMbps is only for those that have no BitRate. */
  subNetworkMbps: z
    .record(z.string(), z.number().min(SUB_NETWORK_MBPS.least).max(SUB_NETWORK_MBPS.most))
    .optional(),
  mtuBytes: count({
    title: 'MTU',
    unit: 'bytes',
    min: 256,
    max: 65_535,
    default: 1500,
    description: 'Longer authenticators are fragmented. 9000 gives jumbo frames.',
  }),
  multicast: choice(['filtered', 'flooded'], {
    title: 'Multicast',
    default: 'filtered',
    description: 'Whether switches send a stream only toward its subscribers, or everywhere.',
  }),
  priority: count({
    title: 'Priority',
    min: 0,
    max: 7,
    default: 4,
    description: 'The 802.1Q priority of generated GOOSE and SV. Higher goes first.',
  }),
  bufferKB: quantity({
    title: 'Port buffer',
    unit: 'KB',
    min: 1,
    max: 16_000,
    default: 128,
    description: 'For each priority of each port.',
  }),
  lossPercent: quantity({
    title: 'Frame loss',
    unit: '%',
    min: 0,
    max: 100,
    default: 0,
    description: 'The chance that a frame is lost on each link.',
  }),
  backgroundPercent: quantity({
    title: 'Background load',
    unit: '%',
    min: 0,
    max: 99,
    default: 0,
    description: 'Other traffic leaving every switch port, as a share of the link.',
  }),
  backgroundBytes: count({
    title: 'Background frame',
    unit: 'bytes',
    min: 60,
    max: 9018,
    default: 1514,
    description: 'The size of background frames.',
  }),
  backgroundPriority: count({
    title: 'Background priority',
    min: 0,
    max: 7,
    default: 0,
    description: 'The 802.1Q priority of background frames.',
  }),
  switchDelayUs: quantity({
    title: 'Switch delay',
    unit: 'µs',
    min: 0,
    max: 10_000,
    default: 4,
    description: 'From storing a whole frame to queueing it. An assumption.',
  }),
  stackDelayUs: quantity({
    title: 'Stack delay',
    unit: 'µs',
    min: 0,
    max: 100_000,
    default: 20,
    description: 'The protocol stack’s time at each end. An assumption.',
  }),
  cableM: quantity({
    title: 'Cable length',
    unit: 'm',
    min: 0,
    max: 100_000,
    default: 100,
    description: 'Of every link, at 5 ns per metre.',
  }),

  keyLifetimeS: quantity({
    title: 'Key lifetime',
    unit: 's',
    min: 0.01,
    // timeToNextKey has two bytes and a sign.
    max: 32_767,
    default: 3600,
    description:
      'How long a lane with the IEC 62351-6 extension uses a group key before the next takes over.',
  }),
  keyPullMs: quantity({
    title: 'Key pull',
    unit: 'ms',
    min: 0,
    max: 600_000,
    default: 100,
    description:
      'How long a subscriber that has missed a key takes to get it from the key server. An assumption.',
  }),
  freshnessCheck: freshnessParam,
  interventions: interventionsParam({
    kind: z.enum(['trip', 'storm', 'fail-link', 'miss-key', ...ATTACK_KINDS]),
    /** Counted from 1. A trip defaults to the first that it can change; an adversary takes whichever bay is sending. */
    bay: z.int().min(1).max(MOST_BAYS).optional(),
    /** The name of the link that fails, such as "Bay 1 to Relay 1". By default it is the bay's link to the rest of the station. */
    link: z.string().min(1).max(500).overwrite(plainText).optional(),
    ...attackKeys,
  }),
});

export type Substation = z.output<typeof schema>;

export const isTripped = ({ interventions }: Substation): boolean =>
  interventions.some(({ kind }) => kind === 'trip' || kind === 'storm');

/** Each lane's scheme, with its parameters. The lanes have been checked already. */
export const lanesOf = ({ schemes }: Substation) =>
  (schemes as (string | { id: string })[]).map((given) => {
    const lane = typeof given === 'string' ? { id: given } : given;
    const scheme = schemeById(lane.id);
    return { scheme, params: z.object(scheme.params.shape).parse(lane) };
  });

export const hasLaneWith = (wanted: Coverage, scenario: Substation): boolean =>
  lanesOf(scenario).some(({ params }) => params.coverage === wanted);

/** The lanes of a run that starts from a file. Thousands of messages a second need a taller tree. */
export const schemesFor = (busy: boolean) => [
  'none',
  'ecdsa',
  'ra',
  { id: 'lomos', height: busy ? 14 : 10 },
  'hmac-group',
];
