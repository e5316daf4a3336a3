// Builds wasm/core.wasm. Usage: node scripts/build-wasm.mjs [OUTPUT_FOLDER]
import { chmodSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { coreArguments, coreFolder } from './build-wasm.sources.mjs';
import { BuildError, emcc } from './emscripten.mjs';

const COMPILE = ['-O3', '-msimd128'];

// The public headers' functions, and the allocator that the binding places its buffers with.
const headers = readdirSync(join(coreFolder, 'include'))
  .sort()
  .map((name) => readFileSync(join(coreFolder, 'include', name), 'utf8'))
  .join('\n');
const exported = [...(headers.match(/(?<=^SG_API \w+ )\w+/gm) ?? []), 'malloc', 'free'];

const LINK = [
  '--no-entry',
  `-sEXPORTED_FUNCTIONS=${exported.map((name) => `_${name}`).join()}`,
  '-sSTANDALONE_WASM',
  '-sMALLOC=emmalloc',
  '-sALLOW_MEMORY_GROWTH',
  '-sINITIAL_MEMORY=2MB',
  '-sSTACK_SIZE=256KB',
  // With the stack below the data, an overflow traps instead of overwriting it.
  '-Wl,--stack-first',
];

const folder = resolve(process.argv[2] ?? coreFolder);
const output = join(folder, 'core.wasm');

try {
  mkdirSync(folder, { recursive: true });
  emcc([...COMPILE, ...coreArguments('f64'), ...LINK, '-o', output], coreFolder);
  // The linker marks its output executable, which git would record.
  chmodSync(output, 0o644);
  console.error(`Built ${output}`);
} catch (error) {
  if (!(error instanceof BuildError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
