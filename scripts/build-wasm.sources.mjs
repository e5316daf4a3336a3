// What to compile and how strictly, for the WebAssembly build and the native one alike.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Paths below are relative to this folder, so that no build depends on where the checkout is. */
export const coreFolder = fileURLToPath(new URL('../wasm/', import.meta.url));

/** Each build's multiplication kernel, which is a folder in src/bignum, and the features that it needs. */
export const BUILDS = {
  simd128: { kernel: 'f64', features: ['-msimd128'], file: 'core.wasm' },
  fma: { kernel: 'fma', features: ['-msimd128', '-mrelaxed-simd'], file: 'core-fma.wasm' },
};

const FOLDERS = ['src', 'src/bignum', 'src/hash', 'src/ec', 'src/schemes'];

const WARNINGS = [
  'all',
  'extra',
  'pedantic',
  'conversion',
  'shadow',
  'cast-qual',
  'strict-prototypes',
  'missing-prototypes',
  'undef',
  'vla',
  'error',
];

/** @param {string} folder */
function sourcesIn(folder) {
  const names = readdirSync(join(coreFolder, folder)).filter((name) => name.endsWith('.c'));
  return names.sort().map((name) => `${folder}/${name}`);
}

export const STRICT_C = ['-std=c11', ...WARNINGS.map((warning) => `-W${warning}`), '-Iinclude', '-Isrc'];

/**
 * The compiler arguments that make up the core.
 * @param {string} kernel
 */
export function coreArguments(kernel) {
  const kernelFolder = `src/bignum/${kernel}`;
  return [...STRICT_C, `-I${kernelFolder}`, ...[...FOLDERS, kernelFolder].flatMap(sourcesIn)];
}
