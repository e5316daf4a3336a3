// A study: a scenario, the axes along which it is varied, and how many seeds each point gets.
import { z } from 'zod';
import { InputError, KeyError, under } from '../../base/input-error.ts';
import { number } from '../../base/wording.ts';
import { seedParam } from '../../engine/seed.ts';
import { formatVersion, validate } from '../../base/validate.ts';
import { isScenarioInput, withChanges, type Changes, type ScenarioInput } from '../../scenarios/changes.ts';
import { asStored } from '../../scenarios/files.ts';
import { isStudy, readScenario, type Opener, type ScenarioSource } from '../../scenarios/prepare.ts';
import { presetById } from '../../scenarios/presets.ts';
import { checkKeys } from '../../run/setup.ts';
import {
  axisSchema,
  changesAt,
  keysVaried,
  resolveAxis,
  type Axis,
  type Owners,
  type WrittenAxis,
} from './axis.ts';
import { changesOf, pointCount } from './points.ts';
import { CANNOT_WIN_COLUMNS, LANE_COLUMNS } from './row.ts';

/** The limit on points times seeds. */
export const MOST_RUNS = 100_000;
const MOST_AXES = 6;
const MOST_SEEDS = 10_000;

/** Everything that decides a sweep's rows. It is plain JSON, and can be read again as a written study. */
export interface Study {
  version: 1;
  /** The scenario as it was written, but with its first seed, its cryptography and its lanes' labels fixed. */
  scenario: ScenarioInput & Owners & { seed: number };
  axes: Axis[];
  seeds: number;
}

const plan = {
  axes: z.array(axisSchema).max(MOST_AXES).default([]),
  seeds: z.int().min(1).max(MOST_SEEDS).default(1),
};

const studySchema = z.strictObject({
  version: formatVersion,
  scenario: z.union([z.string(), z.looseObject({})], 'expected a preset’s id or a scenario'),
  ...plan,
  /** What `sigscope sweep` notes about its inputs. */
  record: z.unknown().optional(),
});

export interface StudyOptions extends Changes {
  /** These are added to a saved study's axes, and replace any that has the same key. */
  axes?: WrittenAxis[];
  /** Each point runs with this many consecutive seeds, from the scenario's. */
  seeds?: number;
}

export const runCount = ({ axes, seeds }: Study): number => pointCount(axes) * seeds;

/** Runs are numbered by point, then by seed. */
export const runAt = ({ scenario, seeds }: Study, run: number) => ({
  point: Math.floor(run / seeds),
  seed: scenario.seed + (run % seeds),
});

/** An ordinary scenario, which `run` and the Lab take. */
export const scenarioAt = ({ scenario, axes }: Study, point: number, seed = scenario.seed): ScenarioInput =>
  withChanges(scenario, { set: changesOf(axes, point), seed });

/** An opener that reads each file only once. */
export function cachingOpener(open: Opener): Opener {
  const opened = new Map<string, ReturnType<Opener>>();
  return (name) => opened.get(name) ?? opened.set(name, open(name)).get(name)!;
}

function checkAxisKeys(axes: Axis[]): void {
  const taken = new Set<string>();
  for (const axis of axes) {
    for (const key of new Set([axis.key, ...Object.keys(changesAt(axis, 0))])) {
      if (key === 'seed') throw new KeyError([key], 'it cannot be an axis; give a number of seeds instead');
      if (/^(kind|version|schemes)$|\.(id|label)$/.test(key))
        throw new KeyError([key], 'it cannot be an axis, since every point has the same kind and lanes');
      if (['point', ...LANE_COLUMNS, ...CANNOT_WIN_COLUMNS].includes(key))
        throw new KeyError([key], 'an axis cannot have the name of a column of the results');
      if (taken.has(key)) throw new KeyError([key], 'it is varied twice');
      taken.add(key);
    }
  }
}

/** A saved study's own scenario, axes and seeds, with faults traced to its file. */
function unwrap(source: ScenarioSource) {
  const document = 'file' in source && 'document' in source.file ? source.file.document : undefined;
  const value = 'scenario' in source ? source.scenario : document?.value;
  if (!isStudy(value)) return { source, axes: [], seeds: 1 };
  const read = () => {
    const { scenario, axes, seeds, record } = validate(studySchema, value);
    if (typeof scenario === 'string') under(['scenario'], () => presetById(scenario));
    const own =
      typeof scenario === 'string'
        ? { preset: scenario }
        : { scenario: record ? asStored(scenario, keysVaried(axes)) : scenario };
    const traced = document && (<T>(check: () => T) => document.read(() => under(['scenario'], check)));
    return { source: { ...own, traced, beside: source.beside }, axes, seeds };
  };
  return document ? document.read(read) : read();
}

/**
 * From a preset, a scenario, a study or any readable file. Every key and value is checked on its own;
 * values that do not go together only fail their point.
 */
export async function resolveStudy(
  given: ScenarioSource,
  options: StudyOptions,
  open: Opener,
): Promise<Study> {
  const saved = unwrap(given);
  const added = options.axes ?? [];
  const asked = validate(z.object(plan), {
    axes: [...saved.axes.filter(({ key }) => !added.some((axis) => axis.key === key)), ...added],
    seeds: options.seeds ?? saved.seeds,
  });
  const { made, written } = await readScenario(saved.source, options, open, checkKeys);
  const lanes = (written.schemes ?? made.written.schemes) as (string | ScenarioInput)[];
  const variesFile = keysVaried(asked.axes).some((key) => Object.hasOwn(made.kind.files, key));
  const scenario = {
    ...(variesFile && { fileDefaults: true }),
    ...written,
    kind: made.kind.id,
    seed: made.written.seed,
    crypto: made.written.crypto ?? 'modelled',
    schemes: made.schemes.map(({ id, label }, i) => ({
      id,
      ...(isScenarioInput(lanes[i]) && lanes[i]),
      label,
    })),
  };
  const axes = asked.axes.map((axis) => under([axis.key], () => resolveAxis(axis, scenario)));
  const study: Study = { version: 1, scenario, axes, seeds: asked.seeds };
  checkAxisKeys(axes);
  if (runCount(study) > MOST_RUNS) {
    throw new InputError(
      `the study has ${number(runCount(study))} runs (points times seeds), over the limit of ${number(MOST_RUNS)}`,
    );
  }
  under(['the last seed'], () => validate(seedParam, scenario.seed + study.seeds - 1));
  // A range that goes too far does so at an end, so the ends are checked first.
  const ends = axes.flatMap((axis) => [0, axis.values.length - 1].map((at) => ({ axis, at })));
  const between = axes.flatMap((axis) => [...axis.values.keys()].slice(1, -1).map((at) => ({ axis, at })));
  // The defaults that a file supplies need no check, and may be slow to compute.
  const own = { ...scenario, fileDefaults: false };
  for (const { axis, at } of [...ends, ...between]) {
    await readScenario({ scenario: own }, { set: changesAt(axis, at) }, open, checkKeys).catch(
      (error: unknown) => {
        // The user named the lane, so the error names the axis and not the lane's index.
        if (!(error instanceof KeyError && error.path[0] === 'schemes')) throw error;
        throw new KeyError([axis.key], error.fault);
      },
    );
  }
  return study;
}
