import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../cli/command.ts';

const RUNS = 6000;
const textIn = (folder) =>
  readdirSync(folder)
    .map((name) => readFileSync(`${folder}/${name}`, 'utf8'))
    .join('');

test('every verifier in the headers is a fuzz target', () => {
  const verifiers = textIn('wasm/include').match(/sg_\w+_verify\(/g);
  const targets = textIn('tests/long/fuzz');
  expect(verifiers.length).toBeGreaterThanOrEqual(10);
  expect(verifiers.filter((call) => !targets.includes(call))).toEqual([]);
});

test('libFuzzer finds no crash, hang or false accept in the C verifiers', () => {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/fuzz.mjs', '-seed=1', `-runs=${RUNS}`], {
    env: { ...process.env, FUZZ_DIR: workspace().path('fuzz') },
    encoding: 'utf8',
  });
  expect(status, stderr.slice(-4000)).toBe(0);
  expect(stderr).toMatch(/seed corpus: files: 23 /);
  expect(stderr).toContain(`Done ${RUNS} runs`);
});
