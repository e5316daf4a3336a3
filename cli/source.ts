import { existsSync } from 'node:fs';
import { InputError } from '../sim/engine/input-error.ts';
import { hint } from '../sim/engine/validate.ts';
import type { Source } from '../sim/scenarios/prepare.ts';
import { PRESETS } from '../sim/scenarios/presets.ts';
import { openPath } from './files.ts';

export async function sourceOf(what: string): Promise<Source> {
  const presets = PRESETS.map(({ id }) => id);
  if (presets.includes(what)) return { preset: what };
  if (existsSync(what) || /[./\\]/.test(what)) return { file: await openPath(what) };
  throw new InputError(`${what}: there is no such preset or file; ${hint(what, presets)}`);
}
