// The files that the Lab's run reads: how a link finds them again, and which of the dropped ones are kept.
import { fileNamed, findNamed } from '../../sim/run/attachments.ts';
import type { ScenarioInput } from '../../sim/scenarios/changes.ts';
import { dataFiles } from '../../sim/scenarios/files.ts';
import { fileId, keepFiles, keptFile, type FileRef } from '../platform/kept-files.ts';
import type { LabLink } from '../platform/links/lab-link.ts';
import type { RunRequest } from './run-request.ts';

/** A link that cannot run until the user gives the files that this browser does not have. */
export interface MissingFiles {
  request: RunRequest;
  /** The ids of the plug-ins that it needs. Those are asked for before any other file. */
  plugins?: string[];
  /** A link of version 1 gives only their names. */
  needed: { name: string; id?: string }[];
  /** Files that the user gave, which have a needed name but another content. */
  differing: File[];
}

/** The captures, traces and other imported files that a scenario names. A link holds its device profiles itself. */
const namesIn = (scenario: ScenarioInput): string[] => [...new Set(dataFiles(scenario))];

/** The files that a saved run carries, under the scenario's names for them. */
export const filesOf = ({ written }: { written: ScenarioInput }, opened: File[]): File[] =>
  namesIn(written).map((name) => new File([fileNamed(opened, name)], name));

/** Returns `older` itself if nothing is new, so that views which follow the list do not compute again. */
export function withFiles(newer: File[], older: File[]): File[] {
  if (newer.every((file) => older.includes(file))) return older;
  return [...newer, ...older.filter(({ name }) => !findNamed(newer, name))];
}

/** Finds each file of a link by its content or, if the link does not give that, by its name among `opened`. */
export async function linkedFiles(link: LabLink, opened: File[]) {
  const needed = (link.scenario ? namesIn(link.scenario) : []).map(
    (name) => link.files?.find((ref) => ref.name === name) ?? { name, id: undefined },
  );
  const files = await Promise.all(
    needed.map(async ({ name, id }) => (id === undefined ? findNamed(opened, name) : keptFile({ name, id }))),
  );
  return { found: files.filter((file) => file !== undefined), absent: needed.filter((_, i) => !files[i]) };
}

/** Sorts out the given files that a link was waiting for, and those that only have the name of one. */
export async function matchFiles({ needed }: MissingFiles, given: File[]) {
  const ids = await Promise.all(given.map(fileId));
  const matching = given.filter((file, i) =>
    needed.some(({ name, id }) => (id === undefined ? findNamed([file], name) : id === ids[i])),
  );
  return {
    matching,
    differing: given.filter((file) => !matching.includes(file) && findNamed(needed, file.name)),
  };
}

/** Identifies the files that a scenario reads, and keeps those of them that are `given` for the first time. */
export function keepFilesOf(scenario: ScenarioInput, files: File[], given: File[]): Promise<FileRef[]> {
  return Promise.all(
    namesIn(scenario).map(async (name) => {
      const file = fileNamed(files, name);
      if (given.includes(file)) await keepFiles([file]);
      return { name, id: await fileId(file) };
    }),
  );
}
