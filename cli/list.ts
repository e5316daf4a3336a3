import type { Command } from 'commander';
import { catalogue } from '../sim/scenarios/catalogue.ts';
import { jsonOption } from './options.ts';
import { print, printJson, table } from './output.ts';
import { pluginOption } from './plugin.ts';

export function addList(program: Command): void {
  program
    .command('list')
    .description('list the schemes, presets, devices and attacks')
    .addOption(pluginOption())
    .addOption(jsonOption())
    .action(({ json }: { json?: boolean }) => {
      const all = catalogue();
      if (json) {
        printJson(all);
        return;
      }
      for (const group of ['schemes', 'presets', 'devices', 'attacks'] as const) {
        print(
          `${group}:`,
          ...table(
            all[group].map(({ id, summary }) => ['', id, summary]),
            3,
          ),
        );
      }
    });
}
