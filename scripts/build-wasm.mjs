// Builds the modules in wasm/. Usage: node scripts/build-wasm.mjs [OUTPUT_FOLDER]
import { chmodSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { BUILDS, coreArguments, coreFolder, STRICT_C } from './build-wasm.sources.mjs';
import { BuildError, emcc } from './emscripten.mjs';

// The public headers' functions, and the allocator that the binding places its buffers with.
const headers = readdirSync(join(coreFolder, 'include'))
  .sort()
  .map((name) => readFileSync(join(coreFolder, 'include', name), 'utf8'))
  .join('\n');
const exported = [...(headers.match(/(?<=^SG_API \w+ )\w+/gm) ?? []), 'malloc', 'free'];

const LINK = [
  `-sEXPORTED_FUNCTIONS=${exported.map((name) => `_${name}`).join()}`,
  '-sMALLOC=emmalloc',
  '-sALLOW_MEMORY_GROWTH',
  '-sINITIAL_MEMORY=4MB',
  '-sSTACK_SIZE=256KB',
  // With the stack below the data, an overflow traps instead of overwriting it.
  '-Wl,--stack-first',
];

const PROBE = ['probe.c', '-sEXPORTED_FUNCTIONS=_sg_probe', '-sINITIAL_MEMORY=128KB'];

const folder = resolve(process.argv[2] ?? coreFolder);

/**
 * @param {string} file
 * @param {string[]} args
 */
function build(file, args) {
  const output = join(folder, file);
  emcc(['-O3', '--no-entry', '-sSTANDALONE_WASM', ...args, '-o', output], coreFolder);
  // The linker marks its output executable, which git would record.
  chmodSync(output, 0o644);
  console.error(`Built ${output}`);
}

try {
  mkdirSync(folder, { recursive: true });
  for (const { kernel, features, file } of Object.values(BUILDS))
    build(file, [...features, ...coreArguments(kernel), ...LINK]);
  build('probe.wasm', [...BUILDS.fma.features, ...STRICT_C, ...PROBE]);
} catch (error) {
  if (!(error instanceof BuildError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
