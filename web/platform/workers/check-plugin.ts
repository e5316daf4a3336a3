// Runs the conformance suite on a plug-in, in the sandbox, and finds the lines at which its code threw.
import { describe, type Description } from '../../../sim/auth/plugins/description.ts';
import type { Scheme } from '../../../sim/auth/scheme.ts';
import { messageOf } from '../../../sim/base/message-of.ts';
import { checkScheme, type OnCheck } from '../../../sim/features/conformance/index.ts';
import type { PluginSource } from '../plugins.ts';

/** `onFault` sees each error that leaves the plug-in's code. */
export type LoadPlugin = (plugin: PluginSource, onFault?: (error: unknown) => void) => Promise<Scheme>;

export interface Checked {
  /** Absent if the module could not be loaded. */
  scheme?: Description;
  checks: number;
  faults: { message: string; check?: string; line?: number }[];
}

/** The innermost line of the plug-in in the stack of the error or of its cause. */
function lineOf(error: unknown): number | undefined {
  if (!(error instanceof Error)) return undefined;
  const line = /sigscope-plug-in:(\d+)/.exec(error.stack ?? '')?.[1];
  return lineOf(error.cause) ?? (line === undefined ? undefined : Number(line));
}

export async function checkPlugin(
  plugin: PluginSource,
  load: LoadPlugin,
  onCheck: OnCheck,
): Promise<Checked> {
  const lines = new Map<string, number | undefined>();
  try {
    const scheme = await load(plugin, (error) => lines.set(messageOf(error), lineOf(error)));
    const results = await checkScheme(scheme.id, {}, onCheck);
    const faults = results
      .filter(({ passed }) => !passed)
      .map(({ check, fault }) => {
        const line = [...lines].find(([thrown]) => fault!.includes(thrown))?.[1];
        return { check, message: fault!, line };
      });
    return { scheme: describe(scheme), checks: results.length, faults };
  } catch (error) {
    return { checks: 0, faults: [{ message: messageOf(error), line: lineOf(error) }] };
  }
}
