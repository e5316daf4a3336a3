import { randomUUID } from 'node:crypto';
import { createReadStream, existsSync, openAsBlob, statSync } from 'node:fs';
import { access, constants, open, rename, rm, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import { blob } from 'node:stream/consumers';
import { InputError } from '../sim/base/input-error.ts';
import { BLOCK_BYTES } from '../sim/formats/text/blocks.ts';
import { openFile, type OpenedFile } from '../sim/formats/open-file.ts';
import { progress } from './output.ts';
import { explained } from './system-error.ts';

/** Runs `act`, and turns an operating system error into an `InputError` that names `place`. */
export async function orExplain<T>(place: string, act: () => T | Promise<T>): Promise<T> {
  // A scenario can contain such a name, and Node would reject it with an error that is not the system's.
  if (place.includes('\0')) throw new InputError(`${place}: a file’s name cannot hold a null character`);
  try {
    return await act();
  } catch (error) {
    throw explained(place, error);
  }
}

/** Node counts a file's bytes in 32 bits, so it gives a larger file a wrong size and cannot read all of it. */
const LARGEST_READABLE_BYTES = 2 ** 32 - 1;
const MOST_PIPED_BYTES = 2 ** 31;

/** Holds only the file's start, to detect its type. It reports the true size, so that type's limit refuses it. */
async function oversizeFile(path: string, size: number): Promise<File> {
  const start = await blob(createReadStream(path, { end: BLOCK_BYTES - 1 }));
  return Object.defineProperty(new File([start as Blob], path), 'size', { value: size });
}

async function pipedFile(path: string): Promise<File> {
  const content = await blob(createReadStream(path, { end: MOST_PIPED_BYTES }));
  if (content.size > MOST_PIPED_BYTES)
    throw new InputError(
      `${path}: the input is over the limit of ${MOST_PIPED_BYTES / 2 ** 20} MB for a pipe`,
    );
  return new File([content as Blob], path);
}

/** A file on disk is read only when its bytes are needed. A pipe is read at once. */
export const fileAt = (path: string): Promise<File> =>
  orExplain(path, async () => {
    const found = await stat(path);
    if (found.isDirectory()) throw new InputError(`${path}: this is a folder, not a file`);
    await access(path, constants.R_OK);
    if (!found.isFile()) return pipedFile(path);
    if (found.size > LARGEST_READABLE_BYTES) return oversizeFile(path, found.size);
    return new File([await openAsBlob(path)], path);
  });

export const openWithProgress = (file: File): Promise<OpenedFile> =>
  openFile(file, progress(`Reading ${file.name}`));

export const openPath = async (path: string): Promise<OpenedFile> => openWithProgress(await fileAt(path));

/** A name in a scenario file is looked up in that file's folder first. A `typed` name is relative to the current folder. */
export function pathBeside(scenarioPath: string, name: string, typed: unknown[] = []): string {
  const beside = isAbsolute(name) || typed.includes(name) ? name : join(dirname(scenarioPath), name);
  return existsSync(beside) || !existsSync(name) ? beside : name;
}

/** Writes to a draft and then renames it, so that the file is never seen half written. */
export async function writeWhole(
  path: string,
  fill: (write: (text: string) => Promise<void>) => Promise<void>,
  mode?: number,
): Promise<void> {
  const draft = `${path}.${randomUUID()}.part`;
  await orExplain(path, async () => {
    const file = await open(draft, 'wx', mode);
    try {
      await fill((text) => file.appendFile(text)).finally(() => file.close());
      await rename(draft, path);
    } finally {
      await rm(draft, { force: true });
    }
  });
}

export function isSameFile(a: string, b: string): boolean {
  if (!existsSync(a) || !existsSync(b)) return false;
  const [first, second] = [statSync(a, { bigint: true }), statSync(b, { bigint: true })];
  return first.dev === second.dev && first.ino === second.ino;
}
