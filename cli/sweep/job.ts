// A study with all that another thread or machine needs in order to run it. This is what study.json holds.
import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { InputError } from '../../sim/engine/input-error.ts';
import { byId } from '../../sim/engine/validate.ts';
import { findNamed } from '../../sim/scenarios/attachments.ts';
import { readScenario, type Source } from '../../sim/scenarios/prepare.ts';
import { PRESETS } from '../../sim/scenarios/presets.ts';
import { checkKeys } from '../../sim/scenarios/setup.ts';
import { QUESTIONS } from '../../sim/study/explore/questions.ts';
import { remembering, resolveStudy, type Study, type StudyOptions } from '../../sim/study/sweep/study.ts';
import { openPath, orExplain, pathBeside } from '../files.ts';
import { sourceOf } from '../source.ts';

const inputSchema = z.object({ name: z.string(), path: z.string(), sha256: z.string() });
export type Input = z.output<typeof inputSchema>;

export const recordSchema = z.object({
  sigscope: z.string(),
  /** The scenario with every default filled in, before the axes change it. */
  filledIn: z.unknown(),
  files: z.array(inputSchema),
  plugins: z.array(inputSchema),
});

export interface Job extends Study {
  record: z.output<typeof recordSchema>;
}

export const inputAt = (name: string, path: string): Promise<Input> =>
  orExplain(path, async () => {
    if (!(await stat(path)).isFile())
      throw new InputError(`${path}: every worker reads this, so it must be a file and not a pipe`);
    const hash = createHash('sha256');
    await pipeline(createReadStream(path), hash);
    return { name, path: resolve(path), sha256: hash.digest('hex') };
  });

async function sourceOrStudy(what: string, more: string[]): Promise<Source> {
  // So that a misspelt name is also looked for among the studies.
  if (/^[\w-]+$/.test(what) && !existsSync(what))
    byId([...PRESETS, ...QUESTIONS], what, 'preset, study or file');
  const question = QUESTIONS.find(({ id }) => id === what);
  if (!question) return sourceOf(what, more);
  return { scenario: question.plan, beside: await Promise.all(more.map(openPath)) };
}

/** `more` are the files that go with `what`. */
export async function jobFor(
  what: string,
  options: StudyOptions,
  plugins: string[],
  more: string[],
): Promise<Job> {
  const source = await sourceOrStudy(what, more);
  const file = 'file' in source ? source.file : undefined;
  const saved = z
    .object({ record: recordSchema })
    .safeParse(file && 'document' in file && file.document.value);
  const typed = [
    ...Object.values(options.set ?? {}),
    ...(options.axes ?? []).flatMap(({ values = [], set = {} }) => [...values, ...Object.values(set).flat()]),
  ];
  const files: Input[] = [];
  const open = remembering(async (name) => {
    const given = file?.name === name ? file : findNamed(source.beside ?? [], name);
    if (given) {
      files.push(await inputAt(name, given.name));
      return given;
    }
    const beside = pathBeside(file?.name ?? what, name, typed);
    const recorded = saved.data?.record.files.find((input) => input.name === name)?.path;
    const path = recorded !== undefined && !typed.includes(name) && existsSync(recorded) ? recorded : beside;
    files.push(await inputAt(name, path));
    return openPath(path);
  });
  const study = await resolveStudy(source, options, open);
  const { made } = await readScenario({ scenario: study.scenario }, {}, open, checkKeys);
  const record = {
    sigscope: manifest.version,
    filledIn: { ...made.written, ...made.common, schemes: made.schemes },
    files,
    plugins: await Promise.all(plugins.map((path) => inputAt(path, path))),
  };
  // As it will be read back, so that every way of running it starts from the same values.
  return JSON.parse(JSON.stringify({ ...study, record })) as Job;
}
