// Runs the command from source in the test's own process. Sweeps and plug-ins need the built one, in command.ts.
import { main } from '../../cli/program.ts';
import { workspace } from './command.ts';

/** A scratch folder, and the command run inside it. */
export function inProcess() {
  const { path, write } = workspace();
  async function sigscope(...words) {
    const printed = { stdout: '', stderr: '' };
    const folder = process.cwd();
    process.chdir(path('.'));
    try {
      await main(words, {
        writeOut: (text) => (printed.stdout += text),
        writeErr: (text) => (printed.stderr += text),
      });
      return { status: process.exitCode ?? 0, ...printed };
    } finally {
      process.exitCode = undefined;
      process.chdir(folder);
    }
  }
  async function json(...words) {
    const { status, stdout, stderr } = await sigscope(...words, '--json');
    if (status !== 0) throw new Error(`Exit status ${status}: ${stderr}`);
    return JSON.parse(stdout);
  }
  return { path, write, sigscope, json };
}
