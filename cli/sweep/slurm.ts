// Runs a sweep as Slurm job arrays. The tasks write to the journal themselves, so they outlive this process.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { range } from 'd3-array';
import { InputError } from '../../sim/engine/input-error.ts';
import { plural } from '../../sim/scenarios/wording.ts';
import { quoted } from '../../sim/study/explore/command.ts';
import { orExplain } from '../files.ts';
import { NAMES } from './folder.ts';
import { entryPath } from './threads.ts';

export const USUAL_TASKS = 100;
const POLL_MS = { first: 500, longest: 15_000 };
/** A busy controller sometimes fails to answer. */
const MOST_UNANSWERED = 5;

export interface SlurmOptions {
  /** Passed to sbatch as they are. */
  sbatch: string[];
  tasks: number;
  /** The most tasks of an array that may run at once. */
  jobs?: number;
}

async function slurm(program: string, args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(program, args, { maxBuffer: 1 << 26 })).stdout;
  } catch (error) {
    const { code, stderr } = error as { code?: string; stderr: string };
    if (code === 'ENOENT')
      throw new InputError(`--slurm: ${program} was not found; is this a Slurm login node?`);
    throw new InputError(`--slurm: ${program} failed: ${stderr.trim().replaceAll('\n', ' ')}`);
  }
}

/** Slurm expands % in a log's path, unless the path has a backslash; the tasks must then share one log. */
const logPattern = (home: string) =>
  home.includes('\\')
    ? join(home.replaceAll('\\', '\\\\'), 'tasks.log')
    : join(home.replaceAll('%', '%%'), '%A_%a.log');

export function checkSbatchOptions(options: string[]): void {
  const ours = options.find((option) => /^(--(array|wrap|test-only|clusters?)(=|$)|-[aM])/.test(option));
  if (ours !== undefined)
    throw new InputError(`--sbatch: ${ours} cannot be used, since the sweep makes and follows the arrays`);
  const stray = options.find((option) => !option.startsWith('-'));
  if (stray !== undefined)
    throw new InputError(`--sbatch: "${stray}" is not an option; write it like --sbatch=--time=30`);
}

/** Indices stay below MaxArraySize, and a site may also limit the tasks of one array. */
async function arrayLimit(): Promise<number> {
  const config = await slurm('scontrol', ['show', 'config']);
  const limits = [/^MaxArraySize\s*=\s*(\d+)/m, /max_array_tasks=(\d+)/].map(
    (form) => form.exec(config)?.[1],
  );
  const limit = Math.min(...limits.map((found) => Number(found ?? Infinity)));
  if (limit === 0) throw new InputError('--slurm: this cluster allows no job arrays (MaxArraySize is 0)');
  return limit;
}

const jobsPath = (folder: string) => join(folder, NAMES.slurm, 'jobs');

export async function submit(folder: string, runs: number[], options: SlurmOptions): Promise<void> {
  const limit = await arrayLimit();
  const tasks = Math.min(options.tasks, runs.length);
  const cut = (task: number) => Math.floor((task * runs.length) / tasks);
  const shares = range(tasks).map((task) => runs.slice(cut(task), cut(task + 1)));
  const home = resolve(folder, NAMES.slurm);
  const stem = join(home, randomUUID());
  const command = [process.execPath, entryPath('sweep-task.js'), resolve(folder), `${stem}.json`];
  await orExplain(home, async () => {
    await mkdir(home, { recursive: true });
    await writeFile(`${stem}.json`, JSON.stringify({ version: 1, shares }));
    await writeFile(`${stem}.sh`, `#!/bin/sh\nexec ${command.map(quoted).join(' ')} "$1"\n`);
  });

  const ids: string[] = [];
  for (let first = 0; first < tasks; first += limit) {
    const answer = await slurm('sbatch', [
      '--job-name=sigscope',
      `--output=${logPattern(home)}`,
      '--open-mode=append',
      ...options.sbatch,
      '--parsable',
      `--array=0-${Math.min(limit, tasks - first) - 1}${options.jobs === undefined ? '' : `%${options.jobs}`}`,
      `${stem}.sh`,
      String(first),
    ]);
    const [, id] = /^(\d+)(;.*)?$/m.exec(answer) ?? [];
    if (id === undefined) throw new InputError(`--slurm: sbatch named no job: ${answer.trim()}`);
    ids.push(id);
    await orExplain(home, () => appendFile(jobsPath(folder), `${id}\n`));
  }
  console.error(
    `Submitted ${plural(tasks, 'task')} in ${plural(ids.length, 'array')} (${ids.join(', ')}). They go on if this command is stopped; run it again to collect them.`,
  );
}

/** Waits for every job that was ever submitted from this folder. */
export async function waitForJobs(folder: string, meanwhile: () => Promise<void>): Promise<void> {
  const path = jobsPath(folder);
  if (!existsSync(path)) return;
  const ours = new Set((await orExplain(path, () => readFile(path, 'utf8'))).match(/\d+/g));
  for (let pause = POLL_MS.first, unanswered = 0; ; pause = Math.min(1.1 * pause, POLL_MS.longest)) {
    const queue = await slurm('squeue', ['--me', '--all', '--noheader', '--format=%F']).catch(
      (error: unknown) => {
        if (++unanswered > MOST_UNANSWERED) throw error;
        return undefined;
      },
    );
    await meanwhile();
    if (queue !== undefined) unanswered = 0;
    if (queue?.split(/\s+/).some((id) => ours.has(id)) === false) return;
    await sleep(pause);
  }
}
