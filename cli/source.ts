import { existsSync } from 'node:fs';
import { InputError } from '../sim/base/input-error.ts';
import { hint } from '../sim/base/validate.ts';
import type { Opener, ScenarioSource } from '../sim/scenarios/prepare.ts';
import { PRESETS } from '../sim/scenarios/presets.ts';
import { sourceOfFiles } from '../sim/scenarios/several-files.ts';
import { openPath } from './files.ts';

async function sourceNamed(what: string, open: Opener): Promise<ScenarioSource> {
  const presets = PRESETS.map(({ id }) => id);
  if (presets.includes(what)) return { preset: what };
  if (existsSync(what) || /[./\\]/.test(what)) return { file: await open(what) };
  throw new InputError(`${what}: there is no such preset or file; ${hint(what, presets)}`);
}

export async function sourceOf(
  what: string,
  more: string[] = [],
  open: Opener = openPath,
): Promise<ScenarioSource> {
  const source = await sourceNamed(what, open);
  const beside = await Promise.all(more.map(open));
  return 'file' in source ? sourceOfFiles([source.file, ...beside]) : { ...source, beside };
}
