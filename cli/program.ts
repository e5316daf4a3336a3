// Defines and runs the `sigscope` command. The handling of the process itself is in main.ts.
import { Command, CommanderError } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { InputError } from '../sim/base/input-error.ts';
import { addAssign, addGrade } from './assignments.ts';
import { addAttack } from './attack.ts';
import { addBench } from './bench.ts';
import { addCheck } from './check.ts';
import { addInspect } from './inspect.ts';
import { addList } from './list.ts';
import { EXIT, printError, printTo, type Output } from './output.ts';
import { addPlot } from './plot.ts';
import { loadPlugins } from './plugin.ts';
import { addReproduce } from './reproduce.ts';
import { addRun } from './run.ts';
import { addServe } from './serve.ts';
import { addSign } from './sign.ts';
import { addSweep } from './sweep.ts';
import { addVerify } from './verify.ts';

const COMMANDS = [
  addServe,
  addRun,
  addSweep,
  addPlot,
  addInspect,
  addSign,
  addVerify,
  addCheck,
  addAttack,
  addReproduce,
  addAssign,
  addGrade,
  addList,
  addBench,
];

/** Runs the command that `words` name. A failed check or bad input sets `process.exitCode`. */
export async function main(words: string[], output: Output): Promise<void> {
  printTo(output);
  const program = new Command('sigscope')
    .description(manifest.description)
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ ...output, outputError: (text) => text.trimEnd().split('\n').forEach(printError) })
    .hook('preAction', async (_, command) => {
      await loadPlugins(command.opts<{ plugin?: string[] }>().plugin, {
        forBenchmark: command.name() === 'bench',
      });
    });
  for (const add of COMMANDS) add(program);

  // `serve` is the default only if no command is given, so that a misspelt command is reported as an error.
  const serves = words.length === 0 || words[0]!.startsWith('--port');
  try {
    await program.parseAsync(serves ? ['serve', ...words] : words, { from: 'user' });
  } catch (error) {
    if (error instanceof InputError) printError(`sigscope: ${error.message}`);
    else if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  }
}
