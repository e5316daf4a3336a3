// Turns a preset, a scenario or any readable file into a run that is ready to start.
import { loadCore } from '../../wasm/index.ts';
import { InputError, KeyError, under } from '../base/input-error.ts';
import { warningsIn } from '../formats/file-notes.ts';
import { openFile, type OpenedFile } from '../formats/open-file.ts';
import { carriedIn, findNamed, type Attachments } from '../run/attachments.ts';
import { isScenarioInput, withChanges, type Changes, type ScenarioInput } from './changes.ts';
import { asStored, dataFiles, defaultsOfFiles, scenarioFor, withFile } from './files.ts';
import { kindOf, KINDS } from '../kinds/index.ts';
import type { Kind } from '../run/kind.ts';
import { presetById } from './presets.ts';
import { asFileName, namesFile, setUp, type Setup } from '../run/setup.ts';

export type ScenarioSource = (
  { preset: string } | { scenario: unknown; traced?: Draft['traced'] } | { file: OpenedFile }
) & {
  /** Files given with it. A file that the scenario does not name is added to the scenario. */
  beside?: OpenedFile[];
};

/** Reads a file that a scenario names. */
export type Opener = (name: string) => Promise<OpenedFile>;

interface Draft {
  written: unknown;
  /** Runs `check`, and adds to any error the file and line that the scenario came from. */
  traced<T>(check: () => T): T;
}

const untraced = (written: unknown): Draft => ({ written, traced: (check) => check() });

export const isStudy = (value: unknown): value is ScenarioInput =>
  isScenarioInput(value) && 'scenario' in value && !('lanes' in value) && !('kind' in value);

const hasScenarioKey = (value: object) =>
  Object.keys(value).some(
    (key) => key !== 'version' && KINDS.some(({ schema }) => Object.hasOwn(schema.shape, key)),
  );

function draftOf(source: ScenarioSource): Draft {
  if ('preset' in source) return untraced(presetById(source.preset).scenario);
  if ('scenario' in source)
    return source.traced ? { written: source.scenario, traced: source.traced } : untraced(source.scenario);
  const { file } = source;
  switch (file.content) {
    case 'scenario':
      if (isStudy(file.document.value))
        throw new InputError(`${file.name} is a study; run it with "sigscope sweep"`);
      if (!hasScenarioKey(file.document.value as object))
        throw new InputError(
          `${file.name}: the type of this file is unknown: it is YAML or JSON with no key of a scenario, such as kind`,
        );
      return {
        written: file.carried ? asStored(file.document.value) : file.document.value,
        traced: (check) => file.document.read(check),
      };
    case 'result':
      return {
        written: asStored((file.document.value as ScenarioInput).scenario),
        traced: (check) => file.document.read(() => under(['scenario'], check)),
      };
    case 'transcript':
      throw new InputError(`${file.name} is a transcript; check it with "sigscope verify"`);
    default:
      return untraced(scenarioFor(file));
  }
}

function deviceFiles(scenario: ScenarioInput): string[] {
  const lanes: unknown[] = Array.isArray(scenario.schemes) ? scenario.schemes : [];
  const devices = [scenario, ...lanes.filter(isScenarioInput)].flatMap((owner) => [
    owner.device,
    ...(isScenarioInput(owner.devices) ? Object.values(owner.devices) : []),
  ]);
  return devices.filter(namesFile);
}

/** The scenario with each file that was given beside it, unless it or the changes name that file already. */
function withFilesBeside(scenario: ScenarioInput, set: ScenarioInput, source: ScenarioSource): ScenarioInput {
  const { beside = [] } = source;
  // Files in different folders may share the last part of their name with the first.
  const given = 'file' in source ? [source.file, ...beside] : beside;
  const changed = { ...scenario, ...set };
  const devicesSet = Object.keys(set).flatMap((key) => (/\.device$|^devices\./.test(key) ? set[key] : []));
  const named = [...dataFiles(changed), ...deviceFiles(changed), ...devicesSet.filter(namesFile)].map(
    (name) => findNamed(given, name),
  );
  return beside.filter((file) => !named.includes(file)).reduce(withFile, scenario);
}

async function fileCalled(name: string, source: ScenarioSource, open: Opener): Promise<OpenedFile> {
  const given = 'file' in source ? source.file : undefined;
  const carried = given && carriedIn(given, name);
  if (carried) return openFile(carried);
  if (given && asFileName(given.name) === asFileName(name)) return given;
  return findNamed(source.beside ?? [], name) ?? open(name);
}

function faultOf(check: () => unknown): KeyError | undefined {
  try {
    check();
  } catch (error) {
    if (error instanceof KeyError) return error;
  }
  return undefined;
}

export interface ReadScenario {
  /** The scenario as the user wrote it, with the changes made. If it reads a file, it also lists its lanes. */
  written: ScenarioInput;
  attachments: Attachments;
  /** The keys that `written` leaves out and its files fill in. */
  fromFiles: ScenarioInput;
}

/** Applies the changes, reads the files and fills in their defaults, and then calls `make` with the scenario. */
export async function readScenario<Made>(
  source: ScenarioSource,
  changes: Changes,
  open: Opener,
  make: (kind: Kind, scenario: ScenarioInput, attachments: Attachments) => Made,
): Promise<ReadScenario & { made: Made }> {
  const draft = draftOf(source);
  draft.traced(() => kindOf(draft.written));
  const original = draft.written as ScenarioInput;
  const { set = {} } = changes;
  const attachments = new Map<string, OpenedFile>();
  async function attach(names: string[]): Promise<void> {
    for (const name of names)
      if (!attachments.has(name)) attachments.set(name, await fileCalled(name, source, open));
  }

  const joined = withFilesBeside(original, set, source);
  const changed = { ...joined, ...set };
  await attach(dataFiles(changed));
  // The lanes are written out before the changes are made, since a change may pick or alter one of them.
  const { schemes, ...defaults } = await defaultsOfFiles(changed, attachments);
  const base = { ...joined };
  if (schemes) base.schemes ??= schemes;
  if (attachments.size > 0) base.fileDefaults ??= true;
  const written = withChanges(base, changes);
  await attach(deviceFiles(written));

  const fromFiles = Object.fromEntries(
    Object.entries(defaults).filter(([key]) => written[key] === undefined),
  );
  const scenario = { ...written, ...fromFiles };
  const makeFrom = (input: ScenarioInput) => make(kindOf(input), input, attachments);
  try {
    return { made: makeFrom(scenario), written, attachments, fromFiles };
  } catch (error) {
    if (!(error instanceof KeyError)) throw error;
    // The error is in the file if it remains when the changes to its key are undone.
    const key = String(error.path[0]);
    const before: ScenarioInput = { ...defaults, schemes, ...original };
    const inFileToo = faultOf(() => makeFrom({ ...scenario, [key]: before[key] }));
    if (inFileToo?.fault !== error.fault) throw error;
    return draft.traced(() => {
      throw inFileToo;
    });
  }
}

export type Prepared = ReadScenario & { setup: Setup };

export async function prepare(source: ScenarioSource, changes: Changes, open: Opener): Promise<Prepared> {
  const core = await loadCore();
  const { made: setup, ...read } = await readScenario(source, changes, open, (...args) =>
    setUp(core, ...args),
  );
  for (const file of read.attachments.values())
    if (file.content === 'device profile') setup.plan.notes.push(...warningsIn(file.benchmark?.notes ?? []));
  for (const { scheme, params } of setup.lanes) {
    await scheme.load?.(params);
    if (setup.scenario.crypto === 'modelled') scheme.selfTest?.(params);
  }
  return { setup, ...read };
}
