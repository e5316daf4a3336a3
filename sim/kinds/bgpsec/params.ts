import { z } from 'zod';
import { choice, count, flag, quantity } from '../../base/parameter.ts';
import { LARGEST_ASN } from '../../formats/as-relationships/index.ts';
import { ATTACK_KINDS, attackKeys, type Flood } from '../../run/adversary/params.ts';
import { commonParams } from '../../run/common-params.ts';
import { interventionsParam } from '../../run/interventions.ts';

export const LONGEST_DUMPED_PATH = 15;

export const USUAL_FLOOD: Flood = { perS: 500, forMs: 2000 };

const asn = z.int().min(0).max(LARGEST_ASN).optional();

export const schema = z.strictObject({
  ...commonParams({
    id: 'bgpsec',
    roles: ['router'],
    durationS: 8,
    warmupS: 0,
    drainS: 0,
    deadlineMs: 500,
    device: 'core-i3',
    schemes: [
      'none',
      'rsa',
      'ecdsa',
      { id: 'ecdsa', label: 'Eager ECDSA', verify: 'eager' },
      'lazy-aggregate',
    ],
  }),
  drainS: quantity({
    title: 'Drain',
    unit: 's',
    min: 0,
    max: 10_800,
    default: 4,
    description: 'How much longer the run goes on. A full table dump needs over an hour.',
  }),

  topology: z.string().min(1).optional(),
  ases: count({
    title: 'ASes',
    min: 4,
    max: 20_000,
    default: 30,
    description: 'In the generated graph. A file of AS relationships replaces it.',
  }),
  linkDelayMs: quantity({
    title: 'Link delay',
    unit: 'ms',
    min: 0,
    max: 1000,
    default: 10,
    description: 'One way, between neighbours.',
  }),
  linkMbps: quantity({
    title: 'Link rate',
    unit: 'Mbit/s',
    min: 0.1,
    max: 100_000,
    default: 1000,
    description: 'Of every link, in each direction.',
  }),
  extendedMessages: flag({
    title: 'Extended messages',
    default: false,
    description:
      'Whether an update may take the 65,535 bytes of RFC 8654, and not only the 4,096 of RFC 4271. A route that does not fit is not sent.',
  }),
  announcements: count({
    title: 'Announcements',
    min: 1,
    max: 200,
    default: 4,
    description: 'New prefixes, at even gaps, each from a random AS that has no customers.',
  }),

  verify: choice(['lazy', 'eager'], {
    title: 'Verification',
    default: 'lazy',
    description:
      'A lazy router uses and passes on a route at once, and verifies it when idle; an eager one verifies first. A lane may set its own.',
  }),
  keyCache: choice(['cold', 'warm'], {
    title: 'Key cache',
    default: 'cold',
    description:
      'Empty at first, and dropping old keys when full; or full for good, with the keys of the best connected ASes.',
  }),
  cacheKeys: count({
    title: 'Cache size',
    unit: 'keys',
    min: 0,
    max: 200_000,
    default: 10_000,
    description: 'The most public keys that a router holds.',
  }),
  keyFetchMs: quantity({
    title: 'Key fetch',
    unit: 'ms',
    min: 0,
    max: 10_000,
    default: 100,
    description:
      'To get a missing key. Fetches overlap, and leave the processor free; it then checks each key’s certificate.',
  }),

  dumpRoutes: count({
    title: 'Table dump',
    unit: 'routes',
    min: 0,
    max: 300_000,
    default: 100,
    description: 'What an AS that loses a link is sent by another neighbour.',
  }),
  dumpHops: quantity({
    title: 'Dumped path length',
    unit: 'signers',
    min: 1,
    max: LONGEST_DUMPED_PATH,
    default: 4.5,
    description: 'The mean over a dump’s routes.',
  }),
  dumpAses: count({
    title: 'ASes in a dump',
    min: 100,
    max: 100_000,
    default: 41_000,
    description: 'The ASes beyond the graph whose signatures a dump’s routes carry.',
  }),

  interventions: interventionsParam({
    kind: z.enum(['fail-link', ...ATTACK_KINDS]),
    /** The adversary, or one end of the link. */
    as: asn,
    /** The link's other end, or the flood's victim. */
    neighbor: asn,
    bit: attackKeys.bit,
    perS: attackKeys.perS,
    forMs: attackKeys.forMs,
  }),
});

export type Bgpsec = z.output<typeof schema>;
export type Intervention = Bgpsec['interventions'][number];
