import { InputError } from '../base/input-error.ts';
import { openFile, type OpenedFile } from '../formats/open-file.ts';
import { isSavedRun, readSavedRun } from '../formats/saved-run/saved-run.ts';

/** The files that a scenario names, already read, by the names that it gives them. */
export type Attachments = ReadonlyMap<string, OpenedFile>;

export function holding<Content extends OpenedFile['content']>(
  content: Content,
  file: OpenedFile,
): Extract<OpenedFile, { content: Content }> {
  if (file.content !== content) throw new InputError(`${file.name} is a ${file.content}, not a ${content}`);
  return file as Extract<OpenedFile, { content: Content }>;
}

/** The file names under one of a scenario's keys. The value may not have been validated yet. */
export const namesUnder = (value: unknown): string[] =>
  [value].flat().filter((name) => typeof name === 'string');

const baseName = (path: string) => path.split(/[/\\]/).at(-1);

/** A browser does not reveal a file's folder, so a match on the last part of the name is enough. */
export const findNamed = <Named extends { name: string }>(files: Named[], name: string): Named | undefined =>
  files.find((one) => one.name === name) ?? files.find((one) => baseName(one.name) === baseName(name));

export function fileNamed(files: File[], name: string): File {
  const file = findNamed(files, name);
  if (!file)
    throw new InputError(`${name}: the scenario names this file; give it together with the scenario`);
  return file;
}

/** The file of this name within `file`, if that is a saved run that carries one. */
export const carriedIn = (file: OpenedFile, name: string): File | undefined =>
  file.content === 'scenario' ? file.carried?.find((one) => one.name === name) : undefined;

/** Opens the file of this name, which is one of `files` or is carried by a saved run among them. */
export async function openNamed(files: File[], name: string): Promise<OpenedFile> {
  const unpacked = await Promise.all(
    files.map(async (file) => ((await isSavedRun(file)) ? (await readSavedRun(file)).files : file)),
  );
  return openFile(fileNamed(unpacked.flat(), name));
}
