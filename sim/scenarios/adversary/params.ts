// The attacks that every kind of scenario offers as timed interventions.
import { z } from 'zod';
import { KeyError } from '../../engine/input-error.ts';
import { flag } from '../../engine/parameter.ts';
import { number } from '../wording.ts';

export const ATTACK_KINDS = ['forge', 'tamper', 'replay', 'flood', 'compromise'] as const;
export type AttackKind = (typeof ATTACK_KINDS)[number];

const MOST_JUNK = 100_000;
const MOST_JUNK_IN_ALL = 1_000_000;

/** For a kind's intervention, beside `atS`, `kind` and its own way of naming the victim. */
export const attackKeys = {
  /** Where `tamper` flips a bit. `uncovered` lies outside the essential bits; `confRev` means the same. */
  field: z.enum(['state', 'counter', 'high-counter', 'uncovered', 'confRev']).optional(),
  /** How far a forgery's counter is ahead of the last one seen. */
  ahead: z.int().min(1).max(1_000_000).optional(),
  /** A flood's rate and length. */
  perS: z.number().min(1).max(100_000).optional(),
  forMs: z.number().min(1).max(60_000).optional(),
};

type Keys = z.output<z.ZodObject<typeof attackKeys>>;
export type Field = NonNullable<Keys['field']>;
export type Flood = Required<Pick<Keys, 'perS' | 'forMs'>>;
export type Timed = Keys & { atS: number; kind: string };
export type TimedAttack = Timed & { kind: AttackKind };

export const isAttack = <One extends Timed>(one: One): one is One & TimedAttack =>
  (ATTACK_KINDS as readonly string[]).includes(one.kind);

export const freshnessParam = flag({
  title: 'Freshness check',
  default: true,
  description: 'Whether a receiver refuses an authentic message that is old, or that it has had before.',
});

const TAKEN_BY: Record<keyof Keys, AttackKind[]> = {
  field: ['tamper'],
  ahead: ['forge', 'compromise'],
  perS: ['flood'],
  forMs: ['flood'],
};

/** `usual` is the kind's flood, for what an intervention leaves out. */
export function checkAttacks({ interventions }: { interventions: Timed[] }, usual: Flood): void {
  let allJunk = 0;
  interventions.forEach((one, i) => {
    const fault = (key: string, text: string) => new KeyError(['interventions', i, key], text);
    for (const [key, kinds] of Object.entries(TAKEN_BY) as [keyof Keys, string[]][]) {
      if (one[key] !== undefined && !kinds.includes(one.kind))
        throw fault(key, `only ${kinds.join(' or ')} takes this, not ${one.kind}`);
    }
    const junk = ((one.perS ?? usual.perS) * (one.forMs ?? usual.forMs)) / 1000;
    if (junk > MOST_JUNK)
      throw fault('forMs', `this flood has ${number(junk)} messages, and the limit is ${number(MOST_JUNK)}`);
    if (one.kind === 'flood' && (allJunk += junk) > MOST_JUNK_IN_ALL)
      throw fault('forMs', `a run’s floods may have ${number(MOST_JUNK_IN_ALL)} messages in all`);
  });
}
