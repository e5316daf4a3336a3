// What the address asks for: #attacks/ID?scheme=…&defence=on&step=3&seed=1.
import { ATTACKS, type StagedAttack } from '../../../sim/auth/attacks/list.ts';
import { seedParam } from '../../../sim/engine/seed.ts';
import type { PageAddress } from '../router.ts';

export interface AttackChoice {
  attack: StagedAttack;
  scheme: string;
  defended: boolean;
  seed: number;
  /** From 1. It may lie past the end, which means the last. */
  step: number;
  /** What in the address could not be followed. */
  faults: string[];
}

export const schemesOf = ({ off, on }: StagedAttack): string[] => [...new Set([...off, ...on])];

export const sideOf = (attack: StagedAttack, defended: boolean): string[] =>
  defended ? attack.on : attack.off;

export function choiceAt({ detail, params }: PageAddress): AttackChoice {
  const attack: StagedAttack = ATTACKS.find(({ id }) => id === detail) ?? ATTACKS[0];
  const named = schemesOf(attack).find((id) => id === params.scheme);
  const defence = ['on', 'off'].find((word) => word === params.defence);
  const defended = defence ? defence === 'on' : named !== undefined && !attack.off.includes(named);
  const side = sideOf(attack, defended);
  const seed = seedParam.safeParse(params.seed === undefined ? undefined : Number(params.seed)).data;
  const step = params.step === 'last' ? Infinity : Math.floor(Number(params.step ?? 1));
  const faults = [
    detail !== undefined && detail !== attack.id && `There is no attack called “${detail}”.`,
    params.scheme !== undefined && !named && `This attack is not tried on “${params.scheme}”.`,
    params.defence !== undefined && !defence && `The defence is on or off, not “${params.defence}”.`,
    seed === undefined && `“${params.seed!}” is not a seed.`,
    !(step >= 1) && `“${params.step!}” is not a step.`,
  ];
  return {
    attack,
    scheme: side.find((id) => id === named) ?? side[0]!,
    defended,
    seed: seed ?? 1,
    step: step >= 1 ? step : 1,
    faults: faults.filter((fault) => fault !== false),
  };
}
