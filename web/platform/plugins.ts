// The plug-ins that this browser keeps. Their code is only text here: it runs in the sandbox, and this thread's list of
// schemes gets their descriptions.
import { z } from 'zod';
import { createStore } from 'zustand';
import { describedScheme, descriptionSchema, type Description } from '../../sim/auth/plugins/description.ts';
import { addScheme, withdrawScheme } from '../../sim/auth/registry.ts';
import { messageOf } from '../../sim/base/message-of.ts';
import { keep, keptItems } from './kept.ts';
import { keepingError } from './kept-files.ts';

const STORED = 'sigscope.plugin.';

const keptSchema = z.object({
  version: z.literal(1),
  /** The name of its file, which no other kept plug-in has. */
  name: z.string(),
  /** What the editor holds. */
  text: z.string(),
  /** Set once the text has been changed in the page. */
  edited: z.boolean().optional(),
  /** The text that last passed the conformance suite. Only this runs in lanes. */
  saved: z.object({ source: z.string(), scheme: descriptionSchema }).optional(),
  /** Why the saved text is not run again until the user saves it anew. */
  stopped: z.string().optional(),
});

export type KeptPlugin = z.output<typeof keptSchema>;

/** A module for the sandbox to load. */
export interface PluginSource {
  name: string;
  source: string;
}

export const keptPlugins = createStore(() => keptItems(STORED, (value) => keptSchema.parse(value)));

/** The latest change to the plug-ins that run. Results from before it are out of date. */
export interface PluginChange {
  count: number;
  before?: Description;
  after?: Description;
  /** Set if the plug-in was stopped, and not removed. */
  fault?: string;
}

export const pluginChange = createStore<PluginChange>(() => ({ count: 0 }));

/** Says why a plug-in was stopped, until the user dismisses it. */
export const pluginFault = createStore<{ name: string; fault: string } | undefined>(() => undefined);

/** The name of the plug-in that the editor shows, which may be a new one. The editor is closed while it is undefined. */
export const editedPlugin = createStore<string | undefined>(() => undefined);

export const keptPlugin = (name: string): KeptPlugin | undefined =>
  keptPlugins.getState().find((plugin) => plugin.name === name);

export const runningScheme = (plugin?: KeptPlugin): Description | undefined =>
  plugin?.stopped === undefined ? plugin?.saved?.scheme : undefined;

export const runningPlugins = (): PluginSource[] =>
  keptPlugins
    .getState()
    .filter(runningScheme)
    .map(({ name, saved }) => ({ name, source: saved!.source }));

/** Returns `name` if no kept plug-in has it, and otherwise numbers it. */
export function freeName(name = 'my-scheme.mjs'): string {
  let free = name;
  for (let n = 2; keptPlugin(free); n++) free = name.replace(/(\.\w+)?$/, `-${n}$&`);
  return free;
}

export function keepPlugin(name: string, changes: Partial<KeptPlugin>): void {
  const plugin: KeptPlugin = { version: 1, name, text: '', ...keptPlugin(name), ...changes };
  const others = keptPlugins.getState().filter((other) => other.name !== name);
  keptPlugins.setState(
    [...others, plugin].sort((a, b) => a.name.localeCompare(b.name)),
    true,
  );
  if (!keep(STORED + name, plugin))
    keepingError.setState(
      `This browser’s storage is full or forbidden, so ${name} will not survive a reload.`,
    );
}

function announce({ before, after, fault }: Omit<PluginChange, 'count'>): void {
  if (before) withdrawScheme(before.id);
  if (after) {
    withdrawScheme(after.id);
    addScheme(describedScheme(after));
  }
  if (before ?? after)
    pluginChange.setState(({ count }) => ({ count: count + 1, before, after, fault }), true);
}

/** Another plug-in with the same id stops running, and keeps its text. */
export function savePlugin(name: string, source: string, scheme: Description): void {
  const rival = keptPlugins.getState().find((other) => other.saved?.scheme.id === scheme.id);
  const before = runningScheme(keptPlugin(name)) ?? rival?.saved!.scheme;
  if (rival) keepPlugin(rival.name, { saved: undefined, stopped: undefined });
  keepPlugin(name, { saved: { source, scheme }, stopped: undefined });
  pluginFault.setState(undefined, true);
  announce({ before, after: scheme });
}

/** The plug-in stays stopped after a reload, so that it cannot hang every visit. */
export function stopPlugin(name: string, fault: string): void {
  const before = runningScheme(keptPlugin(name));
  if (!before) return;
  keepPlugin(name, { stopped: fault });
  pluginFault.setState({ name, fault }, true);
  announce({ before, fault });
}

export function removePlugin(name: string): void {
  const before = runningScheme(keptPlugin(name));
  keptPlugins.setState((all) => all.filter((plugin) => plugin.name !== name), true);
  keep(STORED + name);
  pluginFault.setState(undefined, true);
  announce({ before });
}

for (const plugin of keptPlugins.getState()) {
  const scheme = runningScheme(plugin);
  try {
    if (scheme) addScheme(describedScheme(scheme));
  } catch (error) {
    // Another tab, or a newer release, has taken its id.
    keepPlugin(plugin.name, { stopped: messageOf(error) });
  }
}
