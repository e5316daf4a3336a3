// node scripts/test.mjs all|long|bench [arguments for the runner]
// With arguments, `all` runs only the journeys if one of them names a journey, and otherwise only Vitest.
import { spawnSync } from 'node:child_process';
import { runTool, stop } from './process.mjs';
import { ensureBuilt, ensureInstalled } from './setup.mjs';

const [suite, ...args] = process.argv.slice(2);

/** @param {string} project */
const vitest = (project) => runTool('vitest', 'vitest', ['run', `--project=${project}`, ...args]);

/** @param {string} project */
const playwright = (project) =>
  runTool('@playwright/test', 'playwright', ['test', `--project=${project}`, ...args]);

async function all() {
  if (args.some((arg) => /journeys|\.spec\.ts/.test(arg))) return playwright('journeys');
  const status = await vitest('unit*');
  return status !== 0 || args.length > 0 ? status : playwright('journeys');
}

function long() {
  const missing = ['tshark', 'gcc', 'clang'].filter((tool) => spawnSync(tool, ['--version']).error);
  if (missing.length > 0) stop(`The long tests need ${missing.join(' and ')} on the PATH.`);
  return vitest('long');
}

const suites = new Map([
  ['all', all],
  ['long', long],
  ['bench', () => playwright('bench')],
]);
const runSuite = suites.get(suite ?? '') ?? stop(`Name a suite: ${[...suites.keys()].join(', ')}.`);

await ensureInstalled();
await ensureBuilt();
process.exitCode = await runSuite();
