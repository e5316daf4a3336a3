import type { Command } from 'commander';
import { ratio } from '../sim/base/math.ts';
import { number, plural } from '../sim/base/wording.ts';
import { NOTE_HEADINGS } from '../sim/formats/file-notes.ts';
import { inspectFile, type Inspection } from '../sim/scenarios/inspect.ts';
import type { FileSummary } from '../sim/scenarios/understood.ts';
import { openPath, pathBeside } from './files.ts';
import { jsonOption, numeric } from './options.ts';
import { print, printJson, table } from './output.ts';

const MOVEMENTS = {
  fcd: 'SUMO FCD movement',
  ns2: 'ns-2 movement',
  bonnmotion: 'BonnMotion movement',
  positions: 'A table of positions',
};

function describe(found: Inspection): string[] {
  switch (found.format) {
    case 'pcap':
    case 'pcapng':
      return [
        `A ${found.format} capture of ${plural(found.frames, 'frame')}, with ${plural(found.streams.length, 'stream')}.`,
        ...table(
          found.streams.map(({ kind, id, name = id, frames }, i) => {
            const { messages, spanS, meanBytes, events } = found.replay[i]!;
            return [
              kind,
              name,
              plural(frames, 'frame'),
              `in ${number(spanS)} s`,
              `PDUs of ${number(meanBytes)} B`,
              kind === 'goose' ? plural(events, 'event') : `${number(ratio(messages - 1, spanS))}/s`,
            ];
          }),
          2,
        ),
      ];
    case 'scl':
      return [
        `An SCL file of ${plural(found.ieds, 'IED')}, with ${found.gooseBlocks} GOOSE and ${found.svBlocks} SV control blocks.`,
        ...table(
          found.blocks.map(({ kind, id, subscribers }) => [
            kind,
            id,
            `to ${subscribers.join(', ') || 'no one named'}`,
          ]),
          3,
        ),
      ];
    case 'messages':
      return [
        `A table of ${plural(found.messages, 'message')} from ${plural(found.streams.length, 'source')}.`,
        ...table(
          found.streams.map(({ id, messages }) => [id, plural(messages, 'message')]),
          1,
        ),
      ];
    case 'fcd':
    case 'ns2':
    case 'bonnmotion':
    case 'positions':
      return [
        `${MOVEMENTS[found.format]} of ${plural(found.nodes, 'node')}, for ${found.durationS} s from ${found.startS} s.`,
        ...(found.links === undefined ? [] : [`${plural(found.links, 'pair')} in range.`]),
      ];
    case 'as-rel':
      return [
        `CAIDA relationships of ${number(found.ases)} ASes, with ${plural(found.links, 'link')}: ${number(found.providerLinks)} from provider to customer and ${number(found.peerLinks)} between peers.`,
      ];
    case 'scenario':
    case 'result':
      return [`A ${found.kind} ${found.format}, racing ${found.schemes.join(', ')}.`];
    case 'device':
      return [`The device profile "${found.name}", with ${plural(found.prices, 'price')}.`];
    case 'benchmark':
      return [`Benchmark output, which gives a device with ${plural(found.prices.length, 'price')}.`];
    case 'transcript':
      return [`A transcript of ${found.scheme}, with ${plural(found.items, 'item')}.`];
  }
}

const section = (heading: string, sentences: string[]) =>
  sentences.length > 0 ? ['', `${heading}:`, ...sentences.map((sentence) => `  ${sentence}`)] : [];

function describeNotes(found: Inspection): string[] {
  const sections = ({ taken, assumed, leftOut }: FileSummary, file = '') => [
    ...section(NOTE_HEADINGS.taken + file, taken),
    ...section(NOTE_HEADINGS.assumed + file, assumed),
    ...section(NOTE_HEADINGS.leftOut + file, leftOut),
  ];
  return [
    ...sections(found),
    ...found.files.flatMap((file) => sections(file, ` (${file.name})`)),
    ...section(NOTE_HEADINGS.forRun, found.forRun),
  ];
}

export function addInspect(program: Command): void {
  program
    .command('inspect')
    .description('say what a file holds, and what is taken from it, assumed and left out')
    .argument('<file>')
    .option(
      '--at <seconds>',
      'for movement, with --range: count the pairs in range at this time of the file',
      numeric,
    )
    .option('--range <metres>', 'the radio range for --at', numeric)
    .addOption(jsonOption())
    .action(async (path: string, { json, at, range }: { json?: boolean; at?: number; range?: number }) => {
      const found = await inspectFile(await openPath(path), (name) => openPath(pathBeside(path, name)), {
        atS: at,
        rangeM: range,
      });
      if (json) printJson(found);
      else print(...describe(found), ...describeNotes(found));
    });
}
