// The attacks that every kind of scenario offers as timed interventions.
import { z } from 'zod';
import { flag } from '../../base/parameter.ts';

export const ATTACK_KINDS = ['forge', 'tamper', 'replay', 'flood', 'compromise'] as const;
export type AttackKind = (typeof ATTACK_KINDS)[number];

/** The keys of an attack. A kind adds `kind` and its own keys for naming the victim. */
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
