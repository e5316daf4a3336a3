// The folder that a sweep writes to.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, readdir, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { InputError } from '../../sim/engine/input-error.ts';
import { formatVersion, validate } from '../../sim/engine/validate.ts';
import { inFile } from '../../sim/formats/open-file.ts';
import { listed } from '../../sim/scenarios/wording.ts';
import { orExplain } from '../files.ts';
import { recordSchema, type Input, type Job } from './job.ts';

export const NAMES = {
  study: 'study.json',
  results: 'results.csv',
  summary: 'summary.csv',
  runs: 'runs',
  slurm: 'slurm',
} as const;

const DRAFT = /^(study\.json|results\.csv|summary\.csv)\.[\da-f-]{36}\.part$/;

/** The file appears whole or not at all. */
export async function writeWhole(
  path: string,
  fill: (write: (text: string) => Promise<void>) => Promise<void>,
): Promise<void> {
  const draft = `${path}.${randomUUID()}.part`;
  await orExplain(path, async () => {
    const file = await open(draft, 'wx');
    try {
      await fill((text) => file.appendFile(text)).finally(() => file.close());
      await rename(draft, path);
    } finally {
      await rm(draft, { force: true });
    }
  });
}

const savedSchema = z.looseObject({ version: formatVersion, record: recordSchema });

/** Undefined unless a sweep wrote the folder's study.json. */
export async function savedJob(folder: string): Promise<Job | undefined> {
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
  return inFile(path, () => validate(savedSchema, saved) as unknown as Job);
}

/** What must be the same for rows to belong together. Files may move. */
function identity({ scenario, axes, seeds, record }: Job): Record<string, unknown> {
  const contents = (inputs: Input[]) => new Set(inputs.map(({ sha256 }) => sha256));
  return {
    scenario,
    axes,
    seeds,
    'attached files': Object.fromEntries(record.files.map(({ name, sha256 }) => [name, sha256])),
    'plug-ins': contents(record.plugins),
    'Sigscope version': record.sigscope,
    defaults: record.filledIn,
  };
}

/** Makes the folder this study's, unless it is another's or holds files that would be lost. */
export async function claim(folder: string, job: Job): Promise<void> {
  const saved = await savedJob(folder);
  if (saved) {
    const [was, is] = [identity(saved), identity(job)];
    const changed = Object.keys(is).find((part) => !isDeepStrictEqual(was[part], is[part]));
    if (changed !== undefined)
      throw new InputError(
        `${folder} holds a different study (it differs in its ${changed}); choose another --out`,
      );
  } else {
    const inTheWay = Object.values(NAMES).filter((name) => existsSync(join(folder, name)));
    if (inTheWay.length > 0)
      throw new InputError(
        `${folder} already has ${listed(inTheWay)}, but not from this study; choose another --out`,
      );
  }
  await orExplain(folder, async () => {
    await mkdir(folder, { recursive: true });
    // A kill may have left these.
    for (const name of await readdir(folder)) if (DRAFT.test(name)) await rm(join(folder, name));
  });
  await writeWhole(join(folder, NAMES.study), (write) => write(`${JSON.stringify(job, null, 2)}\n`));
  await orExplain(folder, () => mkdir(join(folder, NAMES.runs), { recursive: true }));
}
