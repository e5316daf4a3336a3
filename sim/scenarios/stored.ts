// Scenarios that Sigscope itself stored: in results, links, saved runs and sweeps.
import { isScenarioInput } from './changes.ts';
import { KINDS } from '../kinds/index.ts';

/**
 * A stored scenario that reads a file says `fileDefaults`. One that does not say it is from before files filled
 * in the keys that a scenario leaves out, and must go on running without them. A sweep may also name
 * files among the keys that it varies.
 */
export function asStored<Stored>(scenario: Stored, variedKeys: string[] = []): Stored {
  if (!isScenarioInput(scenario)) return scenario;
  const fileKeys = KINDS.find(({ id }) => id === scenario.kind)?.fileKeys ?? [];
  const readsFile = fileKeys.some((key) => scenario[key] !== undefined || variedKeys.includes(key));
  return readsFile ? { fileDefaults: false, ...scenario } : scenario;
}
