import { loadCore } from '../../wasm/index.ts';
import { parseProfile } from '../auth/devices/profile.ts';
import { verifyTranscript } from '../auth/transcripts/transcript.ts';
import { InputError } from '../base/input-error.ts';
import { sum } from '../base/math.ts';
import { plainText } from '../base/plain-text.ts';
import type { BenchmarkPrice } from '../formats/benchmark/index.ts';
import type { CaptureStream } from '../formats/capture/capture.ts';
import { warningsIn } from '../formats/file-notes.ts';
import type { OpenedFile } from '../formats/open-file.ts';
import { CUSTOMER, edgesTo } from '../net/as/graph.ts';
import { linksAt } from '../net/movement/trace.ts';
import { prepare, type Opener } from './prepare.ts';
import { eventsIn } from '../kinds/substation/captured-sources.ts';
import { summaryOf, understoodIn, type FileSummary, type Understood } from './understood.ts';

type Contents =
  | {
      format: 'pcap' | 'pcapng';
      frames: number;
      /** A stream whose id is shared has a `name`, which adds what tells it apart. */
      streams: { kind: 'goose' | 'sv'; id: string; name?: string; frames: number }[];
      /**
       * For each stream, the messages that remain once duplicate frames are removed. Sizes are of the PDU, and
       * events are changes of stNum.
       */
      replay: { id: string; messages: number; spanS: number; meanBytes: number; events: number }[];
      warnings: string[];
    }
  | {
      format: 'fcd' | 'ns2' | 'bonnmotion' | 'positions';
      nodes: number;
      startS: number;
      durationS: number;
      links?: number;
      warnings: string[];
    }
  | {
      format: 'as-rel';
      ases: number;
      links: number;
      providerLinks: number;
      peerLinks: number;
      warnings: string[];
    }
  | {
      format: 'scl';
      ieds: number;
      gooseBlocks: number;
      svBlocks: number;
      blocks: { kind: 'goose' | 'sv'; id: string; publisher: string; subscribers: string[] }[];
      warnings: string[];
    }
  | { format: 'messages'; messages: number; streams: { id: string; messages: number }[]; warnings: string[] }
  | { format: 'scenario' | 'result'; kind: string; schemes: string[] }
  | { format: 'device'; name: string; prices: number }
  | { format: 'benchmark'; libraries: string[]; prices: BenchmarkPrice[]; warnings: string[] }
  | { format: 'transcript'; scheme: string; items: number };

/** `files` are those that a scenario names. */
export type Inspection = Contents & FileSummary & Understood;

/** Asks how many pairs of nodes are within `rangeM` of each other at `atS`, by the file's own clock. */
export interface LinkQuery {
  atS?: number;
  rangeM?: number;
}

function checkQuery({ name, content }: OpenedFile, { atS, rangeM }: LinkQuery): void {
  if (atS === undefined && rangeM === undefined) return;
  if (content !== 'movement trace')
    throw new InputError(`--at and --range are for movement, and ${name} is a ${content}`);
  if (atS === undefined || rangeM === undefined) throw new InputError('--at and --range go together');
  if (!(Number.isFinite(atS) && atS >= 0)) throw new InputError(`--at: ${atS} is not a time of 0 s or more`);
  if (!(Number.isFinite(rangeM) && rangeM > 0))
    throw new InputError(`--range: ${rangeM} is not a distance above 0 m`);
}

function replayOf(stream: CaptureStream) {
  const { id, messages } = stream;
  return {
    id,
    messages: messages.length,
    spanS: (messages.at(-1)!.atNs - messages[0]!.atNs) / 1e9,
    meanBytes: sum(messages.map(({ pdu }) => pdu.length)) / messages.length,
    events: eventsIn(stream),
  };
}

async function contentsOf(
  file: Exclude<OpenedFile, { content: 'scenario' | 'result' }>,
  query: LinkQuery,
): Promise<Contents> {
  switch (file.content) {
    case 'movement trace': {
      const { format, nodes, startS, durationS, notes } = file.trace;
      const { atS, rangeM } = query;
      return {
        format,
        nodes,
        startS,
        durationS,
        ...(atS !== undefined && { links: linksAt(file.trace, atS, rangeM!) }),
        warnings: warningsIn(notes),
      };
    }
    case 'capture': {
      const { format, frames, streams, notes } = file.capture;
      return {
        format,
        frames,
        streams: streams.map((one) => ({
          kind: one.kind,
          id: one.id,
          ...(one.name !== one.id && { name: one.name }),
          frames: one.frames,
        })),
        replay: streams.map(replayOf),
        warnings: warningsIn(notes),
      };
    }
    case 'station description': {
      const { ieds, blocks, notes } = file.scl;
      const svBlocks = blocks.filter(({ kind }) => kind === 'sv').length;
      return {
        format: 'scl',
        ieds: ieds.length,
        gooseBlocks: blocks.length - svBlocks,
        svBlocks,
        blocks: blocks.map(({ kind, reference, ied, subscribers }) => ({
          kind,
          id: plainText(reference),
          publisher: ied,
          subscribers,
        })),
        warnings: warningsIn(notes),
      };
    }
    case 'table of messages': {
      const { sources, notes } = file.table;
      const streams = sources.map(({ id, messages }) => ({ id, messages: messages.length }));
      return {
        format: 'messages',
        messages: sum(streams.map(({ messages }) => messages)),
        streams,
        warnings: warningsIn(notes),
      };
    }
    case 'map of AS relationships': {
      const { graph, notes } = file;
      const warnings = warningsIn(notes);
      const links = graph.edges.length / 2;
      const providerLinks = edgesTo(graph.edges, CUSTOMER).length;
      const peerLinks = links - providerLinks;
      return { format: 'as-rel', ases: graph.asns.length, links, providerLinks, peerLinks, warnings };
    }
    case 'device profile': {
      if (file.benchmark) {
        const { notes, ...read } = file.benchmark;
        return { format: 'benchmark', ...read, warnings: warningsIn(notes) };
      }
      const { name, prices } = file.document.read(parseProfile);
      return { format: 'device', name, prices: prices.length };
    }
    case 'transcript': {
      const core = await loadCore();
      const { verdicts } = file.document.read((value) => verifyTranscript(core, value));
      return {
        format: 'transcript',
        scheme: (file.document.value as { scheme: string }).scheme,
        items: verdicts.length,
      };
    }
  }
}

/** A valid file may still hold nothing to run, or more than a run can take. */
async function notesForRun(file: OpenedFile, open: Opener): Promise<string[]> {
  if (file.content === 'transcript' || file.content === 'device profile') return [];
  try {
    return understoodIn(await prepare({ file }, {}, open)).forRun;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [`A run of this file alone is refused: ${error.message}`];
  }
}

/** What a file holds. It is read in full, so a fault anywhere in it is reported. */
export async function inspectFile(file: OpenedFile, open: Opener, query: LinkQuery): Promise<Inspection> {
  checkQuery(file, query);
  if (file.content === 'scenario' || file.content === 'result') {
    const prepared = await prepare({ file }, {}, open);
    const { kind, schemes } = prepared.setup.scenario;
    const ids = schemes.map(({ id }) => id);
    return { format: file.content, kind, schemes: ids, ...summaryOf(file), ...understoodIn(prepared) };
  }
  const contents = await contentsOf(file, query);
  return { ...contents, ...summaryOf(file), files: [], forRun: await notesForRun(file, open) };
}
