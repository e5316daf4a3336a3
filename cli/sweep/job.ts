// A study with all that another thread or machine needs in order to run it. This is what study.json holds.
import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { schemeById } from '../../sim/auth/registry.ts';
import { InputError } from '../../sim/base/input-error.ts';
import { byId } from '../../sim/base/validate.ts';
import { openFile } from '../../sim/formats/open-file.ts';
import { carriedIn, findNamed } from '../../sim/run/attachments.ts';
import { readScenario, type ScenarioSource } from '../../sim/scenarios/prepare.ts';
import { PRESETS } from '../../sim/scenarios/presets.ts';
import { checkKeys } from '../../sim/run/setup.ts';
import { QUESTIONS } from '../../sim/features/explore/questions.ts';
import {
  cachingOpener,
  resolveStudy,
  type Study,
  type StudyOptions,
} from '../../sim/features/sweep/study.ts';
import { openPath, orExplain, pathBeside } from '../files.ts';
import { loadPlugins } from '../plugin.ts';
import { sourceOf } from '../source.ts';

const BUILD = import.meta.env.BUILD as string;

const inputSchema = z.object({ name: z.string(), path: z.string(), sha256: z.string() });
export type SweepInput = z.output<typeof inputSchema>;

export const recordSchema = z.object({
  sigscope: z.string(),
  /** A hash of the simulator's sources. Like `modules`, it is absent from the earliest folders. */
  build: z.string().optional(),
  /** The scenario with every default filled in, before the axes change it. */
  filledIn: z.unknown(),
  files: z.array(inputSchema),
  plugins: z.array(inputSchema),
  /** Every module that the plug-ins load. */
  modules: z.array(inputSchema).optional(),
});

export interface SweepJob extends Study {
  record: z.output<typeof recordSchema>;
}

const inputAt = (name: string, path: string): Promise<SweepInput> =>
  orExplain(path, async () => {
    if (!(await stat(path)).isFile())
      throw new InputError(`${path}: every worker reads this, so it must be a file and not a pipe`);
    const hash = createHash('sha256');
    await pipeline(createReadStream(path), hash);
    return { name, path: resolve(path), sha256: hash.digest('hex') };
  });

/** A worker may start long after its sweep did, so it checks that the build and the files are still the same. */
export async function checkUnchanged({ record }: SweepJob): Promise<void> {
  if (record.build !== BUILD) throw new InputError('Sigscope has changed since the sweep began');
  for (const { name, path, sha256 } of [...record.files, ...record.plugins, ...(record.modules ?? [])]) {
    if ((await inputAt(name, path)).sha256 !== sha256)
      throw new InputError(`${path} has changed since the sweep began`);
  }
}

async function sourceOrStudy(what: string, more: string[]): Promise<ScenarioSource> {
  // This lets the hint for a misspelt name suggest a study too.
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
): Promise<SweepJob> {
  const source = await sourceOrStudy(what, more);
  const file = 'file' in source ? source.file : undefined;
  const saved = z
    .object({ record: recordSchema })
    .safeParse(file && 'document' in file && file.document.value);
  const typed = [
    ...Object.values(options.set ?? {}),
    ...(options.axes ?? []).flatMap(({ values = [], set = {} }) => [...values, ...Object.values(set).flat()]),
  ];
  function pathOf(name: string): string {
    const recorded = saved.data?.record.files.find((input) => input.name === name)?.path;
    const isStillThere = recorded !== undefined && !typed.includes(name) && existsSync(recorded);
    return isStillThere ? recorded : pathBeside(file?.name ?? what, name, typed);
  }
  const files: SweepInput[] = [];
  const open = cachingOpener(async (name) => {
    const given =
      file && (file.name === name || carriedIn(file, name)) ? file : findNamed(source.beside ?? [], name);
    const path = given?.name ?? pathOf(name);
    files.push(await inputAt(name, path));
    const opened = given ?? (await openPath(path));
    const carried = carriedIn(opened, name);
    return carried ? openFile(carried) : opened;
  });
  const study = await resolveStudy(source, options, open);
  const { made } = await readScenario({ scenario: study.scenario }, {}, open, checkKeys);
  // A plug-in that cannot work at all is reported once, and not at every point.
  for (const lane of made.schemes) schemeById(lane.id).selfTest?.(lane);
  const modules: SweepInput[] = [];
  for (const path of new Set((await loadPlugins(plugins)).flatMap((plugin) => plugin.modules)))
    modules.push(await inputAt(basename(path), path));
  const record = {
    sigscope: manifest.version,
    build: BUILD,
    filledIn: { ...made.written, ...made.common, schemes: made.schemes },
    files,
    plugins: await Promise.all(plugins.map((path) => inputAt(path, path))),
    modules,
  };
  // The job goes through JSON here, so that it has the same values as when it is read back from study.json.
  return JSON.parse(JSON.stringify({ ...study, record })) as SweepJob;
}
