// An import cannot be interrupted, so a plug-in is first imported in a process that can be ended.
import { spawnSync } from 'node:child_process';
import { InputError } from '../../sim/base/input-error.ts';
import { entryPath } from '../entry-path.ts';
import { timeLimit } from './time-limit.ts';

/** Node's exit status when nothing is left to do but a top-level await. */
const UNSETTLED_AWAIT = 13;

/** Gives the paths of the plug-in's file and of every module that it imports as it loads. */
export function importOnTrial(path: string): string[] {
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
