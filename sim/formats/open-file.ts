// Recognises a file by what it holds, whatever it is called.
import { InputError } from '../engine/input-error.ts';
import type { Trace } from '../net/movement/trace.ts';
import {
  AS_LIMITS,
  holdsAsRelationships,
  readAsRelationships,
  type AsRelationships,
} from './as-relationships.ts';
import { isCapture, MAX_CAPTURE_BYTES, readCapture, type Capture } from './capture.ts';
import { readDocument, type TextDocument } from './document.ts';
import { xmlRoot } from './movement/fcd.ts';
import { quoted } from './movement/fields.ts';
import { MOVEMENT_LIMITS, readMovement, sniffMovement } from './movement/index.ts';
import { isSavedRun, readSavedRun } from './saved-run.ts';
import { readScl, SCL_LIMITS, type Scl } from './scl/index.ts';
import { findHeader, subjectOf, TABLES, type Header } from './table/header.ts';
import { readMessages, type MessageTable } from './table/messages.ts';
import { readPositions } from './table/positions.ts';
import { rowsOf, TABLE_LIMITS } from './table/rows.ts';
import { decoderFor } from './text.ts';

const MAX_DOCUMENT_BYTES = 64 * 1024 * 1024;
const HEAD_BYTES = 64 * 1024;

/** The key that gives each kind of document away. Anything else is taken for a scenario. */
const TELLING_KEYS = { items: 'transcript', prices: 'device profile', lanes: 'result' } as const;

export type OpenedFile = { name: string } & (
  | { content: 'capture'; capture: Capture }
  | { content: 'station description'; scl: Scl }
  | { content: 'table of messages'; table: MessageTable }
  | { content: 'movement trace'; trace: Trace }
  | ({ content: 'map of AS relationships' } & AsRelationships)
  /** A saved run carries the files that its scenario names. */
  | { content: 'scenario'; document: TextDocument; carried?: File[] }
  | { content: 'transcript'; document: TextDocument }
  | { content: 'device profile'; document: TextDocument }
  | { content: 'result'; document: TextDocument }
);

const READABLE =
  'Sigscope reads pcap and pcapng captures, SCL, CSV of messages or positions, SUMO FCD and ns-2 movement, CAIDA AS relationships, saved runs, and scenarios, profiles and transcripts in YAML or JSON';

/** Runs `read`, naming the file in any fault that it finds. */
export async function inFile<T>(name: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
}

function within(limit: number, file: File): File {
  if (file.size > limit)
    throw new InputError(`the file is over the limit of ${Math.floor(limit / 2 ** 20)} MB for its kind`);
  return file;
}

const bytesOf = async (file: File, limit: number) => new Uint8Array(await within(limit, file).arrayBuffer());

async function textOf(file: File): Promise<string> {
  const bytes = await bytesOf(file, MAX_DOCUMENT_BYTES);
  try {
    return decoderFor(bytes, true).decode(bytes);
  } catch {
    throw new InputError(`it is neither a capture nor UTF-8 text. ${READABLE}`);
  }
}

/** A document's comments and lists may look like a row of column names. */
const headerIn = (start: string) =>
  /^\s*[<{]/.test(start) || /^(kind|prices|items|scenario) *:/m.test(start) ? undefined : findHeader(start);

async function openTable(file: File, header: Header): Promise<OpenedFile> {
  const { name } = file;
  const subject = subjectOf(header);
  const bytes = await bytesOf(file, TABLE_LIMITS.bytes);
  const rows = rowsOf(decoderFor(bytes).decode(bytes), header);
  return subject === 'messages'
    ? { name, content: 'table of messages', table: readMessages(header, rows) }
    : { name, content: 'movement trace', trace: readPositions(header, rows) };
}

/** `onProgress` hears what share has been read of a file that is read as a stream. */
export async function openFile(file: File, onProgress?: (share: number) => void): Promise<OpenedFile> {
  const { name } = file;
  if (file.size === 0) throw new InputError(`${name}: the file is empty`);
  if (await isSavedRun(file)) {
    const { run, files } = await inFile(name, () => readSavedRun(file));
    return {
      name,
      content: 'scenario',
      document: readDocument(name, JSON.stringify(run.scenario)),
      carried: files,
    };
  }
  const head = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
  if (isCapture(head)) {
    const capture = await inFile(name, async () => readCapture(await bytesOf(file, MAX_CAPTURE_BYTES)));
    return { name, content: 'capture', capture };
  }
  const start = decoderFor(head).decode(head);
  // CAIDA publishes its files so.
  if (/^BZh\d1AY&SY/.test(start))
    throw new InputError(`${name}: it is packed with bzip2; unpack it with bunzip2`);
  if (start.startsWith('PK\x03\x04'))
    throw new InputError(`${name}: it is a zip archive or a workbook; unpack it, or save the sheet as CSV`);
  if (xmlRoot(start) === 'SCL') {
    const scl = await inFile(name, () => readScl(within(SCL_LIMITS.bytes, file)));
    return { name, content: 'station description', scl };
  }
  const header = sniffMovement(head) ? undefined : headerIn(start);
  if (header) return inFile(name, () => openTable(file, header));
  if (await holdsAsRelationships(file)) {
    const found = await inFile(name, () => readAsRelationships(within(AS_LIMITS.unpackedBytes, file)));
    return { name, content: 'map of AS relationships', ...found };
  }
  // No document of ours is XML, so the movement reader may say what any XML holds instead.
  if (sniffMovement(head) ?? /^\s*</.test(start)) {
    const trace = await inFile(name, () =>
      readMovement(
        within(MOVEMENT_LIMITS.unpackedBytes, file).stream(),
        (read) => onProgress?.(read / file.size),
        file.size,
      ),
    );
    return { name, content: 'movement trace', trace };
  }

  const document = readDocument(name, await inFile(name, () => textOf(file)));
  const { value } = document;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    const [first = ''] = start.trim().split(/[\r\n]/, 1);
    const columns = /[,;\t]/.test(first) ? `; ${TABLES}` : '';
    throw new InputError(
      `${name}: it holds no keys with values, and starts ${quoted(first)}. ${READABLE}${columns}`,
    );
  }
  if ('lesson' in value) throw new InputError(`${name}: it is a lesson; open it in the page’s Lessons view`);
  const content = Object.entries(TELLING_KEYS).find(([key]) => key in value)?.[1] ?? 'scenario';
  return { name, content, document };
}
