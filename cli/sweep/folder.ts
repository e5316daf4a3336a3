// The folder that a sweep writes to.
import { existsSync, statSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../sim/base/input-error.ts';
import { formatVersion, validate } from '../../sim/base/validate.ts';
import { listed } from '../../sim/base/wording.ts';
import { inFile } from '../../sim/formats/open-file.ts';
import { keysVaried } from '../../sim/features/sweep/axis.ts';
import { asStored } from '../../sim/scenarios/files.ts';
import { orExplain, writeWhole } from '../files.ts';
import { jsonText, printError } from '../output.ts';
import { explained } from '../system-error.ts';
import { changedPart, studyId } from './identity.ts';
import { recordSchema, type SweepJob } from './job.ts';

export const NAMES = {
  study: 'study.json',
  results: 'results.csv',
  summary: 'summary.csv',
  runs: 'runs',
  slurm: 'slurm',
} as const;

const DRAFT = /^(study\.json|results\.csv|summary\.csv)\.[\da-f-]{36}\.part$/;
/** A newer draft may belong to another process that is running the same study. */
const ABANDONED_AFTER_MS = 3_600_000;

const savedSchema = z.looseObject({
  version: formatVersion,
  axes: z.array(z.looseObject({})),
  record: recordSchema,
});

/** Returns undefined unless a sweep wrote the folder's study.json. */
export async function savedJob(folder: string): Promise<SweepJob | undefined> {
  const path = join(folder, NAMES.study);
  if (!existsSync(path)) return undefined;
  const text = await orExplain(path, () => readFile(path, 'utf8'));
  let saved;
  try {
    saved = z
      .looseObject({ record: z.object({ sigscope: z.string() }).loose() })
      .parse(JSON.parse(text.trim()));
  } catch {
    return undefined;
  }
  const job = await inFile(path, () => validate(savedSchema, saved) as unknown as SweepJob);
  return { ...job, scenario: asStored(job.scenario, keysVaried(job.axes)) };
}

/** Creates study.json. If several sweeps try at once, only one of them succeeds. */
async function createStudy(folder: string, job: SweepJob): Promise<void> {
  const path = join(folder, NAMES.study);
  try {
    await writeFile(path, jsonText(job), { flag: 'wx' });
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST')
      throw new InputError(`another sweep has just taken ${folder}; choose another --out`);
    if (syscall !== 'open') await rm(path);
    throw explained(path, error);
  }
}

/** Moves what another build of Sigscope wrote into a folder of its own, which `plot` can still draw. */
async function setAside(folder: string): Promise<void> {
  let count = 1;
  while (existsSync(join(folder, `earlier-${count}`))) count++;
  const earlier = join(folder, `earlier-${count}`);
  await orExplain(earlier, async () => {
    await mkdir(earlier);
    // study.json moves last, so that after a kill the folder is still known to be a sweep's.
    for (const name of [NAMES.results, NAMES.summary, NAMES.runs, NAMES.slurm, NAMES.study])
      if (existsSync(join(folder, name))) await rename(join(folder, name), join(earlier, name));
  });
  printError(
    `Another version of Sigscope began this sweep, so every point runs again. The earlier results are now in ${earlier}.`,
  );
}

async function removeAbandonedDrafts(folder: string): Promise<void> {
  for (const name of (await readdir(folder)).filter((one) => DRAFT.test(one))) {
    const path = join(folder, name);
    const found = statSync(path, { throwIfNoEntry: false });
    if (found && Date.now() - found.mtimeMs > ABANDONED_AFTER_MS) await rm(path, { force: true });
  }
}

/** Claims the folder for this study. It throws if the folder holds another study, or files that would be lost. */
export async function claim(folder: string, job: SweepJob): Promise<void> {
  const path = join(folder, NAMES.study);
  const saved = await savedJob(folder);
  const changed = saved && changedPart(saved, job);
  if (changed !== undefined)
    throw new InputError(
      `${folder} holds a different study (it differs in its ${changed}); choose another --out`,
    );
  if (saved && studyId(saved) === studyId(job)) {
    // The study's files may have moved, so their paths are written again.
    await writeWhole(path, (write) => write(jsonText(job)));
  } else {
    if (saved) await setAside(folder);
    const inTheWay = Object.values(NAMES).filter((name) => existsSync(join(folder, name)));
    if (inTheWay.length > 0)
      throw new InputError(
        `${folder} already has ${listed(inTheWay)}, but not from this study; choose another --out`,
      );
    await orExplain(folder, () => mkdir(folder, { recursive: true }));
    await createStudy(folder, job);
  }
  await orExplain(folder, async () => {
    await removeAbandonedDrafts(folder);
    await mkdir(join(folder, NAMES.runs), { recursive: true });
  });
}

/** The folder may have been emptied and taken by another sweep while this one ran. */
export async function checkStillClaimed(folder: string, job: SweepJob): Promise<void> {
  const saved = await savedJob(folder);
  if (!saved || studyId(saved) !== studyId(job))
    throw new InputError(`${folder} no longer holds this study, so its tables were not written`);
}
