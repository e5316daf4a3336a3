// Runs the built command as a user would. Outside tests/long and the journeys, only `*.built.test.ts` may do that.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const COMMAND = fileURLToPath(new URL('../../dist/node/main.js', import.meta.url));
export const SAMPLES = fileURLToPath(new URL('../../../shared/data/', import.meta.url));

/** On any free port. The caller ends it. */
export async function startServer() {
  const server = spawn(process.execPath, [COMMAND, 'serve', '--port', '0']);
  const [url] = /http\S+/.exec(await once(server.stdout, 'data'));
  return { server, url };
}

/** A scratch folder, removed at exit, and the command run inside it. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), 'sigscope-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const write = (name, content) => (writeFileSync(path(name), content), name);
  const sigscope = (...args) =>
    spawnSync(process.execPath, [COMMAND, ...args], { cwd: folder, encoding: 'utf8', maxBuffer: 1 << 28 });
  const json = (...args) => {
    const { status, stdout, stderr } = sigscope(...args, '--json');
    if (status !== 0) throw new Error(`Exit status ${status}: ${stderr}`);
    return JSON.parse(stdout);
  };
  return { path, write, sigscope, json };
}
