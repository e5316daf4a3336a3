import { InputError } from '../engine/input-error.ts';
import type { OpenedFile } from '../formats/open-file.ts';

/** The files that a scenario names, already read, by the names that it gives them. */
export type Attachments = ReadonlyMap<string, OpenedFile>;

export function holding<Content extends OpenedFile['content']>(
  content: Content,
  file: OpenedFile,
): Extract<OpenedFile, { content: Content }> {
  if (file.content !== content) throw new InputError(`${file.name} is a ${file.content}, not a ${content}`);
  return file as Extract<OpenedFile, { content: Content }>;
}

const baseName = (path: string) => path.split(/[/\\]/).at(-1);

/** A browser tells no folders, so the last part of the name decides. */
export const findNamed = <Named extends { name: string }>(files: Named[], name: string): Named | undefined =>
  files.find((one) => one.name === name) ?? files.find((one) => baseName(one.name) === baseName(name));

export function fileNamed(files: File[], name: string): File {
  const file = findNamed(files, name);
  if (!file)
    throw new InputError(`${name}: the scenario names this file; give it together with the scenario`);
  return file;
}
