// Recognises a file by what it holds, whatever it is called, and reads it.
import { bytesToHex } from '@noble/hashes/utils.js';
import { InputError } from '../base/input-error.ts';
import { quoted } from '../base/wording.ts';
import { headOf, isGzip } from './text/blocks.ts';
import { DocumentError } from './document/document.ts';
import { FILE_TYPES, type FileContents, type FileStart, type FileType } from './file-types.ts';
import { TABLES } from './table/header.ts';
import { decoderFor } from './text/text.ts';
import { xmlRoot } from './text/xml.ts';

export type OpenedFile = { name: string } & FileContents;

/** Archives, by their first bytes in hexadecimal. CAIDA publishes its files packed with bzip2. */
const ARCHIVES: [signature: RegExp, advice: string][] = [
  [/^425a683.314159265359/, 'it is packed with bzip2; unpack it with bunzip2'],
  [/^fd377a585a00/, 'it is packed with xz; unpack it with unxz'],
  [/^28b52ffd/, 'it is packed with Zstandard; unpack it with unzstd'],
  [/^04224d18/, 'it is packed with LZ4; unpack it with unlz4'],
  [/^377abcaf271c/, 'it is a 7-Zip archive; unpack it'],
  [/^504b0304/, 'it is a zip archive or a workbook; unpack it, or save the sheet as CSV'],
  [/^1f8b/, 'it is packed with gzip twice; unpack it with gunzip'],
];

export function refuseArchive(bytes: Uint8Array): void {
  const signature = bytesToHex(bytes.subarray(0, 10));
  const archive = ARCHIVES.find(([pattern]) => pattern.test(signature));
  if (archive) throw new InputError(archive[1]);
}

/** Runs `read`, naming the file in any fault that does not yet name it. */
export async function inFile<T>(name: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    const isUnnamed = error instanceof InputError && !(error instanceof DocumentError);
    throw isUnnamed ? new InputError(`${name}: ${error.message}`) : error;
  }
}

function unknownType({ text }: FileStart): InputError {
  const root = xmlRoot(text);
  const [firstLine = ''] = text.trim().split(/[\r\n]/, 1);
  let found = `text that starts ${quoted(firstLine)}`;
  let advice = '';
  if (/[\0\ufffd]/.test(firstLine)) found = 'binary data';
  else if (root !== undefined) found = `XML whose root is ${quoted(root)}`;
  else if (/[,;\t]/.test(firstLine)) advice = `. In CSV, ${TABLES}`;
  const titles = FILE_TYPES.map(({ title }) => title).join('; ');
  return new InputError(
    `the type of this file is unknown: it is ${found}. Sigscope reads ${titles}${advice}`,
  );
}

/** Finds a file's type from its start, or says why it has none. */
export async function fileTypeOf(file: File): Promise<{ type: FileType; start: FileStart }> {
  const isPacked = isGzip(new Uint8Array(await file.slice(0, 2).arrayBuffer()));
  const bytes = await headOf(file);
  const start = { bytes, text: decoderFor(bytes).decode(bytes) };
  if (isPacked && bytes.length === 0) throw new InputError('the gzip data is empty, cut off or damaged');
  if (start.text.trim() === '' && file.size <= bytes.length) throw new InputError('the file is empty');

  refuseArchive(bytes);

  const type = FILE_TYPES.find((one) => one.detect(start));
  if (!type) throw unknownType(start);
  if (isPacked && !type.readsGzip) throw new InputError('it is packed with gzip; unpack it with gunzip');
  return { type, start };
}

/** `onProgress` receives the share that has been read of a file that is read as a stream. */
export const openFile = (file: File, onProgress?: (share: number) => void): Promise<OpenedFile> =>
  inFile(file.name, async () => {
    const { type, start } = await fileTypeOf(file);
    return { name: file.name, ...(await type.read(file, start, onProgress)) };
  });
