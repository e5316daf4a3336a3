import { createReadStream, existsSync, openAsBlob, statSync } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import { blob } from 'node:stream/consumers';
import { InputError } from '../sim/engine/input-error.ts';
import { openFile, type OpenedFile } from '../sim/formats/open-file.ts';
import { progress } from './output.ts';
import { explained } from './system-error.ts';

/** Runs `act`, turning the system's refusal into a fault at `place`. */
export async function orExplain<T>(place: string, act: () => Promise<T>): Promise<T> {
  // A scenario can name such a file, and Node would refuse it before asking the system.
  if (place.includes('\0')) throw new InputError(`${place}: a file’s name cannot hold a null character`);
  try {
    return await act();
  } catch (error) {
    throw explained(place, error);
  }
}

/** A file on disk is read only as its bytes are asked for; a pipe is read at once. */
export const fileAt = (path: string): Promise<File> =>
  orExplain(path, async () => {
    const found = await stat(path);
    if (found.isDirectory()) throw new InputError(`${path}: this is a folder, not a file`);
    await access(path, constants.R_OK);
    const content = found.isFile() ? await openAsBlob(path) : await blob(createReadStream(path));
    return new File([content as Blob], path);
  });

export const openPath = async (path: string): Promise<OpenedFile> =>
  openFile(await fileAt(path), progress(`Reading ${path}`));

/** A name in a scenario file is looked for in its folder first. One typed on the command line starts from here. */
export function pathBeside(scenarioPath: string, name: string, typed: unknown[] = []): string {
  const beside = isAbsolute(name) || typed.includes(name) ? name : join(dirname(scenarioPath), name);
  return existsSync(beside) || !existsSync(name) ? beside : name;
}

export function isSameFile(a: string, b: string): boolean {
  if (!existsSync(a) || !existsSync(b)) return false;
  const [first, second] = [statSync(a, { bigint: true }), statSync(b, { bigint: true })];
  return first.dev === second.dev && first.ino === second.ino;
}
