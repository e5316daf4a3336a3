import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

// Time-outs only catch a hang, so they leave room for a slow or busy machine.
const UNIT_MS = 120_000;
const LONG_MS = 1_800_000;

// Node 20 has relaxed SIMD only behind a flag.
const execArgv = process.versions.node.startsWith('20.') ? ['--experimental-wasm-relaxed-simd'] : [];

const BUILT = 'tests/**/*.built.test.ts';

const project = (test: TestProjectInlineConfiguration['test']) => ({ extends: true as const, test });

export default defineConfig({
  assetsInclude: ['**/*.wasm'],
  test: {
    execArgv,
    maxWorkers: '100%',
    // Loading the simulator afresh for each file would take longer than most files' tests.
    isolate: false,
    testTimeout: UNIT_MS,
    hookTimeout: UNIT_MS,
    provide: { build: 'fma' },
    tags: [
      { name: 'slow', description: 'Takes seconds, so `npm test` runs it only when its file is named.' },
    ],
    projects: [
      project({
        name: 'unit',
        include: ['tests/**/*.test.ts'],
        exclude: ['tests/{long,supply}/**', BUILT],
      }),
      // These count where tokens were made, so the key cache must hold none from another file's runs.
      project({ name: 'unit-supply', include: ['tests/supply/*.test.ts'], exclude: [BUILT], isolate: true }),
      // These start the built command as a process of its own.
      project({ name: 'built', include: [BUILT], isolate: true, globalSetup: 'tests/cli/build.ts' }),
      // The core's tests again, on its other build.
      project({
        name: 'simd128',
        include: ['tests/wasm/*.test.ts'],
        isolate: true,
        setupFiles: ['tests/wasm/without-relaxed-simd.ts'],
        provide: { build: 'simd128' },
      }),
      project({
        name: 'long',
        include: ['tests/long/**/*.test.ts'],
        testTimeout: LONG_MS,
        hookTimeout: LONG_MS,
      }),
    ],
  },
});
