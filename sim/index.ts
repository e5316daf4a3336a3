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

export { InputError };
export type { Catalogue, Inspection, LaneResult, Result, SignRequest, Transcript, Verification };

export interface RunOptions extends Changes {
  /** The captures, traces and device profiles that the scenario names. */
  files?: File[];
}

const among =
  (files: File[] = []): Opener =>
  (name) =>
    openFile(fileNamed(files, name));

/** Runs a preset (by id), a scenario, or any file that `inspect` reads. */
export async function run(what: string | File | object, options: RunOptions = {}): Promise<Result> {
  let source: Source = typeof what === 'string' ? { preset: what } : { scenario: what };
  if (what instanceof File) source = { file: await openFile(what) };
  const running = new Run((await prepare(source, options, among(options.files))).setup);
  while (running.advance());
  return running.result();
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

export function list(): Promise<Catalogue> {
  return Promise.resolve(catalogue());
}
