// Recognises a file by what it holds, whatever it is called.
import { z } from 'zod';
import { InputError } from '../engine/input-error.ts';
import { formatVersion, validate } from '../engine/validate.ts';
import type { Trace } from '../net/movement/trace.ts';
import {
  AS_LIMITS,
  looksLikeAsRelationships,
  readAsRelationships,
  type AsRelationships,
} from './as-relationships.ts';
import { headOf, isGzip } from './blocks.ts';
import { isCapture, MAX_CAPTURE_BYTES, readCapture, type Capture } from './capture.ts';
import { readDocument, type TextDocument } from './document.ts';
import { MOVEMENT_LIMITS, readMovement, sniffMovement } from './movement/index.ts';
import { quoted } from './phrases.ts';
import { isSavedRun, readSavedRun } from './saved-run.ts';
import { readScl, type Scl } from './scl/index.ts';
import { SCL_LIMITS } from './scl/limits.ts';
import { findHeader, subjectOf, TABLES, type Header } from './table/header.ts';
import { readMessages, type MessageTable } from './table/messages.ts';
import { readPositions } from './table/positions.ts';
import { rowsOf, TABLE_LIMITS } from './table/rows.ts';
import { decoderFor } from './text.ts';
import { xmlRoot } from './xml.ts';

const MAX_DOCUMENT_BYTES = 64 * 1024 * 1024;

/** The key that gives each kind of document away. One with a `kind`, or with none of these, is a scenario. */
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

function within(limit: number, file: File, advice = ''): File {
  if (file.size > limit)
    throw new InputError(
      `the file is over the limit of ${Math.floor(limit / 2 ** 20)} MB for its kind${advice}`,
    );
  return file;
}

const bytesOf = async (file: Blob) => new Uint8Array(await file.arrayBuffer());

async function textOf(file: File): Promise<string> {
  const bytes = await bytesOf(within(MAX_DOCUMENT_BYTES, file));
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
  const bytes = await bytesOf(within(TABLE_LIMITS.bytes, file));
  const rows = rowsOf(decoderFor(bytes).decode(bytes), header);
  return subject === 'messages'
    ? { name, content: 'table of messages', table: readMessages(header, rows) }
    : { name, content: 'movement trace', trace: readPositions(header, rows) };
}

/** Any file but a document, whose faults have a form of their own. */
async function openData(file: File, onProgress?: (share: number) => void): Promise<OpenedFile | undefined> {
  const { name, size } = file;
  if (size === 0) throw new InputError('the file is empty');
  if (await isSavedRun(file)) {
    const { run, files } = await readSavedRun(file);
    const document = readDocument(name, JSON.stringify(run.scenario));
    return { name, content: 'scenario', document, carried: files };
  }
  const packed = isGzip(await bytesOf(file.slice(0, 2)));
  const head = await headOf(file);
  const start = decoderFor(head).decode(head);
  // CAIDA publishes its files so.
  if (/^BZh\d1AY&SY/.test(start)) throw new InputError('it is packed with bzip2; unpack it with bunzip2');
  if (start.startsWith('PK\x03\x04'))
    throw new InputError('it is a zip archive or a workbook; unpack it, or save the sheet as CSV');

  const isScl = xmlRoot(start) === 'SCL';
  const header = isCapture(head) || sniffMovement(head) ? undefined : headerIn(start);
  if (packed && (isCapture(head) || isScl || header))
    throw new InputError('it is packed with gzip; unpack it with gunzip');
  if (isCapture(head)) {
    const bytes = await bytesOf(within(MAX_CAPTURE_BYTES, file, '; split it, for example with editcap -c'));
    return { name, content: 'capture', capture: readCapture(bytes) };
  }
  if (isScl)
    return { name, content: 'station description', scl: await readScl(within(SCL_LIMITS.bytes, file)) };
  if (header) return openTable(file, header);
  if (looksLikeAsRelationships(start)) {
    const found = await readAsRelationships(within(AS_LIMITS.unpackedBytes, file));
    return { name, content: 'map of AS relationships', ...found };
  }
  // No document of ours is packed or is XML, so the movement reader may say what those hold instead.
  if (!packed && !sniffMovement(head) && !/^\s*</.test(start)) return undefined;
  const stream = within(MOVEMENT_LIMITS.unpackedBytes, file).stream();
  const trace = await readMovement(stream, (read) => onProgress?.(read / size), size);
  return { name, content: 'movement trace', trace };
}

async function openDocument(file: File): Promise<OpenedFile> {
  const { name } = file;
  const text = await inFile(name, () => textOf(file));
  const document = readDocument(name, text);
  const { value } = document;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    const [first = ''] = text.trim().split(/[\r\n]/, 1);
    const columns = /[,;\t]/.test(first) ? `; ${TABLES}` : '';
    throw new InputError(
      `${name}: it holds no keys with values, and starts ${quoted(first)}. ${READABLE}${columns}`,
    );
  }
  if ('lesson' in value) throw new InputError(`${name}: it is a lesson; open it in the page’s Lessons view`);
  // A later version may be told by other keys, so its version is read first.
  document.read(() => validate(z.object({ version: formatVersion }), value));
  const content =
    'kind' in value ? undefined : Object.entries(TELLING_KEYS).find(([key]) => key in value)?.[1];
  return { name, content: content ?? 'scenario', document };
}

/** `onProgress` hears what share has been read of a file that is read as a stream. */
export async function openFile(file: File, onProgress?: (share: number) => void): Promise<OpenedFile> {
  return (await inFile(file.name, () => openData(file, onProgress))) ?? openDocument(file);
}
