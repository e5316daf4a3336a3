// The library: the commands as functions. The page offers the same ones as `window.sigscope`.
import { loadCore } from '../wasm/index.ts';
import {
  loadNamedScheme,
  verifyTranscript,
  writeTranscript,
  type SignRequest,
  type Transcript,
  type Verification,
} from './auth/transcript.ts';
import { InputError } from './engine/input-error.ts';
import { openFile } from './formats/open-file.ts';
import { fileNamed, holding } from './scenarios/attachments.ts';
import { catalogue, type Catalogue } from './scenarios/catalogue.ts';
import type { Changes } from './scenarios/changes.ts';
import { inspectFile, type Inspection, type LinkQuery } from './scenarios/inspect.ts';
import { prepare, type Opener, type Source } from './scenarios/prepare.ts';
import type { LaneResult, Result } from './scenarios/result.ts';
import { Run } from './scenarios/run.ts';
import { sourceOfFiles } from './scenarios/several-files.ts';
import type { AttackOptions, AttackResult } from './study/attacks/index.ts';
import type { ReproduceOptions, Reproduction } from './study/papers/index.ts';
import { runPoint, type PointResult } from './study/sweep/run-point.ts';
import { remembering, resolveStudy, type Study, type StudyOptions } from './study/sweep/study.ts';
import { runStudy, type SweepResult } from './study/sweep/sweep.ts';

export { InputError };
export type { AttackOptions, AttackResult };
export type { ReproduceOptions, Reproduction };
export type { PointResult, Study, StudyOptions, SweepResult };
export type { Catalogue, Inspection, LaneResult, Result, SignRequest, Transcript, Verification };

export interface RunOptions extends Changes {
  /** The captures, traces and device profiles that the scenario names. */
  files?: File[];
}

const among =
  (files: File[] = []): Opener =>
  (name) =>
    openFile(fileNamed(files, name));

async function sourceOf(what: string | File | object): Promise<Source> {
  if (Array.isArray(what)) return sourceOfFiles(await Promise.all(what.map((file: File) => openFile(file))));
  if (what instanceof File) return { file: await openFile(what) };
  return typeof what === 'string' ? { preset: what } : { scenario: what };
}

/** Runs a preset (by id), a scenario, any file that `inspect` reads, or a list of files that go together. */
export async function run(what: string | File | object, options: RunOptions = {}): Promise<Result> {
  const running = new Run((await prepare(await sourceOf(what), options, among(options.files))).setup);
  while (running.advance());
  return running.result();
}

/** Runs every point of a study, or of anything that `run` takes, varied along `axes`. */
export async function sweep(
  what: string | File | object,
  options: StudyOptions & Pick<RunOptions, 'files'> = {},
): Promise<SweepResult> {
  const open = remembering(among([...(options.files ?? []), ...(what instanceof File ? [what] : [])]));
  return runStudy(await resolveStudy(await sourceOf(what), options, open), open);
}

/** One run of a resolved study, for callers that share the work out themselves. */
export function sweepPoint(
  study: Study,
  point: number,
  seed: number,
  options: Pick<RunOptions, 'files'> = {},
): Promise<PointResult> {
  return runPoint(study, point, seed, among(options.files));
}

export async function inspect(
  file: File,
  options: Pick<RunOptions, 'files'> & LinkQuery = {},
): Promise<Inspection> {
  return inspectFile(await openFile(file), among(options.files), options);
}

/** Makes up messages and signs them. */
export async function sign(request: SignRequest): Promise<Transcript> {
  await loadNamedScheme(request);
  return writeTranscript(await loadCore(), request);
}

/** Judges each item of a transcript on its own. */
export async function verify(transcript: File | object): Promise<Verification> {
  const core = await loadCore();
  const document = transcript instanceof File && holding('transcript', await openFile(transcript)).document;
  await loadNamedScheme(document ? document.value : transcript);
  return document
    ? document.read((value) => verifyTranscript(core, value))
    : verifyTranscript(core, transcript);
}

/** Stages an attack on each of its schemes, with the defence off and on. */
export async function attack(id: string, options?: AttackOptions): Promise<AttackResult> {
  return (await import('./study/attacks/index.ts')).attack(id, options);
}

/** Sets the papers' figures beside ours. */
export async function reproduce(options?: ReproduceOptions): Promise<Reproduction> {
  return (await import('./study/papers/index.ts')).reproduce(options);
}

export async function list(): Promise<Catalogue> {
  return catalogue((await import('./study/lessons/built-in.ts')).LESSONS);
}
