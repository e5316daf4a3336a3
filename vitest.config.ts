import { defineConfig } from 'vitest/config';

// Time-outs only catch a hang, so they leave room for a slow or busy machine.
const UNIT_MS = 120_000;
const LONG_MS = 1_800_000;

// Node 20 has relaxed SIMD only behind a flag.
const execArgv = process.versions.node.startsWith('20.') ? ['--experimental-wasm-relaxed-simd'] : [];

export default defineConfig({
  assetsInclude: ['**/*.wasm'],
  test: {
    execArgv,
    maxWorkers: '100%',
    // Loading the simulator afresh for each file would take longer than most files' tests.
    isolate: false,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['tests/**/*.test.ts'],
          exclude: ['tests/long/**', 'tests/supply/**'],
          testTimeout: UNIT_MS,
          hookTimeout: UNIT_MS,
          provide: { build: 'fma' },
        },
      },
      {
        // These count where tokens were made, so the key cache must hold none from another file's runs.
        extends: true,
        test: {
          name: 'unit-supply',
          include: ['tests/supply/*.test.ts'],
          isolate: true,
          testTimeout: UNIT_MS,
          hookTimeout: UNIT_MS,
          provide: { build: 'fma' },
        },
      },
      {
        // The core's tests again, on its other build.
        extends: true,
        test: {
          name: 'unit-simd128',
          include: ['tests/wasm/*.test.ts'],
          isolate: true,
          setupFiles: ['tests/wasm/without-relaxed-simd.ts'],
          testTimeout: UNIT_MS,
          hookTimeout: UNIT_MS,
          provide: { build: 'simd128' },
        },
      },
      {
        extends: true,
        test: {
          name: 'long',
          include: ['tests/long/**/*.test.ts'],
          testTimeout: LONG_MS,
          hookTimeout: LONG_MS,
        },
      },
    ],
  },
});
