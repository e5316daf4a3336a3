// The keys that every kind of scenario has.
import { z } from 'zod';
import { certificateParams } from '../auth/certificates/params.ts';
import { microseconds, type OwnProfile } from '../auth/devices/profile.ts';
import { choice, count, quantity } from '../base/parameter.ts';
import { seedParam } from '../engine/seed.ts';
import { fromS, type Ns } from '../engine/time.ts';
import { utcTime } from '../base/utc-time.ts';
import { formatVersion } from '../base/validate.ts';

export const LONGEST_RUN_S = 3600;
export const MOST_LANES = 12;

interface KindDefaults<Id, Role> {
  id: Id;
  roles: readonly Role[];
  durationS: number;
  warmupS: number;
  drainS: number;
  deadlineMs: number;
  device: string;
  schemes: unknown[];
}

/** A built-in profile's id, a profile file's name, or a profile. It is checked when it is looked up. */
const device = z.unknown();

export function commonParams<const Id extends string, const Role extends string>(
  kind: KindDefaults<Id, Role>,
) {
  return {
    /** Tells an editor where the JSON schema is. */
    $schema: z.string().max(1000).optional(),
    version: formatVersion,
    kind: z.literal(kind.id),
    /** Unless this is false, the files that a scenario names fill in the keys that it leaves out. */
    fileDefaults: z.boolean().optional(),
    seed: seedParam,
    startUtc: utcTime
      .refine((time) => time >= '1970' && time < '2100', 'must lie in the years 1970 to 2099')
      .default('2026-01-01T12:00:00Z')
      .meta({ title: 'Start', description: 'The date and time, in UTC, of the run’s time zero.' }),
    durationS: quantity({
      title: 'Duration',
      unit: 's',
      min: 0.001,
      max: LONGEST_RUN_S,
      default: kind.durationS,
      description: 'How long messages are created and counted.',
    }),
    warmupS: quantity({
      title: 'Warm-up',
      unit: 's',
      min: 0,
      max: 600,
      default: kind.warmupS,
      description: 'How long traffic runs before that, without being counted.',
    }),
    drainS: quantity({
      title: 'Drain',
      unit: 's',
      min: 0,
      max: 600,
      default: kind.drainS,
      description:
        'How much longer the run goes on, so that messages under way can arrive. It is lengthened to the longest deadline.',
    }),
    deadlineMs: quantity({
      title: 'Deadline',
      unit: 'ms',
      min: 0.01,
      max: 60_000,
      default: kind.deadlineMs,
      description: 'From a message’s creation to its verdict.',
    }),
    device: device.default(kind.device),
    devices: z
      .strictObject(Object.fromEntries(kind.roles.map((role) => [role, device.optional()])))
      .default({}),
    deviceSpeed: quantity({
      title: 'Device speed',
      unit: '×',
      min: 0.001,
      max: 1000,
      default: 1,
      description: 'How many times as fast as its profile says every device is.',
    }),
    /** The prices of operations, which replace those of every device. */
    pricesUs: z.record(z.string(), microseconds).default({}),
    crypto: z.enum(['real', 'modelled']).optional().meta({
      title: 'Cryptography',
      description:
        'Whether every packet is really signed and verified. By default it is real if that is estimated to take at most 3 s.',
    }),
    queueMessages: count({
      title: 'Processor queue',
      unit: 'messages',
      min: 1,
      max: 10_000,
      default: 1024,
      description: 'The most messages that may wait at a processor, for a token or for a key.',
    }),
    offlineCore: choice(['shared', 'dedicated'], {
      title: 'Offline core',
      default: 'shared',
      description: 'Whether precomputation gets only the online core’s idle time, or a core of its own.',
    }),
    ...certificateParams,
    schemes: z.array(z.unknown()).min(1).max(MOST_LANES).default(kind.schemes),
  };
}

export type CommonScenario = z.output<z.ZodObject<ReturnType<typeof commonParams<string, string>>>>;

export type DeviceChoice = string | OwnProfile;

export interface LaneChoice {
  id: string;
  label: string;
  /** These replace the scenario's devices in this lane. */
  device?: DeviceChoice;
  devices?: Record<string, DeviceChoice>;
  [parameter: string]: unknown;
}

/** A scenario with every default filled in, and any profile file written out. */
export interface Scenario extends Omit<CommonScenario, 'crypto' | 'device' | 'devices' | 'schemes'> {
  crypto: 'real' | 'modelled';
  device: DeviceChoice;
  devices: Record<string, DeviceChoice>;
  schemes: LaneChoice[];
  [ownKey: string]: unknown;
}

/** When the last message may be created. */
export const trafficEnd = ({ warmupS, durationS }: Pick<CommonScenario, 'warmupS' | 'durationS'>): Ns =>
  fromS(warmupS) + fromS(durationS);
