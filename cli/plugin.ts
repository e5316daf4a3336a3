// Loads plug-ins. Only `--plugin` runs a user's code: no scenario, link or result can name a plug-in.
import { spawnSync } from 'node:child_process';
import { Console } from 'node:console';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Option } from 'commander';
import { addPlugin } from '../sim/auth/plugins/load.ts';
import type { Scheme } from '../sim/auth/scheme.ts';
import { InputError } from '../sim/base/input-error.ts';
import { messageOf } from '../sim/base/message-of.ts';
import { entryPath } from './entry-path.ts';
import { fileAt } from './files.ts';
import { repeated } from './options.ts';
import { forbidExit, Guard } from './plugin/guard.ts';
import { timeLimit } from './plugin/time-limit.ts';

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

/** Node's exit status when nothing is left to do but a top-level await. */
const UNSETTLED_AWAIT = 13;

/** An import cannot be interrupted, so it is first tried in a child process. Returns the plug-in's `modules`. */
function importInChild(path: string): string[] {
  const limit = timeLimit();
  const { output, status, signal, error } = spawnSync(
    process.execPath,
    [...process.execArgv, entryPath('plugin-trial.js'), path],
    {
      stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
      encoding: 'utf8',
      maxBuffer: Infinity,
      timeout: limit.ms,
      killSignal: 'SIGKILL',
    },
  );
  if (error && (error as NodeJS.ErrnoException).code !== 'ETIMEDOUT') throw error;
  const [, , logged, modules] = output;
  if (modules) return JSON.parse(modules) as string[];
  if (error) throw new InputError(`${path}: the plug-in did not finish loading ${limit.inWords}`);
  if (status === UNSETTLED_AWAIT)
    throw new InputError(`${path}: while loading, the plug-in awaits a promise that never settles`);
  process.stderr.write(logged ?? '');
  const ending = signal ?? `status ${status!}`;
  throw new InputError(`${path}: while loading, the plug-in ended the process with ${ending}`);
}

/** Adds to the registry a plug-in that is known to finish loading. */
export async function importPlugin(path: string, guard: Guard): Promise<Scheme> {
  forbidExit();
  // What a plug-in prints must not end up in the command's standard output.
  globalThis.console = new Console(process.stderr);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  try {
    const module = (await import(/* @vite-ignore */ pathToFileURL(path).href)) as { default?: unknown };
    return await addPlugin(
      module,
      Object.assign(guard.run.bind(guard), { inSlice: guard.inSlice.bind(guard) }),
    );
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`);
  }
}

/** Adds each plug-in to the registry, unless it is already loaded. */
export async function loadPlugins(paths: string[] = [], { forBenchmark = false } = {}): Promise<Plugin[]> {
  for (const path of paths) {
    if (loaded.has(resolve(path))) continue;
    await fileAt(path);
    const modules = importInChild(path);
    const scheme = await importPlugin(path, new Guard(forBenchmark));
    loaded.set(resolve(path), { scheme, modules });
  }
  return paths.map((path) => loaded.get(resolve(path))!);
}

/** The modules of every plug-in that has been loaded. No output file may overwrite them. */
export const pluginFiles = (): string[] => [...loaded.values()].flatMap(({ modules }) => modules);
