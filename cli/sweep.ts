import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { InputError } from '../sim/base/input-error.ts';
import { number, plural } from '../sim/base/wording.ts';
import type { Changes } from '../sim/scenarios/changes.ts';
import { quoted } from '../sim/scenarios/shell.ts';
import { QUESTIONS } from '../sim/features/explore/questions.ts';
import type { WrittenAxis } from '../sim/features/sweep/axis.ts';
import { pointCount } from '../sim/features/sweep/points.ts';
import { runCount } from '../sim/features/sweep/study.ts';
import { jsonOption, numeric, repeated, schemesOption, seedOption, setOption } from './options.ts';
import { EXIT, print, printError, printJson, progress } from './output.ts';
import { pluginOption } from './plugin.ts';
import { runInBrowser } from './sweep/browser.ts';
import { claim, NAMES } from './sweep/folder.ts';
import { jobFor, type SweepJob } from './sweep/job.ts';
import { Journal, newJournalFile } from './sweep/journal.ts';
import { merge, type Merged } from './sweep/merge.ts';
import { runOnWorkers } from './sweep/run-on-workers.ts';
import { checkSbatchOptions, submit, USUAL_TASKS, waitForJobs } from './sweep/slurm.ts';
import { varyOption } from './sweep/vary.ts';

const MOST_JOBS = 1024;
const MOST_TASKS = 100_000;

interface Options extends Changes {
  vary?: WrittenAxis[];
  seeds?: number;
  out: string;
  jobs?: number;
  browser?: boolean;
  slurm?: boolean;
  sbatch?: string[];
  tasks?: number;
  plugin?: string[];
  json?: boolean;
}

const upTo = (most: number) => (text: string) => {
  const count = numeric(text);
  if (Number.isInteger(count) && count >= 1 && count <= most) return count;
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${most}.`);
};

/** Computes the runs that the journal lacks, and returns their number. */
async function runMissing(job: SweepJob, journal: Journal, options: Options): Promise<number> {
  const { out, jobs, sbatch = [], tasks = USUAL_TASKS } = options;
  await journal.catchUp();
  const runs = journal.unfinished();
  if (runs.length === 0) return 0;
  const total = runCount(job);
  let done = 0;
  const show = progress('Sweeping', () => `${number(total - runs.length + done)} of ${number(total)} runs`);
  function ended(count: number): void {
    done = Math.min(runs.length, done + count);
    show(done / runs.length);
  }
  if (options.slurm) {
    const follow = async () => {
      await waitForJobs(out, async () => {
        ended(await journal.catchUp());
        return journal.unfinished().length === 0;
      });
      ended(await journal.catchUp());
    };
    await follow();
    const left = journal.unfinished();
    if (left.length === 0) return 0;
    await submit(out, left, { sbatch, tasks, jobs });
    await follow();
    return left.length;
  }
  const save = newJournalFile(out, job);
  const runOn = options.browser ? runInBrowser : runOnWorkers;
  await runOn(job, runs, jobs ?? availableParallelism(), async (run, result) => {
    await save(run, result);
    ended(1);
  });
  await journal.catchUp();
  return runs.length;
}

function problemLines({ failed, refused }: Merged): string[] {
  const list = ({ count, first }: typeof failed, what: (label: string) => string) => [
    ...first.map(({ point, settings, seed, label, cause }) => {
      const place = Object.entries({ ...settings, seed }).map(([key, value]) => `${key}=${String(value)}`);
      return `Point ${point} (${place.join(', ')}) ${what(label)}: ${cause}`;
    }),
    ...(count > first.length
      ? [`${NAMES.results} gives the causes of ${number(count - first.length)} more.`]
      : []),
  ];
  return [...list(refused, (label) => `leaves out ${label}`), ...list(failed, () => 'failed')];
}

async function sweep(what: string, more: string[], options: Options): Promise<void> {
  const { out, vary: axes, plugin = [] } = options;
  if (!options.slurm && (options.sbatch ?? options.tasks) !== undefined)
    throw new InputError('--sbatch and --tasks need --slurm');
  checkSbatchOptions(options.sbatch ?? []);
  const job = await jobFor(what, { ...options, axes }, plugin, more);
  if (job.axes.length === 0 && options.seeds === undefined && job.seeds === 1)
    throw new InputError('there is nothing to sweep; give --vary key=a,b,c or --seeds N');
  await claim(out, job);
  const runs = runCount(job);
  const journal = new Journal(out, job);
  const ran = await runMissing(job, journal, options);
  const merged = await merge(out, job, journal);

  const points = pointCount(job.axes);
  const files = [NAMES.study, NAMES.results, NAMES.summary].map((name) => join(out, name));
  for (const line of problemLines(merged)) printError(line);
  if (merged.failed.count > 0) {
    process.exitCode = EXIT.checkFailed;
    if (options.slurm) printError(`The tasks’ logs are in ${join(out, NAMES.slurm)}.`);
  }
  if (options.json) {
    printJson({ version: 1, points, seeds: job.seeds, runs, ran, reused: runs - ran, ...merged, files });
    return;
  }
  const metric = QUESTIONS.find(({ id }) => id === what)?.metric;
  print(
    ...merged.notes.map((note) => `Note: ${note}`),
    `${plural(points, 'point')} × ${plural(job.seeds, 'seed')} × ${plural(job.scenario.schemes.length, 'scheme')}: ${number(ran)} run now, ${number(runs - ran)} already done, ${number(merged.failed.count)} failed.`,
    `Wrote ${files.join(', ')}.`,
    `To draw them: sigscope plot ${quoted(out)}${metric ? ` --metric ${metric}` : ''}`,
  );
}

export function addSweep(program: Command): void {
  program
    .command('sweep')
    .description('run a scenario at every point of a grid; exit with 1 if a point fails')
    .argument('<preset|file>', 'anything that run takes, a study’s file, or a study from "sigscope list"')
    .argument('[files...]', 'files that go with it, as for run')
    .addOption(varyOption())
    .option('--seeds <n>', 'run each point with this many consecutive seeds (default: 1)', numeric)
    .requiredOption('--out <dir>', 'the folder for the results; give it again to resume')
    .addOption(schemesOption())
    .addOption(setOption('change a parameter at every point'))
    .addOption(seedOption())
    .option('--jobs <n>', 'how many runs at once (default: one for each core)', upTo(MOST_JOBS))
    .addOption(new Option('--browser', 'run the points in Chromium').conflicts(['slurm', 'plugin']))
    .option('--slurm', 'run the points as Slurm job arrays')
    .option(
      '--tasks <n>',
      `the most Slurm tasks to share them among (default: ${USUAL_TASKS})`,
      upTo(MOST_TASKS),
    )
    .option(
      '--sbatch <option>',
      'pass an option on, such as --sbatch=--partition=short; may be repeated',
      repeated,
    )
    .addOption(pluginOption())
    .addOption(jsonOption())
    .action(sweep);
}
