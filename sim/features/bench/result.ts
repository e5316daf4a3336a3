// The result of a benchmark, which is also the format that it is saved in. Keys may be added within a version.
import { z } from 'zod';
import { InputError } from '../../base/input-error.ts';
import { plainText } from '../../base/plain-text.ts';
import { formatVersion, validate } from '../../base/validate.ts';
import type { OpenedFile } from '../../formats/open-file.ts';

export const STEPS = ['keygen', 'offline', 'sign', 'verify'] as const;
export type SchemeStep = (typeof STEPS)[number];

const MOST_CASES = 2000;

const text = z.string().max(500).overwrite(plainText);
const time = z.number().min(0).max(1e12);
const settings = z.record(text, z.union([text, z.number(), z.boolean()]));

/** Times are per operation. */
const timingSchema = z.object({
  id: text,
  impl: text,
  suite: text.optional(),
  /** How many operations one call performs. */
  batch: z.number().positive(),
  medianUs: time,
  bestUs: time,
  /** The interquartile range of the samples. */
  spreadUs: time,
  samples: z.int().positive(),
  p95Us: time.optional(),
  /** What one operation is, if the id does not say. */
  per: text.optional(),
  scheme: text.optional(),
  step: z.enum(STEPS).optional(),
  label: text.optional(),
  /** The parameters that were chosen. The others have their defaults. */
  params: settings.optional(),
  /** The mean length of an authenticator. */
  bytes: z.number().optional(),
  /** Calibrated prices times the operations that the scheme reported. */
  predictedUs: time.optional(),
  /** The operation whose price calibration takes from this case. */
  prices: z.object({ op: text, when: settings }).optional(),
});
export type Timing = z.output<typeof timingSchema>;

const environmentSchema = z.object({
  /** Null outside a browser. */
  browser: text.nullable(),
  node: text.optional(),
  /** Null if the benchmark ran in a page, because a browser does not reveal the processor. */
  cpu: text.nullable(),
  cores: z.number(),
  crossOriginIsolated: z.boolean().optional(),
  /** Null if no GPU was timed. */
  adapter: text.nullable(),
  softwareAdapter: z.boolean().optional(),
  coreBuild: text,
  /** Absent unless it was built from a commit, with no changes. */
  commit: text.optional(),
  /** Why some cases are missing. */
  notice: z.string().max(5000).overwrite(plainText).optional(),
  quick: z.boolean(),
});
export type Environment = z.output<typeof environmentSchema>;

const resultSchema = z.object({
  version: formatVersion,
  environment: environmentSchema,
  cases: z.array(timingSchema).max(MOST_CASES),
});
export type BenchResult = z.output<typeof resultSchema>;

export function savedResult(file: OpenedFile): BenchResult {
  if (!('document' in file && 'cases' in (file.document.value as object)))
    throw new InputError(`${file.name}: this is not a benchmark’s result; "sigscope bench --out" saves one`);
  return file.document.read((value) => validate(resultSchema, value));
}

export const settingsText = (params: Timing['params'] = {}): string =>
  Object.entries(params)
    .map(([key, value]) => `${key}=${String(value)}`)
    .sort()
    .join(' ');

/** This name and the case's `impl` together identify a case within its suite. */
export const caseName = ({ id, label, params }: Timing): string =>
  [id, label, settingsText(params)].filter(Boolean).join(' ');

/** Lists the environment with the labels that are shown to the user. */
export function environmentRows(environment: Environment): [name: string, value: string][] {
  const { browser, node, cpu, cores, adapter, softwareAdapter, coreBuild, commit, quick } = environment;
  return [
    ['Browser', browser ?? `none (Node ${node ?? 'unknown'})`],
    ['CPU', cpu ?? 'not known to a page'],
    ['Cores', String(cores)],
    ['Adapter', `${adapter ?? 'not timed'}${softwareAdapter ? ' (software, on the CPU)' : ''}`],
    ['Core build', coreBuild],
    ['Commit', commit?.slice(0, 12) ?? 'unknown'],
    ['Samples', quick ? 'quick' : 'full'],
  ];
}
