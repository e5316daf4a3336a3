// The attacks that every kind of scenario offers as timed interventions.
import { max } from 'd3-array';
import { z } from 'zod';
import type { Stream } from '../../auth/protocol.ts';
import { KeyError } from '../../base/input-error.ts';
import { flag } from '../../base/parameter.ts';
import { number } from '../../base/wording.ts';

export const ATTACK_KINDS = ['forge', 'tamper', 'replay', 'flood', 'compromise'] as const;
export type AttackKind = (typeof ATTACK_KINDS)[number];

const MOST_JUNK = 100_000;
const MOST_JUNK_IN_ALL = 1_000_000;

/** For a kind's intervention, beside `atS`, `kind` and its own way of naming the victim. */
export const attackKeys = {
  /** The field in which `tamper` flips a bit. `uncovered` lies outside the essential bits and the static fields. */
  field: z.enum(['state', 'counter', 'high-counter', 'uncovered', 'confRev']).optional(),
  /** The bit that `tamper` flips instead, counted from the most significant bit of the message's first byte. */
  bit: z.int().min(0).optional(),
  /** How far a forgery's counter is ahead of the last one seen. */
  ahead: z.int().min(1).max(1_000_000).optional(),
  /** A flood's rate and length. */
  perS: z.number().min(1).max(100_000).optional(),
  forMs: z.number().min(1).max(60_000).optional(),
};

type Keys = z.output<z.ZodObject<typeof attackKeys>>;
export type Field = NonNullable<Keys['field']>;
export type Flood = Required<Pick<Keys, 'perS' | 'forMs'>>;
export type TimedIntervention = Keys & { atS: number; kind: string };
export type TimedAttack = TimedIntervention & { kind: AttackKind };

export const isAttack = <One extends TimedIntervention>(one: One): one is One & TimedAttack =>
  (ATTACK_KINDS as readonly string[]).includes(one.kind);

export const freshnessParam = flag({
  title: 'Freshness check',
  default: true,
  description: 'Whether a receiver refuses an authentic message that is old, or that it has had before.',
});

const TAKEN_BY: Record<keyof Keys, AttackKind[]> = {
  field: ['tamper'],
  bit: ['tamper'],
  ahead: ['forge', 'compromise'],
  perS: ['flood'],
  forMs: ['flood'],
};

/** `usual` is the kind's flood, for what an intervention leaves out. */
export function checkAttacks({ interventions }: { interventions: TimedIntervention[] }, usual: Flood): void {
  let allJunk = 0;
  interventions.forEach((one, i) => {
    const fault = (key: string, text: string) => new KeyError(['interventions', i, key], text);
    for (const [key, kinds] of Object.entries(TAKEN_BY) as [keyof Keys, string[]][]) {
      if (one[key] !== undefined && !kinds.includes(one.kind))
        throw fault(key, `only ${kinds.join(' or ')} takes this, not ${one.kind}`);
    }
    if (one.bit !== undefined && one.field !== undefined)
      throw fault('bit', 'give either a bit or a field, not both');
    const junk = ((one.perS ?? usual.perS) * (one.forMs ?? usual.forMs)) / 1000;
    if (junk > MOST_JUNK)
      throw fault('forMs', `this flood has ${number(junk)} messages, and the limit is ${number(MOST_JUNK)}`);
    if (one.kind === 'flood' && (allJunk += junk) > MOST_JUNK_IN_ALL)
      throw fault('forMs', `a run’s floods may have ${number(MOST_JUNK_IN_ALL)} messages in all`);
  });
}

/** Refuses a `bit` that lies past the end of every message. */
export function checkTamperedBits(
  { interventions }: { interventions: TimedIntervention[] },
  streams: Stream[],
): void {
  const longestBytes = max(streams, ({ maxPayloadBytes }) => maxPayloadBytes) ?? 0;
  interventions.forEach(({ bit }, i) => {
    if (bit === undefined || bit < 8 * longestBytes) return;
    const fault = `the longest message has ${longestBytes} bytes, so its last bit is ${8 * longestBytes - 1}`;
    throw new KeyError(['interventions', i, 'bit'], fault);
  });
}
