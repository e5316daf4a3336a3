// Takes a fresh clone to a built one. It runs before any package is installed, so it imports only Node.
// Progress goes to standard error, since `npx sigscope … --json` may come through here first.
import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint, isInstalled, SOURCES } from './freshness.mjs';
import { isInRange, rangeInWords } from './node-range.mjs';
import { readJson, ROOT, run, runTool, stop } from './process.mjs';

export const COMMAND = join(ROOT, 'dist/node/main.js');

const OUTPUTS = ['dist/web', 'dist/node', 'dist/types'];
const STAMP = join(ROOT, 'dist/sources.sha256');

/** @type {import('node:child_process').SpawnOptions} */
const TO_STDERR = { stdio: ['ignore', 2, 2] };

function requireNode() {
  const { engines } = /** @type {{ engines: { node: string } }} */ (readJson(join(ROOT, 'package.json')));
  if (!isInRange(process.versions.node, engines.node)) {
    stop(`Sigscope needs Node ${rangeInWords(engines.node)}, and this is ${process.versions.node}.`);
  }
}

export async function ensureInstalled() {
  requireNode();
  if (isInstalled(ROOT)) return;
  console.error('Installing packages…');
  // On Windows npm is a batch file, which only the shell can start. NODE_ENV could leave out the build tools.
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund';
  if (await run(command, [], { ...TO_STDERR, shell: true })) stop('The packages could not be installed.');
}

export async function build() {
  requireNode();
  if (!existsSync(join(ROOT, 'node_modules/vite'))) {
    stop('Building Sigscope needs its development packages: run `npm ci --include=dev`.');
  }
  console.error('Building Sigscope…');
  // Taken first, so that an edit made during the build leaves it out of date.
  const sources = fingerprint(ROOT, SOURCES);
  rmSync(STAMP, { force: true });
  rmSync(join(ROOT, 'dist/types'), { recursive: true, force: true });
  // Under a test runner NODE_ENV is "test", which would give React's slow development build.
  const options = { ...TO_STDERR, env: { ...process.env, NODE_ENV: 'production' } };
  const statuses = await Promise.all([
    runTool('vite', 'vite', ['build', '--logLevel', 'warn'], options),
    runTool('vite', 'vite', ['build', '--logLevel', 'warn', '--config', 'vite.node.config.ts'], options),
    runTool('typescript', 'tsc', ['--project', 'tsconfig.types.json'], options),
  ]);
  if (statuses.some((status) => status !== 0)) {
    const advice = isInstalled(ROOT) ? '' : ' Some packages are missing or out of date: run `npm ci`.';
    stop(`The build failed.${advice}`);
  }
  chmodSync(COMMAND, 0o755);
  writeFileSync(STAMP, sources);
}

export async function ensureBuilt() {
  const present = existsSync(STAMP) && OUTPUTS.every((output) => existsSync(join(ROOT, output)));
  if (!present || readFileSync(STAMP, 'utf8') !== fingerprint(ROOT, SOURCES)) await build();
}
