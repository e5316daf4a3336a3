// What a script hands the library, which no compiler need have checked.
import { z } from 'zod';
import { InputError } from './base/input-error.ts';
import { openFile, type OpenedFile } from './formats/open-file.ts';
import { openNamed } from './run/attachments.ts';
import type { Opener, ScenarioSource } from './scenarios/prepare.ts';
import { sourceOfFiles } from './scenarios/several-files.ts';

const NOT_A_FILE = 'expected a File, such as new File([bytes], name)';

const files = z.array(z.custom((file) => file instanceof File, NOT_A_FILE)).optional();
/** Whoever uses it checks it. */
const later = z.unknown().optional();

export const runOptions = z.strictObject({
  schemes: z.array(later).optional(),
  set: z.record(z.string(), later).optional(),
  seed: later,
  files,
});
export const sweepOptions = runOptions.extend({ axes: z.array(z.looseObject({})).optional(), seeds: later });
export const inspectOptions = z.strictObject({ atS: later, rangeM: later, files });

export async function opened(file: unknown): Promise<OpenedFile> {
  if (!(file instanceof File)) throw new InputError(NOT_A_FILE);
  return openFile(file);
}

export const among =
  (given: File[] = []): Opener =>
  (name) =>
    openNamed(given, name);

export async function sourceOf(what: unknown): Promise<ScenarioSource> {
  if (Array.isArray(what)) return sourceOfFiles(await Promise.all(what.map(opened)));
  if (what instanceof File) return { file: await openFile(what) };
  return typeof what === 'string' ? { preset: what } : { scenario: what };
}
