import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';

const script = fileURLToPath(new URL('../../scripts/build-wasm.mjs', import.meta.url));
const committed = fileURLToPath(new URL('../../wasm', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'sigscope-wasm-'));

const build = (env) =>
  spawnSync(process.execPath, [script, scratch], { cwd: scratch, env, encoding: 'utf8' });
const digests = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.wasm'))
    .map((name) => [
      name,
      createHash('sha256')
        .update(readFileSync(join(folder, name)))
        .digest('hex'),
    ]);

afterAll(() => rmSync(scratch, { recursive: true }));

test('the committed modules are what the sources build to', () => {
  const { status, stderr } = build(process.env);
  expect(status, stderr).toBe(0);
  expect(digests(scratch), 'run `npm run build:wasm` and commit the result').toEqual(digests(committed));
  expect(digests(committed).map(([name]) => name)).toEqual(['core-fma.wasm', 'core.wasm', 'probe.wasm']);
});

test('with no toolchain and no micromamba, the build says what to install', () => {
  const { status, stderr } = build({ HOME: scratch, USERPROFILE: scratch, PATH: scratch });
  expect(status).toBe(1);
  expect(stderr).toContain('Install micromamba, put it on PATH');
  expect(stderr).not.toMatch(/^\s+at /m);
});
