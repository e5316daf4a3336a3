// Every type of file that Sigscope reads: how it is recognised by its start, and how it is read.
import { z } from 'zod';
import { InputError } from '../base/input-error.ts';
import { formatVersion, validate } from '../base/validate.ts';
import {
  AS_LIMITS,
  looksLikeAsRelationships,
  readAsRelationships,
  type AsRelationships,
} from './as-relationships/index.ts';
import { looksLikeBenchmark, MAX_BENCHMARK_BYTES, readBenchmark, type Benchmark } from './benchmark/index.ts';
import { StreamedText } from './text/blocks.ts';
import { isCapture, MAX_CAPTURE_BYTES, readCapture, type Capture } from './capture/capture.ts';
import { hasOwnKey, looksLikeDocument, readDocument, type TextDocument } from './document/document.ts';
import { BonnMotionReader, looksLikeBonnMotion } from './movement/bonnmotion.ts';
import { FcdReader } from './movement/fcd.ts';
import { readMovement, type MovementReader } from './movement/index.ts';
import { MOVEMENT_LIMITS } from './movement/limits.ts';
import { looksLikeNs2 } from './movement/ns2-command.ts';
import { Ns2Reader } from './movement/ns2.ts';
import type { MovementFile } from './movement/records.ts';
import { readSavedRun, startsSavedRun } from './saved-run/saved-run.ts';
import { readScl, type Scl } from './scl/index.ts';
import { SCL_LIMITS } from './scl/limits.ts';
import { isFcdTable, readFcdTable } from './table/fcd-table.ts';
import { findHeader, subjectOf, type TableHeader } from './table/header.ts';
import { readMessages, type MessageTable } from './table/messages.ts';
import { isPacketList, printedFormOf, readPacketList } from './table/packet-list.ts';
import { readPositions } from './table/positions.ts';
import { rowsOf, TABLE_LIMITS } from './table/rows.ts';
import { strictTextIn, textIn } from './text/text.ts';
import { xmlRoot } from './text/xml.ts';

const MAX_DOCUMENT_BYTES = 64 * 1024 * 1024;

/** The key that marks each kind of document. One with a `kind`, or with none of these, is a scenario. */
const MARKING_KEYS = {
  items: 'transcript',
  prices: 'device profile',
  cores: 'device profile',
  lanes: 'result',
} as const;

export type FileContents =
  | { content: 'capture'; capture: Capture }
  | { content: 'station description'; scl: Scl }
  | { content: 'table of messages'; table: MessageTable }
  | { content: 'movement trace'; trace: MovementFile }
  | ({ content: 'map of AS relationships' } & AsRelationships)
  /** A saved run carries the files that its scenario names. */
  | { content: 'scenario'; document: TextDocument; carried?: File[] }
  | { content: 'transcript'; document: TextDocument }
  /** If the file is a library's benchmark output, the document is the profile that was made from it. */
  | { content: 'device profile'; document: TextDocument; benchmark?: Benchmark }
  | { content: 'result'; document: TextDocument };

/** The first 64 KB of a file, unpacked if the file is gzipped. */
export interface FileStart {
  bytes: Uint8Array;
  text: string;
}

export interface FileType {
  id: string;
  /** Its name in the list of the types that Sigscope reads. */
  title: string;
  /** Whether `read` also takes the file gzipped. */
  readsGzip?: boolean;
  detect(start: FileStart): boolean;
  /** `onProgress` receives the share that has been read of a file that is read as a stream. */
  read(file: File, start: FileStart, onProgress?: (share: number) => void): Promise<FileContents>;
}

function within(limit: number, file: File, advice = ''): File {
  if (file.size > limit)
    throw new InputError(
      `the file is over the limit of ${Math.floor(limit / 2 ** 20)} MB for its kind${advice}`,
    );
  return file;
}

const bytesOf = async (file: Blob) => new Uint8Array(await file.arrayBuffer());

const readTrace =
  (readerFor: (start: string) => MovementReader): FileType['read'] =>
  async (file, { text }, onProgress) => ({
    content: 'movement trace',
    trace: await readMovement(within(MOVEMENT_LIMITS.unpackedBytes, file), readerFor(text), onProgress),
  });

/** The comments and lists of a document may look like a row of column names, or quote a benchmark. */
const isDocument = (text: string) => /^\s*[<{]/.test(text) || hasOwnKey(text);

const headerIn = ({ text }: FileStart) => (isDocument(text) ? undefined : findHeader(text));

const hasHeader = (start: FileStart, fits: (header: TableHeader) => boolean) => {
  const header = headerIn(start);
  return header !== undefined && fits(header);
};

/** A table's text, unpacked. `truncated` says that its gzip data is cut off or damaged. */
async function tableText(file: File): Promise<{ text: string; truncated: boolean }> {
  const source = new StreamedText(within(TABLE_LIMITS.bytes, file));
  let text = '';
  for await (const piece of source) {
    if (source.unpackedBytes > TABLE_LIMITS.bytes)
      throw new InputError(
        `unpacked, the file is over the limit of ${TABLE_LIMITS.bytes / 2 ** 20} MB for its kind`,
      );
    text += piece;
  }
  return { text, truncated: source.truncated };
}

async function readTable(file: File, start: FileStart): Promise<FileContents> {
  const header = headerIn(start)!;
  const subject = subjectOf(header);
  const rows = rowsOf((await tableText(file)).text, header);
  return subject === 'messages'
    ? { content: 'table of messages', table: readMessages(header, rows) }
    : { content: 'movement trace', trace: readPositions(header, rows) };
}

async function readYamlOrJson(file: File): Promise<FileContents> {
  const text = await strictTextIn(within(MAX_DOCUMENT_BYTES, file));
  const document = readDocument(file.name, text);
  const { value } = document;
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw new InputError('it holds a list or a single value, where keys with values were expected');
  if ('lesson' in value || ('runs' in value && 'steps' in value))
    throw new InputError('it is a lesson; open it in the page’s Lessons view');
  // A later version may be marked by other keys, so its version is read first.
  document.read(() => validate(z.object({ version: formatVersion }), value));
  const marked = 'kind' in value ? undefined : Object.entries(MARKING_KEYS).find(([key]) => key in value);
  return { content: marked?.[1] ?? 'scenario', document };
}

/** A file is of the first type that detects it, so the types that are detected most reliably come first. */
export const FILE_TYPES: FileType[] = [
  {
    id: 'capture',
    title: 'pcap and pcapng captures',
    detect: ({ bytes }) => isCapture(bytes),
    async read(file) {
      const bytes = await bytesOf(within(MAX_CAPTURE_BYTES, file, '; split it, for example with editcap -c'));
      return { content: 'capture', capture: readCapture(bytes) };
    },
  },
  {
    id: 'saved-run',
    title: 'saved runs',
    detect: ({ text }) => startsSavedRun(text),
    async read(file) {
      const { run, files } = await readSavedRun(file);
      const document = readDocument(file.name, JSON.stringify(run.scenario));
      return { content: 'scenario', document, carried: files };
    },
  },
  {
    id: 'assignment',
    title: 'assignments, with their sets and answers',
    // A set begins with its secret, and its assignment may lie beyond the start.
    detect: ({ text }) =>
      /^assignment *:/m.test(text) || /^\s*\{\s*("version":\s*\d+,\s*)?"(assignment|secret)":/.test(text),
    read: () =>
      Promise.reject(
        new InputError(
          'it belongs to an assignment; use "sigscope assign" or "sigscope grade", or drop it on the page',
        ),
      ),
  },
  {
    id: 'plug-in',
    title: 'plug-ins in JavaScript',
    detect: ({ text }) => /^export\s+default\s|^export\s*\{[^}]*\sas\s+default\b/m.test(text),
    read: () =>
      Promise.reject(new InputError('it is a plug-in; give it with --plugin, or drop it on the page')),
  },
  {
    id: 'scl',
    title: 'SCL station descriptions',
    detect: ({ text }) => xmlRoot(text) === 'SCL',
    read: async (file) => ({
      content: 'station description',
      scl: await readScl(within(SCL_LIMITS.bytes, file)),
    }),
  },
  {
    id: 'fcd',
    title: 'SUMO FCD in XML',
    readsGzip: true,
    detect: ({ text }) => xmlRoot(text) === 'fcd-export',
    read: readTrace(() => new FcdReader()),
  },
  {
    id: 'ns2',
    title: 'ns-2 movement',
    readsGzip: true,
    detect: ({ text }) => xmlRoot(text) === undefined && looksLikeNs2(text),
    read: readTrace(() => new Ns2Reader()),
  },
  {
    id: 'benchmark-output',
    title: 'the benchmark output of OpenSSL, wolfCrypt, Mbed TLS and liboqs',
    detect: ({ text }) => !isDocument(text) && looksLikeBenchmark(text),
    async read(file) {
      const { benchmark, profile } = readBenchmark(
        file.name,
        await textIn(within(MAX_BENCHMARK_BYTES, file)),
      );
      return {
        content: 'device profile',
        document: readDocument(file.name, JSON.stringify(profile)),
        benchmark,
      };
    },
  },
  {
    id: 'sweep',
    title: 'a sweep’s results',
    detect: ({ text }) => /^"?point"?,.*\bscheme\b|^\s*\{\s*"version":\s*\d+,\s*"study":/.test(text),
    read: () =>
      Promise.reject(
        new InputError(
          'it holds a sweep’s results; open it in the page’s Explore view, or draw its folder with "sigscope plot"',
        ),
      ),
  },
  {
    id: 'fcd-csv',
    title: 'SUMO FCD in CSV',
    readsGzip: true,
    detect: (start) => hasHeader(start, isFcdTable),
    async read(file, start) {
      const { text, truncated } = await tableText(file);
      return { content: 'movement trace', trace: readFcdTable(text, headerIn(start)!, truncated) };
    },
  },
  {
    id: 'packet-list',
    title: 'Wireshark’s and tshark’s CSV exports',
    detect: (start) => printedFormOf(start.text) !== undefined || hasHeader(start, isPacketList),
    async read(file, start) {
      const form = printedFormOf(start.text);
      if (form)
        throw new InputError(
          `it is a capture as Wireshark or tshark prints it in ${form}; give the capture itself, or export it as CSV`,
        );
      const { text } = await tableText(file);
      return { content: 'table of messages', table: readPacketList(text, headerIn(start)!) };
    },
  },
  {
    id: 'table',
    title: 'CSV tables of messages or positions',
    detect: (start) => headerIn(start) !== undefined,
    read: readTable,
  },
  {
    id: 'bonnmotion',
    title: 'BonnMotion movement',
    readsGzip: true,
    detect: ({ text }) => looksLikeBonnMotion(text),
    read: readTrace((start) => new BonnMotionReader(start)),
  },
  {
    id: 'as-rel',
    title: 'CAIDA AS relationships',
    readsGzip: true,
    detect: ({ text }) => looksLikeAsRelationships(text),
    read: async (file) => ({
      content: 'map of AS relationships',
      ...(await readAsRelationships(within(AS_LIMITS.unpackedBytes, file))),
    }),
  },
  {
    id: 'benchmark',
    title: 'benchmark results',
    detect: ({ text }) => /"(coreBuild|bestUs)":/.test(text),
    read: readYamlOrJson,
  },
  {
    id: 'lesson',
    title: 'lessons',
    // If its own key is misspelt, the others still show what it was meant to be.
    detect: ({ text }) =>
      /^[^#\n]*?(^|[{,]\s*)["']?lesson["']?\s*:/m.test(text) ||
      [/^ {0,4}["']?runs["']? *:/m, /^ {0,4}["']?steps["']? *:/m].every((key) => key.test(text)),
    read: readYamlOrJson,
  },
  {
    id: 'document',
    title: 'scenarios, results, device profiles and transcripts in YAML or JSON',
    detect: ({ text }) => looksLikeDocument(text),
    read: readYamlOrJson,
  },
];
