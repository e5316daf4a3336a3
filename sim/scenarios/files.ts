// How files become part of a scenario: which kind they start, which key names them, and which values they suggest.
import { InputError } from '../base/input-error.ts';
import type { OpenedFile } from '../formats/open-file.ts';
import { kindOf, KINDS } from '../kinds/index.ts';
import { namesUnder, type Attachments } from '../run/attachments.ts';
import type { Kind } from '../run/kind.ts';
import { asFileName, namesFile } from '../run/setup.ts';
import { isScenarioInput, type ScenarioInput } from './changes.ts';

const keyFor = ({ files }: Kind, { content }: OpenedFile) =>
  Object.keys(files).find((key) => files[key] === content);

/** The names of the captures, traces and other files that hold a run's traffic, movement or network. */
export const dataFiles = (scenario: ScenarioInput): string[] =>
  Object.keys(kindOf(scenario).files).flatMap((key) => namesUnder(scenario[key]));

/** Names the file in the scenario, under the key that suits it. */
export function withFile(scenario: ScenarioInput, file: OpenedFile): ScenarioInput {
  const { name, content } = file;
  const kind = kindOf(scenario);
  const key = content === 'device profile' ? 'device' : keyFor(kind, file);
  if (key === undefined)
    throw new InputError(`${name} is a ${content}, which cannot join this ${kind.id} run; give it alone`);
  const taken = scenario[key];
  if (key === 'scl' && taken !== undefined) return { ...scenario, scl: [taken, name].flat().sort() };
  if (key === 'device' ? namesFile(taken) : taken !== undefined)
    throw new InputError(
      `${name}: a run takes one ${content}, and this one has ${taken as string}${key === 'capture' ? '; join the two with mergecap' : ''}`,
    );
  return { ...scenario, [key]: key === 'device' ? asFileName(name) : name };
}

/** The scenario for a file that is given alone. A device profile suits every kind, and gets the first. */
export function scenarioFor(file: OpenedFile): ScenarioInput {
  const kind = KINDS.find((one) => keyFor(one, file) && (one.startsFrom?.(file) ?? true)) ?? KINDS[0]!;
  return withFile({ kind: kind.id }, file);
}

/** The values that a scenario's files give to the keys that it leaves out. */
export async function defaultsOfFiles(
  scenario: ScenarioInput,
  attachments: Attachments,
): Promise<ScenarioInput> {
  const kind = kindOf(scenario);
  // A file under the wrong key is skipped here, and the plan refuses it.
  const [first, ...others] = Object.entries(kind.files).flatMap(([key, content]) =>
    namesUnder(scenario[key])
      .map((name) => attachments.get(name)!)
      .filter((file) => file.content === content),
  );
  return first && scenario.fileDefaults !== false
    ? { ...(await kind.fromFiles([first, ...others], scenario)) }
    : {};
}

/**
 * Reads a scenario that Sigscope stored in a result, a link, a saved run or a sweep. If it names a file and lacks
 * `fileDefaults`, it was stored before files supplied defaults, and must still run without them. A sweep may also
 * name files among the keys that it varies.
 */
export function asStored<Stored>(scenario: Stored, variedKeys: string[] = []): Stored {
  if (!isScenarioInput(scenario)) return scenario;
  const fileKeys = Object.keys(KINDS.find(({ id }) => id === scenario.kind)?.files ?? {});
  const readsFile = fileKeys.some((key) => scenario[key] !== undefined || variedKeys.includes(key));
  return readsFile ? { fileDefaults: false, ...scenario } : scenario;
}
