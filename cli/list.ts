import type { Command } from 'commander';
import { list } from '../sim/index.ts';
import { jsonOption } from './options.ts';
import { print, printJson, table } from './output.ts';
import { pluginOption } from './plugin.ts';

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
        const rows = all[group].map(({ id, summary }) => ['', id, summary]);
        print(`${group}:`, ...table(rows, 3));
      }
    });
}
