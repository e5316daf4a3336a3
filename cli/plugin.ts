// `--plugin`: the only way in which a user's code is run. No scenario, link or result can name one.
import { Console } from 'node:console';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Option } from 'commander';
import { pluginScheme } from '../sim/auth/plugins/plugin.ts';
import { addScheme } from '../sim/auth/registry.ts';
import type { Scheme } from '../sim/auth/scheme.ts';
import { InputError } from '../sim/base/input-error.ts';
import { messageOf } from '../sim/base/message-of.ts';
import { fileAt } from './files.ts';
import { repeated } from './options.ts';
import { forbidExit, Guard } from './plugin/guard.ts';
import { importOnTrial } from './plugin/trial.ts';

export const pluginOption = () =>
  new Option('--plugin <file>', 'load a scheme from a JavaScript module; may be repeated').argParser(
    repeated,
  );

export interface Plugin {
  scheme: Scheme;
  /** The paths of its own file and of the modules that it imports as it loads. */
  modules: string[];
}

const loaded = new Map<string, Plugin>();

/** Adds to the registry a plug-in that is known to finish loading. */
export async function importPlugin(path: string, guard: Guard): Promise<Scheme> {
  forbidExit();
  // What a plug-in prints must not spoil the command's own output.
  globalThis.console = new Console(process.stderr);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  try {
    const module = (await import(/* @vite-ignore */ pathToFileURL(path).href)) as { default?: unknown };
    if (module.default === undefined) throw new Error('it has no default export');
    return addScheme(pluginScheme(module.default, (name, call) => guard.run(name, call)));
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`);
  }
}

/** Adds each to the registry, once. */
export async function loadPlugins(paths: string[] = [], { forBenchmark = false } = {}): Promise<Plugin[]> {
  for (const path of paths) {
    if (loaded.has(resolve(path))) continue;
    await fileAt(path);
    const modules = importOnTrial(path);
    const scheme = await importPlugin(path, new Guard(forBenchmark));
    loaded.set(resolve(path), { scheme, modules });
  }
  return paths.map((path) => loaded.get(resolve(path))!);
}

/** The modules of every plug-in that has been loaded. No output may replace one. */
export const pluginFiles = (): string[] => [...loaded.values()].flatMap(({ modules }) => modules);
