// `--plugin`: the only way in which a user's code is run. No scenario, link or result can name one.
import { Console } from 'node:console';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Option } from 'commander';
import { pluginScheme } from '../sim/auth/plugin.ts';
import { addScheme } from '../sim/auth/registry.ts';
import type { Scheme } from '../sim/auth/scheme.ts';
import { InputError } from '../sim/engine/input-error.ts';
import { messageOf } from '../sim/engine/message-of.ts';
import { fileAt } from './files.ts';
import { repeated } from './options.ts';

export const pluginOption = () =>
  new Option('--plugin <file>', 'load a scheme from a JavaScript module; may be repeated').argParser(
    repeated,
  );

const loaded = new Map<string, Scheme>();

async function load(path: string): Promise<Scheme> {
  await fileAt(path);
  // What a plug-in logs must not spoil the command's own output.
  globalThis.console = new Console(process.stderr);
  try {
    const module = (await import(/* @vite-ignore */ pathToFileURL(path).href)) as { default?: unknown };
    if (module.default === undefined) throw new Error('it has no default export');
    return addScheme(pluginScheme(module.default));
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`);
  }
}

/** Adds each to the registry, once. */
export async function loadPlugins(paths: string[] = []): Promise<Scheme[]> {
  for (const path of paths) if (!loaded.has(resolve(path))) loaded.set(resolve(path), await load(path));
  return paths.map((path) => loaded.get(resolve(path))!);
}
