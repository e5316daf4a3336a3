// From an imported module to a scheme. The command and the page both load plug-ins through here.
import { loadCore } from '../../../wasm/index.ts';
import { InputError } from '../../base/input-error.ts';
import { messageOf } from '../../base/message-of.ts';
import { addScheme } from '../registry.ts';
import type { Scheme } from '../scheme.ts';
import { unguarded, type Guarded } from './caller.ts';
import type { Code } from './definition.ts';
import { pluginScheme } from './plugin.ts';
import { toolkitOf } from './toolkit.ts';

export type { Guarded };

/** The module's default export is a definition, or a function from the toolkit to one. */
export async function schemeFrom(module: { default?: unknown }, guarded = unguarded): Promise<Scheme> {
  const exported = module.default;
  if (exported === undefined) throw new InputError('it has no default export');
  const core = await loadCore();
  const definition = guarded('the default export', () => {
    try {
      return typeof exported === 'function' ? (exported as Code)(toolkitOf(core)) : exported;
    } catch (cause) {
      throw Object.assign(new InputError(`the default export threw: ${messageOf(cause)}`), { cause });
    }
  });
  if (definition instanceof Promise) {
    definition.catch(() => undefined);
    throw new InputError('the default export returned a promise; it must be synchronous');
  }
  return pluginScheme(definition, guarded, core);
}

/** Adds the module's scheme to this thread's registry. */
export const addPlugin = async (module: { default?: unknown }, guarded?: Guarded): Promise<Scheme> =>
  addScheme(await schemeFrom(module, guarded));
