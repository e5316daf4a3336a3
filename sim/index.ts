// The library: the commands as functions. The page offers the same ones as `window.sigscope`.
import { loadCore } from '../wasm/index.ts';
import { among, inspectOptions, opened, runOptions, sourceOf, sweepOptions } from './arguments.ts';
import {
  loadNamedScheme,
  verifyTranscript,
  writeTranscript,
  type SignRequest,
  type Transcript,
  type Verification,
} from './auth/transcripts/transcript.ts';
import { InputError } from './base/input-error.ts';
import { validate } from './base/validate.ts';
import { runStudy, type SweepResult } from './features/sweep/run-point.ts';
import { holding } from './run/attachments.ts';
import { catalogue, type ScenarioCatalogue as Parts } from './scenarios/catalogue.ts';
import type { Changes } from './scenarios/changes.ts';
import { inspectFile, type Inspection, type LinkQuery } from './scenarios/inspect.ts';
import { prepare } from './scenarios/prepare.ts';
import type { LaneResult, Result } from './run/result.ts';
import { Run } from './run/run.ts';
import type { AttackOptions, AttackResult } from './features/attacks/index.ts';
import { QUESTIONS } from './features/explore/questions.ts';
import type { ReproduceOptions, Reproduction } from './features/papers/index.ts';
import { cachingOpener, resolveStudy, type StudyOptions } from './features/sweep/study.ts';

export { InputError };
export type * from './auth/plugins/types.ts';
export type { AttackOptions, AttackResult };
export type { ReproduceOptions, Reproduction };
export type { Inspection, LaneResult, Result, SignRequest, SweepResult, Transcript, Verification };

export interface RunOptions extends Changes {
  /** The captures, traces and device profiles that the scenario names. */
  files?: File[];
}

export interface SweepOptions extends RunOptions, StudyOptions {}

export interface InspectOptions extends Pick<RunOptions, 'files'>, LinkQuery {}

export interface Catalogue extends Parts {
  /** The ready-made ones, each with the column of results.csv that answers its question. */
  studies: { id: string; name: string; summary: string; metric: string }[];
}

/** Runs a preset (by id), a scenario, any file that `inspect` reads, or a list of files that go together. */
export async function run(what: string | File | object, options: RunOptions = {}): Promise<Result> {
  validate(runOptions, options);
  const { setup } = await prepare(await sourceOf(what), options, among(options.files));
  return new Run(setup).finish().result();
}

/** Runs every point of a study, or of anything that `run` takes, varied along `axes`. */
export async function sweep(what: string | File | object, options: SweepOptions = {}): Promise<SweepResult> {
  validate(sweepOptions, options);
  const source = await sourceOf(QUESTIONS.find(({ id }) => id === what)?.plan ?? what);
  const given = [what].flat().filter((one) => one instanceof File);
  const open = cachingOpener(among([...(options.files ?? []), ...given]));
  return runStudy(await resolveStudy(source, options, open), open);
}

/** Says what a file holds. */
export async function inspect(file: File, options: InspectOptions = {}): Promise<Inspection> {
  validate(inspectOptions, options);
  return inspectFile(await opened(file), among(options.files), options);
}

/** Makes up messages and signs them. */
export async function sign(request: SignRequest): Promise<Transcript> {
  await loadNamedScheme(request);
  return writeTranscript(await loadCore(), request);
}

/** Judges each item of a transcript on its own. */
export async function verify(transcript: File | object): Promise<Verification> {
  const core = await loadCore();
  const document = transcript instanceof File && holding('transcript', await opened(transcript)).document;
  await loadNamedScheme(document ? document.value : transcript);
  return document
    ? document.read((value) => verifyTranscript(core, value))
    : verifyTranscript(core, transcript);
}

/** Stages an attack on each of its schemes, with the defence off and on. */
export async function attack(id: string, options?: AttackOptions): Promise<AttackResult> {
  return (await import('./features/attacks/index.ts')).attack(id, options);
}

/** Sets the papers' figures beside ours. */
export async function reproduce(options?: ReproduceOptions): Promise<Reproduction> {
  return (await import('./features/papers/index.ts')).reproduce(options);
}

export async function list(): Promise<Catalogue> {
  return {
    ...catalogue((await import('./features/lessons/built-in.ts')).LESSONS),
    studies: QUESTIONS.map(({ id, name, question, metric }) => ({ id, name, summary: question, metric })),
  };
}
