// Compilers that no browser test reaches. wgpu, which Firefox uses, translates each kernel with naga, and
// GFXReconstruct records the SPIR-V on its way to the driver. Mesa's RADV compiles that for a Radeon that is not there.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { kernelSource } from '../../shaders/pipelines.ts';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
/** `.ci/run` installs it. */
const python = path('../../.cache/python/bin/python');
const driver = (name) => `/usr/share/vulkan/icd.d/${name}_icd.x86_64.json`;

const source = kernelSource();
const kernels = [...source.matchAll(/^@compute.*\nfn (\w+)/gm)].map(([, name]) => name);

describe.skipIf(!existsSync(python) || !existsSync(driver('radeon')))('outside Chromium', () => {
  let scratch;
  const run = (program, args, env, input) =>
    execFileSync(program, args, {
      cwd: scratch,
      env: { ...process.env, ...env },
      input,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  const translate = (wgsl, env) =>
    run(
      python,
      [path('kernels/translate.py'), ...kernels],
      { WGPU_BACKEND_TYPE: 'Vulkan', VK_ICD_FILENAMES: driver('lvp'), ...env },
      wgsl,
    );

  beforeAll(() => {
    scratch = mkdtempSync(join(tmpdir(), 'sigscope-kernels-'));
    translate(source, {
      VK_INSTANCE_LAYERS: 'VK_LAYER_LUNARG_gfxreconstruct',
      GFXRECON_CAPTURE_FILE: 'capture.gfxr',
      GFXRECON_CAPTURE_FILE_TIMESTAMP: 'false',
    });
    run('gfxrecon-extract', ['--dir', 'spirv', 'capture.gfxr']);
    run('gcc', ['-o', 'radv', path('kernels/radv.c'), '-lvulkan']);
  }, 120_000);

  afterAll(() => rmSync(scratch, { recursive: true }));

  test('every kernel is tried, and naga refuses one with a wrong type', () => {
    expect(kernels).toEqual(['run', 'run_cooperative', 'unpack', 'pack']);
    expect(() => translate(source.replace('var carry = 0u', 'var carry = 0f'))).toThrow(/Shader.*error/);
  });

  test.each(kernels)('naga accepts %s, and RADV compiles it without spills', (kernel) => {
    // An entry point's instruction has the stage, an id and then the name.
    const declaration = new RegExp(`\x0f\0.\0\x05\0\0\0.{4}${kernel}\0`, 's');
    const file = readdirSync(join(scratch, 'spirv'))
      .map((name) => join(scratch, 'spirv', name))
      .find((name) => declaration.test(readFileSync(name, 'latin1')));
    const output = run('./radv', [file, kernel], {
      RADV_FORCE_FAMILY: 'navi21',
      VK_ICD_FILENAMES: driver('radeon'),
    });
    const statistics = Object.fromEntries(output.split('\n').map((line) => line.split(': ')));
    // An array that is indexed by a variable goes to scratch memory, without counting as a spill.
    expect(statistics).toMatchObject({ 'Spilled SGPRs': '0', 'Spilled VGPRs': '0', 'Scratch size': '0' });
  });
});
