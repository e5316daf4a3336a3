// Runs a sweep as Slurm job arrays. The tasks write to the journal themselves, so they outlive this process.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { range } from 'd3-array';
import { InputError } from '../../sim/base/input-error.ts';
import { plural } from '../../sim/base/wording.ts';
import { quoted } from '../../sim/scenarios/shell.ts';
import { entryPath } from '../entry-path.ts';
import { orExplain } from '../files.ts';
import { NAMES } from './folder.ts';

export const USUAL_TASKS = 100;
/** The journal is read often, which costs the cluster's controller nothing. */
const JOURNAL_PAUSE_MS = { first: 500, growth: 1.1, longest: 15_000 };
/** The controller is shared, so it is asked rarely, and only to notice tasks that ended without a result. */
const QUEUE_PAUSE_MS = { first: 10_000, growth: 2, longest: 60_000 };
/** A busy controller sometimes fails to answer. */
const MOST_UNANSWERED = 5;

export interface SlurmOptions {
  /** These options are passed to sbatch unchanged. */
  sbatch: string[];
  tasks: number;
  /** The most tasks of an array that may run at once. */
  jobs?: number;
}

/** One of Slurm's programs ran, and failed. */
class SlurmFailure extends InputError {}

async function slurm(program: string, args: string[]): Promise<string> {
  // These are the user's filters and formats for squeue, which could hide the sweep's jobs.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('SQUEUE_')));
  try {
    return (await promisify(execFile)(program, args, { env, maxBuffer: 1 << 26 })).stdout;
  } catch (error) {
    const { code, stderr } = error as { code?: string; stderr: string };
    if (code === 'ENOENT')
      throw new InputError(`--slurm: ${program} was not found; is this a Slurm login node?`);
    throw new SlurmFailure(`--slurm: ${program} failed: ${stderr.trim().replaceAll('\n', ' ')}`);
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
  if (process.env.SBATCH_CLUSTERS)
    throw new InputError('--slurm: unset SBATCH_CLUSTERS, since the sweep follows only this cluster’s queue');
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

const lengthened = (ms: number, { growth, longest }: typeof QUEUE_PAUSE_MS) => Math.min(growth * ms, longest);

/** Waits until `isFinished` says so, or until no job that was ever submitted from this folder is in the queue. */
export async function waitForJobs(
  folder: string,
  isFinished: () => Promise<boolean>,
  wait: (ms: number) => Promise<unknown> = sleep,
): Promise<void> {
  const path = jobsPath(folder);
  if (!existsSync(path)) return;
  const ours = new Set((await orExplain(path, () => readFile(path, 'utf8'))).match(/\d+/g));
  let unanswered = 0;
  async function mayBeQueued(): Promise<boolean> {
    try {
      const queue = await slurm('squeue', ['--me', '--all', '--noheader', '--format=%F']);
      unanswered = 0;
      return queue.split(/\s+/).some((id) => ours.has(id));
    } catch (error) {
      if (!(error instanceof SlurmFailure) || ++unanswered > MOST_UNANSWERED) throw error;
      return true;
    }
  }

  let journalPause = JOURNAL_PAUSE_MS.first;
  let queuePause = QUEUE_PAUSE_MS.first;
  while (await mayBeQueued()) {
    for (let waited = 0; waited < queuePause; journalPause = lengthened(journalPause, JOURNAL_PAUSE_MS)) {
      if (await isFinished()) return;
      await wait(journalPause);
      waited += journalPause;
    }
    queuePause = lengthened(queuePause, QUEUE_PAUSE_MS);
  }
}
