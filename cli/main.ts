#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { InputError } from '../sim/base/input-error.ts';
import { messageOf } from '../sim/base/message-of.ts';
import { addAttack } from './attack.ts';
import { addBench } from './bench.ts';
import { addCheck } from './check.ts';
import { addInspect } from './inspect.ts';
import { addList } from './list.ts';
import { EXIT, flushed, printError, writeOut } from './output.ts';
import { loadPlugins, pluginFiles } from './plugin.ts';
import { exit } from './plugin/guard.ts';
import { addPlot } from './plot.ts';
import { addReproduce } from './reproduce.ts';
import { addRun } from './run.ts';
import { addServe } from './serve.ts';
import { addSign } from './sign.ts';
import { addSweep } from './sweep.ts';
import { explained } from './system-error.ts';
import { addVerify } from './verify.ts';

const program = new Command('sigscope')
  .description(manifest.description)
  .version(manifest.version)
  .exitOverride()
  .configureOutput({ writeOut, outputError: (text) => text.trimEnd().split('\n').forEach(printError) })
  .hook('preAction', async (_, command) => {
    await loadPlugins(command.opts<{ plugin?: string[] }>().plugin, {
      forBenchmark: command.name() === 'bench',
    });
  });
for (const add of [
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
  addList,
  addBench,
])
  add(program);

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no fault of ours.
  if (error.code === 'EPIPE') return;
  printError(`sigscope: ${messageOf(explained('standard output', error))}`);
  process.exitCode = EXIT.badInput;
});

// Serving is the default only where no command is named, so that a misspelt one is reported as such.
const words = process.argv.slice(2);
const serves = words.length === 0 || words[0]!.startsWith('--port');

try {
  await program.parseAsync(serves ? ['serve', ...words] : words, { from: 'user' });
} catch (error) {
  if (error instanceof InputError) printError(`sigscope: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.badInput;
}

// A timer or a child process that a plug-in has left running would keep the command from ending.
if (pluginFiles().length > 0) {
  await flushed();
  // This listener comes last, so none of a plug-in's can turn a failure into a success.
  const status = process.exitCode;
  process.on('exit', () => (process.exitCode = status ?? EXIT.done));
  exit();
}
