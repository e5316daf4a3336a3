// The address of the Attacks view: #attacks/ID?scheme=…&defence=on&step=3&seed=1.
import { z } from 'zod';
import { ATTACKS, attackById, type StagedAttack } from '../../../sim/auth/attacks/list.ts';
import { KeyError } from '../../../sim/base/input-error.ts';
import { quoted } from '../../../sim/base/wording.ts';
import { seedParam } from '../../../sim/engine/seed.ts';

export const schemesOf = ({ off, on }: StagedAttack): string[] => [...new Set([...off, ...on])];

export const attacksAddress = z
  .object({
    detail: z.string().default(ATTACKS[0].id),
    scheme: z.string().optional(),
    defence: z.enum(['on', 'off']).optional(),
    seed: z.coerce.number().optional().pipe(seedParam),
    /** Steps count from 1, and any number past the end means the last. */
    step: z.union([z.literal('last').transform(() => Infinity), z.coerce.number().int().min(1)]).default(1),
  })
  .transform(({ detail, scheme, defence, seed, step }) => {
    const attack = attackById(detail);
    if (scheme !== undefined && !schemesOf(attack).includes(scheme))
      throw new KeyError(['scheme'], `this attack is not tried on ${quoted(scheme)}`);
    const defended = defence ? defence === 'on' : scheme !== undefined && !attack.off.includes(scheme);
    const tried = defended ? attack.on : attack.off;
    return { attack, scheme: tried.find((id) => id === scheme) ?? tried[0]!, defended, seed, step };
  });

export type AttackChoice = z.output<typeof attacksAddress>;
