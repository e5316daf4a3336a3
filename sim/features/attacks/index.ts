// Stages the attacks, each on the simulator's own seeded keys.
import { z } from 'zod';
import { loadCore } from '../../../wasm/index.ts';
import { crtFault } from '../../auth/attacks/crt-fault.ts';
import { cutAndJoin } from '../../auth/attacks/cut-and-join.ts';
import { disclosedKey } from '../../auth/attacks/disclosed-key.ts';
import { horsReuse } from '../../auth/attacks/hors-reuse.ts';
import { attackById, type AttackId } from '../../auth/attacks/list.ts';
import { tokenReuse } from '../../auth/attacks/token-reuse.ts';
import { trapdoorReuse } from '../../auth/attacks/trapdoor-reuse.ts';
import type { Staging, AttackTrial } from '../../auth/attacks/trial.ts';
import { unverifiedAggregate } from '../../auth/attacks/unverified-aggregate.ts';
import { schemeById } from '../../auth/registry.ts';
import { KeyError } from '../../base/input-error.ts';
import { listed } from '../../base/wording.ts';
import { seedParam } from '../../engine/seed.ts';
import { validate } from '../../base/validate.ts';
import { compromisedReceiver } from './compromised-receiver.ts';
import { flood } from './flood.ts';
import { replay } from './replay.ts';
import { tamper } from './tamper.ts';
import { Keyring } from '../../auth/keys/keyring.ts';

const STAGINGS: Record<AttackId, Staging> = {
  'token-reuse': tokenReuse,
  'crt-fault': crtFault,
  'unverified-aggregate': unverifiedAggregate,
  'cut-and-join': cutAndJoin,
  'trapdoor-reuse': trapdoorReuse,
  'compromised-receiver': compromisedReceiver,
  'disclosed-key': disclosedKey,
  'hors-reuse': horsReuse,
  tamper,
  replay,
  flood,
};

const schema = z.strictObject({ seed: seedParam, schemes: z.array(z.string()).min(1).optional() });

/** `schemes` picks among those that the attack is tried on. */
export type AttackOptions = z.input<typeof schema>;

export interface AttackResult {
  version: 1;
  id: string;
  name: string;
  summary: string;
  defence: string;
  seed: number;
  /** The trials without the defence come first. */
  trials: AttackTrial[];
}

export async function attack(id: string, options: AttackOptions = {}): Promise<AttackResult> {
  const { off, on, ...about } = attackById(id);
  const tried = [...new Set([...off, ...on])];
  const { seed, schemes = tried } = validate(schema, options);
  const untried = schemes.find((one) => !tried.includes(schemeById(one).id));
  if (untried) throw new KeyError(['schemes'], `${id} is not tried on ${untried}, but on ${listed(tried)}`);

  const core = await loadCore();
  await Promise.all(schemes.flatMap((one) => schemeById(one).load?.() ?? []));
  const keys = new Keyring(core, seed, 'attacked', 'sender');
  const trials = [false, true].flatMap((defended) =>
    (defended ? on : off)
      .filter((scheme) => schemes.includes(scheme))
      .map((scheme) => ({
        scheme,
        defended,
        ...STAGINGS[about.id]({ core, scheme: schemeById(scheme), keys, defended, seed }),
      })),
  );
  return { version: 1, ...about, seed, trials };
}
