// A run and the files that it names, in one file: the line "Sigscope run", a line of JSON, and then the files'
// bytes back to back. Nothing is packed, so even a trace of gigabytes is saved and opened without being copied.
import { z } from 'zod';
import { InputError } from '../../base/input-error.ts';
import { formatVersion, validate } from '../../base/validate.ts';
import { parseJson } from '../document/json.ts';
import { sharedRunSchema, type SharedRun } from './shared-run.ts';

const MAGIC = 'Sigscope run';
const MOST_HEADER_BYTES = 4 * 2 ** 20;
const MOST_BYTES = 4000 * 2 ** 20;
/** A station may have a file for each of its 256 devices. */
const MOST_FILES = 512;
const NEWLINE = 10;
const RETURN = 13;

const headerSchema = sharedRunSchema.required({ scenario: true }).extend({
  version: formatVersion,
  files: z.array(z.strictObject({ name: z.string().min(1), bytes: z.int().min(0) })).max(MOST_FILES),
});

interface SavedRun {
  run: SharedRun;
  files: File[];
}

export const startsSavedRun = (text: string): boolean => text.startsWith(MAGIC);

/** Decoding drops the byte order mark that an editor may have added. */
export async function isSavedRun(file: File): Promise<boolean> {
  return startsSavedRun(new TextDecoder().decode(await file.slice(0, MAGIC.length + 3).arrayBuffer()));
}

export function writeSavedRun(name: string, { run, files }: SavedRun): File {
  const listed = files.map((file) => ({ name: file.name, bytes: file.size }));
  return new File([`${MAGIC}\n${JSON.stringify({ version: 1, ...run, files: listed })}\n`, ...files], name);
}

const parseHeader = (line: Uint8Array): unknown =>
  parseJson(new TextDecoder().decode(line), () => 'the saved run is damaged: its second line is not JSON');

export async function readSavedRun(file: File): Promise<SavedRun> {
  if (file.size > MOST_BYTES)
    throw new InputError(`the saved run is over the limit of ${MOST_BYTES / 2 ** 20} MB`);
  const head = new Uint8Array(await file.slice(0, MOST_HEADER_BYTES).arrayBuffer());
  const start = head.indexOf(NEWLINE) + 1;
  if (head[start - 2] === RETURN)
    throw new InputError('the saved run’s line ends have been changed; copy it as a binary file');
  let end = head.indexOf(NEWLINE, start) + 1;
  if (end === 0)
    throw new InputError(
      head.length < file.size
        ? `the saved run’s scenario is over the limit of ${MOST_HEADER_BYTES / 2 ** 20} MB`
        : 'the saved run is cut off within its scenario',
    );
  const { files: listed, ...run } = validate(headerSchema, parseHeader(head.subarray(start, end)));
  const { lastModified } = file;
  const files = listed.map(
    ({ name, bytes }) => new File([file.slice(end, (end += bytes))], name, { lastModified }),
  );
  if (end !== file.size)
    throw new InputError(
      `the saved run is ${end > file.size ? 'cut off' : 'damaged'}: it has ${file.size} bytes and should have ${end}`,
    );
  return { run, files };
}
