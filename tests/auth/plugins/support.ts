import { afterAll } from 'vitest';
import { addPlugin } from '../../../sim/auth/plugins/load.ts';
import { SCHEMES } from '../../../sim/auth/registry.ts';
import { checkScheme } from '../../../sim/features/conformance/index.ts';
import { run } from '../../../sim/index.ts';

/** Returns a function that adds a plug-in until the end of the calling file. */
export function plugins() {
  const builtIn = SCHEMES.length;
  afterAll(() => SCHEMES.splice(builtIn));
  return (exported) => addPlugin({ default: exported });
}

export const lanesOf = async (schemes, set = {}, preset = 'substation') =>
  (await run(preset, { set: { schemes, durationS: 0.5, crypto: 'modelled', ...set } })).lanes;

export const failedChecks = async (id, set) => (await checkScheme(id, set)).filter(({ passed }) => !passed);
