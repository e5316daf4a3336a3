import type { Command } from 'commander';
import { inspectFile, type Inspection } from '../sim/scenarios/inspect.ts';
import { number, plural } from '../sim/scenarios/wording.ts';
import { openPath, pathBeside } from './files.ts';
import { jsonOption, numeric } from './options.ts';
import { print, printJson, table } from './output.ts';

function describe(found: Inspection): string[] {
  switch (found.format) {
    case 'pcap':
    case 'pcapng':
      return [
        `A ${found.format} capture of ${plural(found.frames, 'frame')}, with ${plural(found.streams.length, 'stream')}.`,
        ...table(
          found.streams.map(({ kind, id, frames }) => [kind, id, plural(frames, 'frame')]),
          2,
        ),
        ...found.warnings.map((warning) => `Note: ${warning}`),
      ];
    case 'fcd':
    case 'ns2':
      return [
        `${found.format === 'fcd' ? 'SUMO FCD' : 'ns-2'} movement of ${plural(found.nodes, 'node')}, for ${found.durationS} s from ${found.startS} s.`,
        ...(found.links === undefined ? [] : [`${plural(found.links, 'pair')} in range.`]),
        ...found.warnings.map((warning) => `Note: ${warning}`),
      ];
    case 'as-rel':
      return [
        `CAIDA relationships of ${number(found.ases)} ASes, with ${plural(found.links, 'link')}: ${number(found.providerLinks)} from provider to customer and ${number(found.peerLinks)} between peers.`,
        ...found.warnings.map((warning) => `Note: ${warning}`),
      ];
    case 'scenario':
    case 'result':
      return [`A ${found.kind} ${found.format}, racing ${found.schemes.join(', ')}.`];
    case 'device':
      return [`The device profile "${found.name}", with ${plural(found.prices, 'price')}.`];
    case 'transcript':
      return [`A transcript of ${found.scheme}, with ${plural(found.items, 'item')}.`];
  }
}

export function addInspect(program: Command): void {
  program
    .command('inspect')
    .description('say what a file holds')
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
      else print(...describe(found));
    });
}
