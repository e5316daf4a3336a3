// node scripts/test.mjs quick|rest|full|long|bench [arguments for the runner]
// With arguments, `quick` runs all of the tests that they name: journeys if one names a journey, and otherwise Vitest's.
import { spawnSync } from 'node:child_process';
import { runTool, stop } from './process.mjs';
import { ensureBuilt, ensureInstalled } from './setup.mjs';

const QUICK_JOURNEYS = 'views.spec.ts';

const [suite, ...args] = process.argv.slice(2);

/** @param {string[]} options */
const vitest = (...options) => runTool('vitest', 'vitest', ['run', ...options, ...args]);

/** @param {string[]} options */
async function playwright(...options) {
  await ensureBuilt();
  return runTool('@playwright/test', 'playwright', ['test', ...args, ...options]);
}

async function quick() {
  if (args.some((arg) => /journeys|\.spec\.ts/.test(arg))) return playwright('--project=journeys');
  if (args.length > 0) return vitest('--project=!long');
  return (
    (await vitest('--project=unit*', '--tags-filter=!slow')) ||
    playwright(QUICK_JOURNEYS, '--project=journeys')
  );
}

async function long() {
  const missing = ['tshark', 'gcc', 'clang'].filter((tool) => spawnSync(tool, ['--version']).error);
  if (missing.length > 0) stop(`The long tests need ${missing.join(' and ')} on the PATH.`);
  await ensureBuilt();
  process.env.FUZZ_TIMES ??= '1';
  return vitest('--project=long');
}

/** The tests that `quick` leaves out. Every part runs even if an earlier one fails, so that one run shows all failures. */
async function rest() {
  process.env.FUZZ_TIMES ??= '1';
  return Math.max(
    await vitest('--project=unit*', '--tags-filter=slow'),
    await vitest('--project=built', '--project=simd128'),
    await playwright('--project=journeys', '--grep-invert', QUICK_JOURNEYS),
    await long(),
  );
}

async function full() {
  process.env.FUZZ_TIMES ??= '1';
  return Math.max(await vitest('--project=!long'), await playwright('--project=journeys'), await long());
}

const suites = new Map([
  ['quick', quick],
  ['rest', rest],
  ['full', full],
  ['long', long],
  ['bench', () => playwright('--project=bench')],
]);
const runSuite = suites.get(suite ?? '') ?? stop(`Name a suite: ${[...suites.keys()].join(', ')}.`);

await ensureInstalled();
process.exitCode = await runSuite();
