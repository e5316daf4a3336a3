#!/usr/bin/env node
import { messageOf } from '../sim/base/message-of.ts';
import { EXIT, flushed, printError, STANDARD_STREAMS } from './output.ts';
import { pluginFiles } from './plugin.ts';
import { exit } from './plugin/guard.ts';
import { main } from './program.ts';
import { explained } from './system-error.ts';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A program such as `head` may close the pipe early, which is not an error.
  if (error.code === 'EPIPE') return;
  printError(`sigscope: ${messageOf(explained('standard output', error))}`);
  process.exitCode = EXIT.badInput;
});

await main(process.argv.slice(2), STANDARD_STREAMS);

// A timer or a child process that a plug-in has left running would keep the command from ending.
if (pluginFiles().length > 0) {
  await flushed();
  // This listener comes last, so that a plug-in's listener cannot turn a failure into a success.
  const status = process.exitCode;
  process.on('exit', () => (process.exitCode = status ?? EXIT.done));
  exit();
}
