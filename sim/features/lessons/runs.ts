// What a lesson computes: a scenario, a message for Inside, or one trial of an attack.
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { attackById } from '../../auth/attacks/list.ts';
import { KeyError, under } from '../../base/input-error.ts';
import { hint, validate } from '../../base/validate.ts';
import type { ScenarioInput } from '../../scenarios/changes.ts';
import { kindOf } from '../../kinds/index.ts';
import { onTimeRatio } from '../../run/misses.ts';
import { presetById } from '../../scenarios/presets.ts';
import type { LaneResult, Result } from '../../run/result.ts';
import type { MessageEdits } from '../inside/changes.ts';
import type { InsideSubject } from '../inside/look.ts';
import { TEMPLATE } from '../inside/topics.ts';
import { attackRun, insideRun, labRun } from './format.ts';

export type LessonRun =
  | { view: 'lab'; scenario: ScenarioInput; preset?: string; hidden: string[] }
  | { view: 'inside'; subject: InsideSubject; changes: MessageEdits }
  | { view: 'attacks'; attack: string; scheme: string; defended: boolean; seed: number };

/** The figures of a finished run. Only a scenario has lanes. */
export interface Evidence {
  figures: object;
  lanes: { label: string; scheme: string }[];
  digest?: string;
  /** How many charts the Lab has for a scenario. */
  charts?: number;
  /** The steps of a walk-through or an attack, by name, or by number if they have none. */
  steps?: string[];
}

function readAttack(written: ScenarioInput): LessonRun {
  const { attack, scheme, defence, seed } = validate(attackRun, written);
  const tried = under(['attack'], () => attackById(attack))[defence];
  if (!tried.includes(scheme))
    throw new KeyError(['scheme'], `not tried with the defence ${defence}; ${hint(scheme, tried)}`);
  return { view: 'attacks', attack, scheme, defended: defence === 'on', seed };
}

function readInside(written: ScenarioInput): LessonRun {
  const { inside: topic, signed, toy, edit } = validate(insideRun, written);
  if (topic === TEMPLATE && (signed ?? edit) !== undefined)
    throw new KeyError([edit === undefined ? 'signed' : 'edit'], 'this example is a GOOSE message, not text');
  const edits: MessageEdits['edits'] = edit === undefined ? {} : { 0: utf8ToBytes(edit) };
  const flips = { message: [], authenticator: [] };
  return { view: 'inside', subject: { topic, signed, toy }, changes: { edits, flips } };
}

function readScenario(written: ScenarioInput): LessonRun {
  const { preset, scenario: own, hidden = ['scenario'] } = validate(labRun, written);
  const base = preset === undefined ? {} : under(['preset'], () => presetById(preset).scenario);
  // Repeating a run for real would take the processor from the animation.
  const scenario = { crypto: 'modelled', ...base, ...own };
  under(['scenario'], () => validate(kindOf(scenario).schema, scenario));
  return { view: 'lab', scenario, preset, hidden };
}

export function readRun(written: ScenarioInput): LessonRun {
  if ('attack' in written) return readAttack(written);
  return 'inside' in written ? readInside(written) : readScenario(written);
}

/** The price of each operation, such as `ra.token`, on the first device that performs it. */
function pricesByName({ prices }: LaneResult) {
  const groups: Record<string, Record<string, number>> = {};
  for (const { op, us } of prices) {
    const [scheme = '', name = ''] = op.split('.');
    (groups[scheme] ??= {})[name] ??= us;
  }
  return groups;
}

/** A lane has its scheme's parameters, its results, and a few figures that follow from them. */
export const evidenceIn = ({ scenario, lanes, verdict, digest }: Result): Evidence => ({
  figures: scenario,
  digest,
  lanes: lanes.map((lane, i) => ({
    ...scenario.schemes[i],
    ...lane,
    onTimeRatio: onTimeRatio(lane),
    wins: lane.label === verdict.winner,
    pricesUs: pricesByName(lane),
    dryAtS: lane.series.find(({ reserve }) => reserve === 0)?.timeS ?? null,
  })),
});
