// Explore's addresses: #explore/QUESTION, #explore/custom?study=…, #explore/fits and #explore/opened.
// `study` is packed as the Lab's run is, with a version and a checksum.
import { z } from 'zod';
import { InputError, under } from '../../../sim/base/input-error.ts';
import { formatVersion, validate } from '../../../sim/base/validate.ts';
import type { ScenarioInput } from '../../../sim/scenarios/changes.ts';
import { asStored } from '../../../sim/scenarios/files.ts';
import { PRESETS } from '../../../sim/scenarios/presets.ts';
import { QUESTIONS, type StudyInput } from '../../../sim/features/explore/questions.ts';
import { variablesOf } from '../../../sim/features/explore/variables.ts';
import { axisSchema } from '../../../sim/features/sweep/axis.ts';
import { FIRST_PRESET } from '../../platform/links/lab-link.ts';
import { pack, unpack } from '../../platform/links/pack.ts';
import { keepFiles, type FileRef } from '../../platform/kept-files.ts';
import { go } from '../../platform/router.ts';

/** A scenario, and what the picker calls it. */
export interface NamedScenario {
  name: string;
  scenario: ScenarioInput;
  /** The kept files that it reads. */
  files?: FileRef[];
}

export type NamedStudy = NamedScenario & StudyInput;

const packedSchema = z.strictObject({
  version: formatVersion,
  scenario: z.record(z.string(), z.unknown()),
  axes: z.array(axisSchema).max(2),
  seeds: z.number(),
});

function unpackStudy(packed: string): NamedStudy {
  const { scenario: study, name = 'From a link', files } = unpack(packed);
  const { scenario, axes, seeds } = validate(packedSchema, study);
  // The controls are built from these, so the kind and the schemes must be known.
  variablesOf(scenario);
  return { name, scenario: asStored(scenario), files, axes, seeds };
}

export function packStudy({ name, scenario, files, axes, seeds }: NamedStudy): string {
  const study = pack({ name, files, scenario: { version: 1, scenario, axes, seeds } });
  if (study === undefined) throw new InputError('this scenario is too large to explore in the page');
  return study;
}

export const exploreAddress = z
  .object({
    detail: z.enum([...QUESTIONS.map(({ id }) => id), 'custom', 'fits', 'opened']).default(QUESTIONS[0]!.id),
    study: z
      .string()
      .transform((packed) => under(['study'], () => unpackStudy(packed)))
      .optional(),
    seeds: z.coerce.number().int().min(1).optional(),
    metric: z.string().optional(),
    chart: z.string().optional(),
    /** The ids of the kept files that #explore/opened shows, joined by commas. */
    files: z.string().default(''),
    preset: z.enum(PRESETS.map(({ id }) => id)).default(FIRST_PRESET),
    bytes: z.coerce.number().int().optional(),
  })
  .refine(({ detail, study }) => detail !== 'custom' || study?.axes.length, 'its study varies nothing');

export type ExploreAddress = z.output<typeof exploreAddress>;

export async function openInExplore(files: File[]): Promise<void> {
  const kept = await keepFiles(files);
  go('explore', 'opened', { files: kept.map(({ id }) => id).join() });
}
