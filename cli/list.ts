import type { Command } from 'commander';
import { DEVICES_BY_CLASS } from '../sim/auth/devices/built-in.ts';
import { list } from '../sim/index.ts';
import { jsonOption } from './options.ts';
import { print, printJson, table } from './output.ts';
import { pluginOption } from './plugin.ts';

const deviceRows = () =>
  DEVICES_BY_CLASS.flatMap(({ name, devices }) =>
    devices.map(({ id, year, library = '', summary }, i) => [
      '',
      i === 0 ? name : '',
      id,
      String(year),
      library,
      summary,
    ]),
  );

export function addList(program: Command): void {
  program
    .command('list')
    .description('list the schemes, presets, devices, attacks, lessons and studies')
    .addOption(pluginOption())
    .addOption(jsonOption())
    .action(async ({ json }: { json?: boolean }) => {
      const all = await list();
      if (json) {
        printJson(all);
        return;
      }
      for (const group of ['schemes', 'presets', 'devices', 'attacks', 'lessons', 'studies'] as const) {
        const rows =
          group === 'devices' ? deviceRows() : all[group].map(({ id, summary }) => ['', id, summary]);
        print(`${group}:`, ...table(rows, rows[0]!.length));
      }
    });
}
