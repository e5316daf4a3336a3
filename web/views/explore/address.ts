// Explore's addresses: #explore/QUESTION, #explore/custom?study=…, #explore/fits and #explore/opened.
// `study` is packed as the Lab's run is, with a version and a checksum. A study stands for its scenario.
import { z } from 'zod';
import { InputError } from '../../../sim/base/input-error.ts';
import { byId, formatVersion, validate } from '../../../sim/base/validate.ts';
import type { ScenarioInput } from '../../../sim/scenarios/changes.ts';
import { presetById } from '../../../sim/scenarios/presets.ts';
import { asStored } from '../../../sim/scenarios/stored.ts';
import { QUESTIONS, type StudyInput, type Question } from '../../../sim/features/explore/questions.ts';
import { variablesOf } from '../../../sim/features/explore/variables.ts';
import { axisSchema } from '../../../sim/features/sweep/axis.ts';
import { FIRST_PRESET } from '../../platform/links/lab-link.ts';
import { pack, unpack } from '../../platform/links/pack.ts';
import { go, type AddressParams } from '../../platform/router.ts';
import { messageOf } from './pool.ts';

export const FITS = 'fits';
const CUSTOM = 'custom';

/** A scenario, and what the picker calls it. */
export interface NamedScenario {
  name: string;
  scenario: ScenarioInput;
}

export interface Asked extends StudyInput, NamedScenario {
  question?: Question;
}

/** What an address holds; if it is at fault, what the view starts with instead. */
type Read<T> = T & { fault?: string };

function orElse<T>(read: () => T, instead: () => T): Read<T> {
  try {
    return read() as Read<T>;
  } catch (error) {
    return { ...instead(), fault: `This link could not be opened: ${messageOf(error)}` };
  }
}

const packedSchema = z.strictObject({
  version: formatVersion,
  scenario: z.record(z.string(), z.unknown()),
  axes: z.array(axisSchema).max(2),
  seeds: z.number(),
});

function unpacked(packed: string): Asked {
  const { scenario: study, name = 'From a link' } = unpack(packed);
  const { scenario, axes, seeds } = validate(packedSchema, study);
  // The controls are built from these, so the kind and the schemes must be known.
  variablesOf(scenario);
  return { name, scenario: asStored(scenario), axes, seeds };
}

function packed({ name, scenario, axes, seeds }: NamedScenario & StudyInput): string {
  const study = pack({ name, scenario: { version: 1, scenario, axes, seeds } });
  if (study === undefined) throw new InputError('This scenario is too large to explore in the page.');
  return study;
}

const asking = (question: Question): Asked => ({ ...question.plan, name: 'The study’s own', question });

export const askedAt = (detail: string, study?: string, seeds?: string): Read<Asked> =>
  orElse(
    () => {
      const asked = detail === CUSTOM ? unpacked(study ?? '') : asking(byId(QUESTIONS, detail, 'study'));
      if (asked.axes.length === 0) throw new InputError('its study varies nothing');
      return seeds === undefined ? asked : { ...asked, seeds: Number(seeds) };
    },
    () => asking(QUESTIONS[0]!),
  );

export const presetSubject = (id: string): NamedScenario => {
  const { name, scenario } = presetById(id);
  return { name, scenario };
};

export const subjectAt = (preset = FIRST_PRESET, study?: string): Read<NamedScenario> =>
  orElse<NamedScenario>(
    () => (study === undefined ? presetSubject(preset) : unpacked(study)),
    () => presetSubject(FIRST_PRESET),
  );

export const goToStudy = (asked: NamedScenario & StudyInput, view: AddressParams): void =>
  go('explore', CUSTOM, { ...view, study: packed(asked) });

export const goToFits = (
  subject: NamedScenario,
  more: AddressParams,
  how: 'push' | 'replace' = 'push',
): void => go('explore', FITS, { ...more, study: packed({ ...subject, axes: [], seeds: 1 }) }, how);
