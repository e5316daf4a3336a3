import type { Command } from 'commander';
import { sign, type SignRequest } from '../sim/index.ts';
import { jsonOption, numeric, seedOption, setOption } from './options.ts';
import { printJson } from './output.ts';
import { pluginOption } from './plugin.ts';

export function addSign(program: Command): void {
  program
    .command('sign')
    .description('make up messages, sign them, and print the transcript as JSON')
    .requiredOption('--scheme <id>', 'a scheme from "sigscope list"')
    .option('--count <n>', 'how many messages (default: 3)', numeric)
    .addOption(seedOption())
    .addOption(setOption('change one of the scheme’s parameters, such as modulusBits=1024'))
    .addOption(pluginOption())
    .addOption(jsonOption().hideHelp())
    .action(async ({ scheme, count, seed, set }: SignRequest) => {
      printJson(await sign({ scheme, count, seed, set }));
    });
}
