import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BUILDS, coreArguments, coreFolder } from '../../scripts/build-wasm.sources.mjs';

const SANITIZE = ['-fsanitize=address,undefined,float-cast-overflow', '-fno-sanitize-recover=all'];

const checksFolder = fileURLToPath(new URL('native', import.meta.url));
const checks = readdirSync(checksFolder).filter((name) => name.endsWith('.c'));
const scratch = mkdtempSync(join(tmpdir(), 'sigscope-native-'));

/** Gives the standard output of a command that must succeed with no warning. */
function run(command, args) {
  const { error, status, stdout, stderr } = spawnSync(command, args, { cwd: coreFolder, encoding: 'utf8' });
  if (error) throw new Error(`${command} could not be run`, { cause: error });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout;
}

afterAll(() => rmSync(scratch, { recursive: true }));

const suites = checks.filter((name) => name !== 'main.c').map((name) => name.slice(0, -2));

/** These never multiply with the kernel, so one build will do. */
const WITHOUT_KERNEL = ['hash', 'lomos', 'p256'];

describe.each(Object.values(BUILDS))('with the $kernel kernel', ({ kernel }) => {
  const program = join(scratch, kernel);

  beforeAll(() => {
    const sources = checks.map((name) => join(checksFolder, name));
    run(process.env.CC ?? 'gcc', [
      '-O2',
      // Otherwise each fused operation is a call into the maths library.
      '-march=native',
      '-g',
      ...SANITIZE,
      ...coreArguments(kernel),
      ...sources,
      '-lm',
      '-o',
      program,
    ]);
  });

  const chosen = suites.filter((suite) => kernel === 'f64' || !WITHOUT_KERNEL.includes(suite));

  test.each(chosen)('the native %s checks pass under ASan and UBSan', (suite) => {
    expect(run(program, [suite])).toMatch(/^[1-9]\d* checks passed\n$/);
  });
});
