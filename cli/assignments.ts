// The commands `assign` and `grade`. A set is a folder with set.json, which is the lecturer's alone, and links.csv.
import { existsSync, statSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { basename, join, relative } from 'node:path';
import type { Remote } from 'comlink';
import type { Command } from 'commander';
import { InputError, under } from '../sim/base/input-error.ts';
import { isLocal } from '../sim/base/is-local.ts';
import { number, plural } from '../sim/base/wording.ts';
import { WorkerPool } from '../sim/base/worker-pool.ts';
import type { HandedFile } from '../sim/features/assignments/hand-ins.ts';
import { markClass, marksCsv, marksSummary } from '../sim/features/assignments/marks.ts';
import type * as service from '../sim/features/assignments/service.ts';
import {
  linksCsv,
  linksOf,
  openAssignment,
  openSet,
  readSite,
  setAssignment,
  siteOfLinks,
} from '../sim/features/assignments/set.ts';
import { openRoster } from '../sim/formats/table/roster.ts';
import { textIn } from '../sim/formats/text/text.ts';
import { fileAt, isSameFile, orExplain, writeWhole } from './files.ts';
import { jsonOption } from './options.ts';
import { jsonText, print, printJson, progress } from './output.ts';
import { USUAL_SITE } from './serve.ts';
import { threads } from './threads.ts';

const [SET, LINKS] = ['set.json', 'links.csv'];
const OWNER_ONLY = 0o600;
const BAR_WIDTH = 20;

type OnWorker = <T>(work: (api: Remote<typeof service>) => Promise<T>) => Promise<T>;

/** Shares the students among one thread for each core, with a progress bar. */
async function forEachStudent<T>(
  task: string,
  work: (onWorker: OnWorker, onProgress: (done: number, total: number) => void) => Promise<T>,
): Promise<T> {
  const pool = new WorkerPool(threads<typeof service>('assignment-worker.js'), {
    size: availableParallelism(),
  });
  const controller = new AbortController();
  let counted = '';
  const show = progress(
    task,
    (share) => `[${'#'.repeat(share * BAR_WIDTH).padEnd(BAR_WIDTH, '-')}] ${counted}`,
  );
  try {
    return await work(
      (call) => pool.run(call, controller.signal),
      (done, total) => {
        counted = `${number(done)} of ${plural(total, 'student')}`;
        show(done / total);
      },
    );
  } finally {
    controller.abort();
    pool.stop();
  }
}

const writeText = (path: string, text: string, mode?: number) =>
  writeWhole(path, (write) => write(text), mode);

async function assign(path: string, options: { roster: string; out: string; site?: string; json?: boolean }) {
  const assignment = await openAssignment(await fileAt(path));
  const roster = await openRoster(await fileAt(options.roster));
  const [setPath, linksPath] = [join(options.out, SET), join(options.out, LINKS)];
  const earlier = existsSync(setPath) ? await openSet(await fileAt(setPath)) : undefined;
  if (!earlier && existsSync(linksPath))
    throw new InputError(`${linksPath} is there without its ${SET}; put that back, or choose another folder`);
  const earlierSite = existsSync(linksPath) ? siteOfLinks(await textIn(await fileAt(linksPath))) : undefined;
  const site = under(['--site'], () => readSite(options.site ?? earlierSite ?? USUAL_SITE));
  await orExplain(options.out, () => mkdir(options.out, { recursive: true }));

  const { set, notes } = await forEachStudent('Checking the tasks', (onWorker, onProgress) =>
    setAssignment(
      assignment,
      roster.students,
      earlier,
      (...input) => onWorker(async (api) => api.setStudent(...input)),
      onProgress,
    ),
  );
  // A new set never replaces one that another process has written meanwhile.
  if (earlier) await writeText(setPath, jsonText(set), OWNER_ONLY);
  else await orExplain(setPath, () => writeFile(setPath, jsonText(set), { flag: 'wx', mode: OWNER_ONLY }));
  await writeText(linksPath, linksCsv(set, site));

  const sending = isLocal(site)
    ? `Do not send the links yet: they open ${site}, which works only on a computer that runs "sigscope serve". Unless every student does, run this again with --site and the address at which they reach Sigscope. The tasks stay the same.`
    : `The links open ${site}. Send each student only their own.`;
  const allNotes = [...roster.notes, ...notes];
  if (options.json)
    printJson({
      version: 1,
      assignment: assignment.id,
      students: linksOf(set, site),
      notes: [...allNotes, sending],
    });
  else
    print(
      ...allNotes,
      `Every task can be solved. ${linksPath} has the links of ${plural(set.students.length, 'student')}.`,
      `Keep ${setPath} to yourself. It holds the secret, and marking needs it.`,
      sending,
    );
}

/** Every file in a folder and the folders within it, named by its path from there. */
async function filesIn(place: string): Promise<(HandedFile & { path: string })[]> {
  const handed = (path: string, name: string) => {
    const found = existsSync(path) ? statSync(path) : undefined;
    return found?.isFile() ? [{ path, name, size: found.size, content: () => fileAt(path) }] : [];
  };
  return orExplain(place, async () => {
    if (!statSync(place).isDirectory()) return handed(place, basename(place));
    const entries = await readdir(place, { recursive: true, withFileTypes: true });
    const paths = entries.map(({ parentPath, name }) => join(parentPath, name));
    return paths.flatMap((path) => handed(path, relative(place, path)));
  });
}

async function grade(place: string, answers: string, { out, json }: { out: string; json?: boolean }) {
  const setPath = existsSync(place) && statSync(place).isDirectory() ? join(place, SET) : place;
  const set = await openSet(await fileAt(setPath));
  // Earlier marks may lie among the answers.
  const files = (await filesIn(answers)).filter(
    ({ path }) => !(/\.csv$/i.test(out) && isSameFile(path, out)),
  );
  if (
    [setPath, join(setPath, '..', LINKS), ...files.map(({ path }) => path)].some((path) =>
      isSameFile(path, out),
    )
  )
    throw new InputError(`--out: ${out} is one of the inputs; choose another name`);

  const marks = await forEachStudent('Marking', (onWorker, onProgress) =>
    markClass(set, files, (...input) => onWorker((api) => api.markStudent(...input)), onProgress),
  );
  await orExplain(out, () => writeFile(out, marksCsv(marks)));
  if (json) printJson(marks);
  else print(...marks.problems, `${marksSummary(marks)} The marks are in ${out}.`);
}

export function addAssign(program: Command): void {
  program
    .command('assign')
    .description('check an assignment for each student of a class, and write their links')
    .argument('<file>', 'the assignment')
    .requiredOption('--roster <csv>', 'the class, with an id and a name for each student')
    .requiredOption(
      '--out <set>',
      `the folder for ${LINKS} and ${SET}; an existing set keeps its secret and its students`,
    )
    .option(
      '--site <url>',
      `where the students reach Sigscope (default: as in the set’s links, or ${USUAL_SITE})`,
    )
    .addOption(jsonOption())
    .action(assign);
}

export function addGrade(program: Command): void {
  program
    .command('grade')
    .description('mark the answers to an assignment')
    .argument('<set>', 'the folder that assign wrote, or the set that the page saved')
    .argument('<answers>', 'a folder or zip archive of the files that were handed in')
    .requiredOption('--out <csv>', 'the file for the marks')
    .addOption(jsonOption())
    .action(grade);
}
